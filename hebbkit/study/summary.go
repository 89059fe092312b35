package study

import (
	"fmt"
	"slices"

	"github.com/go-gota/gota/dataframe"

	"hebbkit.local/hebbkit/analysis"
	"hebbkit.local/hebbkit/frame"
	"hebbkit.local/hebbkit/network"
	"hebbkit.local/hebbkit/sweep"
)

// Summary has a row per run. accuracy_task1, accuracy_task2, … count a
// stimulus as accepted when its logit is above 0; expected_accuracy is over all
// tasks at the model's Temperature. cue_correlation is the correlation between
// the cue units' weights, and selective the percentage of task-selective
// units in the first hidden layer. Any others have selective_layer2, ….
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
	selective := learners.selectiveColumns()
	return r.study().byMember(
		slices.Concat(columns, []string{"expected_accuracy", "cue_correlation"}, selective),
		func(g *group, run int, add row) {
			config, values := g.Plan.Network, make([]any, tasks)
			thresholded := analysis.FromLogits(config.Design, g.Logits[run], 0)
			for k := range config.Design.Tasks() {
				values[k] = thresholded.TaskAccuracy(k + 1)
			}
			values = append(values, g.Behaviour[run].Accuracy(),
				analysis.CueCorrelation(g.weights[run].CueWeights(config.Design.Tasks())))
			response := g.respond(run)
			shares := make([]any, len(selective))
			for layer := range config.Depth() {
				count, kinds := 0, selectivity(config.Design, response.Activity(layer+1))
				for _, preferred := range kinds {
					count += min(preferred, 1)
				}
				shares[layer] = percent(count, len(kinds))
			}
			add(append(values, shares...)...)
		},
	)
}

func (r *roster) selectiveColumns() []string {
	columns := []string{"selective"}
	for layer := 2; layer <= r.depth(); layer++ {
		columns = append(columns, fmt.Sprint("selective_layer", layer))
	}
	return columns
}

func percent(part, whole int) float64 { return 100 * float64(part) / float64(whole) }

// Weights has a row per run and weight. Its source is "pixel 1" … "pixel 25",
// "cue 1" … or "bias" for what feeds a hidden unit, and "readout" for what leaves
// the last layer. Unit 0 is the output, which has only a bias. With several
// layers there is a column layer, and those above the first are fed by "unit 1" ….
func (r *Result) Weights() dataframe.DataFrame {
	size := func(p *sweep.Plan) int { return p.Network.Size() }
	return r.byLayer([]string{"source", "unit", "weight"}, size, func(l layer, add row) {
		each := func(source string, weights []float32) {
			for j, w := range weights {
				add(source, j+1, w)
			}
		}
		into := l.weights.Layers[l.number-1]
		for i, weights := range into[:len(into)-1] {
			if l.number == 1 {
				each(inputName(l.Config, i), weights)
			} else {
				each(fmt.Sprint("unit ", i+1), weights)
			}
		}
		each("bias", into.Bias())
		if l.number == l.Depth() {
			each("readout", l.weights.Readout)
			add("bias", 0, l.weights.OutputBias)
		}
	})
}

func inputName(c network.Config, i int) string {
	if i < c.Pixels() {
		return fmt.Sprint("pixel ", i+1)
	}
	return fmt.Sprint("cue ", i+1-c.Pixels())
}

// LearningCurves has a row per run, checkpoint and task: the trial, the task's
// accuracy with the logit thresholded at 0, the percentage of units selective
// for it in each layer as in [Result.Summary], and the cue_correlation.
func (r *Result) LearningCurves() dataframe.DataFrame {
	planned, err := r.study().planned()
	if err != nil {
		return frame.Failed(err)
	}
	selective := planned.selectiveColumns()
	columns := slices.Concat([]string{"run", "trial", "task", "accuracy"}, selective, []string{"cue_correlation"})
	if err := planned.checkFrame(len(columns), func(p *sweep.Plan) int {
		return (p.Looks() + 1) * p.Network.Design.Tasks()
	}); err != nil {
		return frame.Failed(err)
	}
	curves, err := sweep.Curves(planned.plans())
	if err != nil {
		return frame.Failed(err)
	}
	return planned.byGroup(columns, func(i int, g group, add row) {
		tasks := g.Plan.Network.Design.Tasks()
		depth := g.Plan.Network.Depth()
		values := make([]any, len(columns))
		for run, c := range curves[i] {
			for at := range c.Accuracy {
				look, k := at/tasks, at%tasks
				values[0], values[1], values[2], values[3], values[len(values)-1] = run+
					1, c.Trials[look], k+1, c.Accuracy[at], c.Correlation[look]
				for layer := range depth {
					values[4+layer] = c.Selective[(look*depth+layer)*tasks+k]
				}
				add(values...)
			}
		}
	})
}
