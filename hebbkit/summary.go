package hebbkit

import (
	"fmt"
	"math"

	"github.com/go-gota/gota/dataframe"

	"hebbkit.local/hebbkit/analysis"
	"hebbkit.local/hebbkit/internal/frame"
	"hebbkit.local/hebbkit/task"
)

// Summary has a row per run. accuracy_task1, accuracy_task2, … count a
// stimulus as accepted when its logit is above 0; expected_accuracy is over all
// tasks at the model's [Temperature]. cue_correlation is the correlation between
// the cue units' weights, and selective the percentage of task-selective units.
func (r *Result) Summary() dataframe.DataFrame {
	learners, err := r.study().learners()
	if err != nil {
		return frame.Failed(err)
	}
	tasks := 0
	for _, g := range learners.groups {
		tasks = max(tasks, len(g.plan.config.Tasks))
	}
	var columns []string
	for k := range tasks {
		columns = append(columns, fmt.Sprint("accuracy_task", k+1))
	}
	return r.study().byMember(append(columns, "expected_accuracy", "cue_correlation", "selective"), func(g *group, run int) [][]any {
		config, values := g.plan.config, make([]any, tasks)
		thresholded := analysis.FromLogits(config.Tasks, g.logits[run], 0)
		for k := range config.Tasks {
			values[k] = thresholded.TaskAccuracy(k + 1)
		}
		selective, kinds := 0, g.selectivity(run)
		for _, preferred := range kinds {
			selective += min(preferred, 1)
		}
		correlation := cueCorrelation(g.weights[run].Input[task.Pixels:])
		return [][]any{append(values, g.behaviour[run].Accuracy(), correlation, percent(selective, len(kinds)))}
	})
}

func percent(part, whole int) float64 { return 100 * float64(part) / float64(whole) }

// cueCorrelation is the mean correlation over the pairs of cue units.
func cueCorrelation(weights [][]float32) float64 {
	sum, pairs := 0.0, 0.0
	for k, a := range weights {
		for _, b := range weights[:k] {
			sum, pairs = sum+correlation32(a, b), pairs+1
		}
	}
	return sum / pairs
}

// correlation32 takes one pass and no copy, since learning curves call it at every checkpoint.
func correlation32(a, b []float32) float64 {
	var sumA, sumB, aa, bb, ab float64
	for j := range a {
		x, y := float64(a[j])-float64(a[0]), float64(b[j])-float64(b[0])
		sumA, sumB, aa, bb, ab = sumA+x, sumB+y, aa+x*x, bb+y*y, ab+x*y
	}
	n := float64(len(a))
	return max(-1, min(1, (n*ab-sumA*sumB)/math.Sqrt((n*aa-sumA*sumA)*(n*bb-sumB*sumB))))
}

// Weights has a row per run and weight. Its source is "pixel 1" … "pixel 25",
// "cue 1" … or "bias" for what feeds a hidden unit, and "readout" for what leaves
// it. Unit 0 is the output, which has only a bias.
func (r *Result) Weights() dataframe.DataFrame {
	size := func(p *plan) int { return p.config.Hidden*(p.config.Inputs()+2) + 1 }
	return r.byRun([]string{"source", "unit", "weight"}, size, func(g *group, run int) (rows [][]any) {
		add := func(source string, weights []float32) {
			for j, w := range weights {
				rows = append(rows, []any{source, j + 1, w})
			}
		}
		w := g.weights[run]
		for i, weights := range w.Input {
			add(inputName(i), weights)
		}
		add("bias", w.HiddenBias)
		add("readout", w.Readout)
		return append(rows, []any{"bias", 0, w.OutputBias})
	})
}

func inputName(i int) string {
	if i < task.Pixels {
		return fmt.Sprint("pixel ", i+1)
	}
	return fmt.Sprint("cue ", i+1-task.Pixels)
}

// Settings lists every setting of every group, defaults included. It trains nothing.
func (r *Result) Settings() dataframe.DataFrame {
	planned, err := r.planned()
	if err != nil {
		return frame.Failed(err)
	}
	planned.settings, planned.shown = nil, nil
	for _, name := range frame.Settings() {
		for _, g := range planned.groups {
			if g.plan.settings[name] != nil {
				planned.settings = append(planned.settings, name)
				break
			}
		}
	}
	return planned.byGroup(nil, func(_ int, _ group, add row) { add() })
}
