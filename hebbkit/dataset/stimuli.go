package dataset

import (
	"fmt"

	"hebbkit.local/hebbkit/frame"
	"hebbkit.local/hebbkit/internal/holdout"
	"hebbkit.local/hebbkit/internal/work"
	"hebbkit.local/hebbkit/task"
)

// newStimuli takes each exemplar's levels, values and mark. If marks is nil, the last
// quarter of each stimulus's are held out, and at least one, unless some stimulus has no more.
func newStimuli(x, y []float64, values [][]float64, marks []holdout.Part) (*task.Stimuli, error) {
	stimuli := make([][2]float64, len(values))
	sizes := map[[2]float64]int{}
	for i := range stimuli {
		stimuli[i] = [2]float64{x[i], y[i]}
		sizes[stimuli[i]]++
	}
	fewest := len(values)
	for _, size := range sizes {
		fewest = min(fewest, size)
	}
	rule := holdout.None
	if marks == nil && fewest > 1 {
		rule = holdout.LastQuarter
	} else if marks == nil && len(sizes) < len(values) {
		work.Watch.Notice("Some stimuli have only one exemplar, so none is held out: " +
			"the test uses those that were trained on.")
	}
	var kept []int
	var exemplars []task.Exemplar
	for i, part := range holdout.Split(marks, stimuli, rule) {
		if part != holdout.Validation {
			kept = append(kept, i)
			exemplars = append(exemplars, task.Exemplar{HeldOut: part == holdout.Test, Values: values[i]})
		}
	}
	if left := len(values) - len(kept); left > 0 {
		work.Watch.Notice(fmt.Sprintf("%d exemplars for validation are left out, as there are others to test.", left))
	}
	return task.NewStimuli(frame.At(x, kept), frame.At(y, kept), exemplars)
}
