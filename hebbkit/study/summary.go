package study

import (
	"fmt"

	"github.com/go-gota/gota/dataframe"

	"hebbkit.local/hebbkit/analysis"
	"hebbkit.local/hebbkit/frame"
	"hebbkit.local/hebbkit/sweep"
	"hebbkit.local/hebbkit/task"
)

// Summary has a row per run. accuracy_task1, accuracy_task2, … count a
// stimulus as accepted when its logit is above 0; expected_accuracy is over all
// tasks at the model's Temperature. cue_correlation is the correlation between
// the cue units' weights, and selective the percentage of task-selective units.
func (r *Result) Summary() dataframe.DataFrame {
	learners, err := r.study().learners()
	if err != nil {
		return frame.Failed(err)
	}
	tasks := 0
	for _, g := range learners.groups {
		tasks = max(tasks, g.Plan.Network.Design.Tasks())
	}
	var columns []string
	for k := range tasks {
		columns = append(columns, fmt.Sprint("accuracy_task", k+1))
	}
	return r.study().byMember(append(columns, "expected_accuracy", "cue_correlation", "selective"), func(g *group, run int) [][]any {
		config, values := g.Plan.Network, make([]any, tasks)
		thresholded := analysis.FromLogits(config.Design, g.Logits[run], 0)
		for k := range config.Design.Tasks() {
			values[k] = thresholded.TaskAccuracy(k + 1)
		}
		selective, kinds := 0, g.selectivity(run)
		for _, preferred := range kinds {
			selective += min(preferred, 1)
		}
		correlation := analysis.CueCorrelation(g.weights[run].Input[task.Pixels:])
		return [][]any{append(values, g.Behaviour[run].Accuracy(), correlation, percent(selective, len(kinds)))}
	})
}

func percent(part, whole int) float64 { return 100 * float64(part) / float64(whole) }

// Weights has a row per run and weight. Its source is "pixel 1" … "pixel 25",
// "cue 1" … or "bias" for what feeds a hidden unit, and "readout" for what leaves
// it. Unit 0 is the output, which has only a bias.
func (r *Result) Weights() dataframe.DataFrame {
	size := func(p *sweep.Plan) int { return p.Network.Hidden*(p.Network.Inputs()+2) + 1 }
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

// LearningCurves has a row per run, checkpoint and task: the trial, the task's
// accuracy with the logit thresholded at 0, the percentage of units selective
// for it, and the cue_correlation.
func (r *Result) LearningCurves() dataframe.DataFrame {
	planned, err := r.study().planned()
	if err != nil {
		return frame.Failed(err)
	}
	columns := []string{"run", "trial", "task", "accuracy", "selective", "cue_correlation"}
	if err := planned.checkFrame(len(columns), func(p *sweep.Plan) int { return (p.Looks() + 1) * p.Network.Design.Tasks() }); err != nil {
		return frame.Failed(err)
	}
	curves, err := sweep.Curves(planned.plans())
	if err != nil {
		return frame.Failed(err)
	}
	return planned.byGroup(columns, func(i int, g group, add row) {
		tasks := g.Plan.Network.Design.Tasks()
		for run, c := range curves[i] {
			for at := range c.Accuracy {
				add(run+1, c.Trials[at/tasks], at%tasks+1, c.Accuracy[at], c.Selective[at], c.Correlation[at/tasks])
			}
		}
	})
}
