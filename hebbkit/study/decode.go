package study

import (
	"fmt"
	"slices"
	"strings"

	"github.com/go-gota/gota/dataframe"

	"hebbkit.local/hebbkit/analysis"
	"hebbkit.local/hebbkit/frame"
	"hebbkit.local/hebbkit/sweep"
	"hebbkit.local/hebbkit/task"
)

// Decode asks what a linear readout could tell from a hidden layer: "task", "x",
// "y", "reward", "relevant" or "irrelevant", by default the first three. It is
// fitted on four fifths of the stimuli, and scored on the rest, five times over.
//
// There is a row per run and variable, and for all but "task" per task, with r2
// and the accuracy of naming the level.
func (r *Result) Decode(variables ...string) dataframe.DataFrame {
	known := []string{"task", "x", "y", "reward", "relevant", "irrelevant"}
	if len(variables) == 0 {
		variables = known[:3]
	}
	for _, name := range variables {
		if !slices.Contains(known, name) {
			return frame.Failed(fmt.Errorf("cannot decode %q: choose from %s", name, strings.Join(known, ", ")))
		}
	}
	size := func(p *sweep.Plan) int { return perLayer(p) * len(variables) * p.Network.Design.Tasks() }
	return r.byLayer([]string{"variable", "task", "r2", "accuracy"}, size, func(l layer, add row) {
		activity, stimuli := l.activity(), l.Design.Stimuli()
		values, folds := decodable(l.Design)
		for _, name := range variables {
			if name == "task" {
				r2, accuracy := analysis.Decode(activity, values[name], true, folds)
				add(name, nil, r2, accuracy)
				continue
			}
			for k := range l.Design.Tasks() {
				r2, accuracy := analysis.Decode(activity[k*stimuli:][:stimuli],
					values[name][k*stimuli:][:stimuli], false, folds[:stimuli])
				add(name, k+1, r2, accuracy)
			}
		}
	})
}

// decodable returns each condition's variables and fold. A stimulus is in one fold
// in all tasks, and the folds cut across the levels of both features.
func decodable(design task.Design) (values map[string][]float64, folds []int) {
	values = map[string][]float64{"reward": design.Rewards()}
	values["relevant"], values["irrelevant"] = analysis.Levels(design)
	for index := range design.Conditions() {
		c := design.At(index)
		values["task"], values["x"], values["y"] = append(values["task"],
			float64(c.Task)), append(values["x"], float64(c.X)), append(values["y"], float64(c.Y))
		folds = append(folds, (slices.Index(design.X, c.X)+2*slices.Index(design.Y, c.Y))%5)
	}
	return values, folds
}
