package analysis

import (
	"math"

	"hebbkit.local/hebbkit/task"
)

// Unsupported gives the reason for each measure that is missing in a design, however people choose.
func Unsupported(design task.Design) map[string]string {
	accept := design.Rewards()
	for i, reward := range accept { // a learner who sees everything, and whose choices have no symmetry
		accept[i] = 0.2 + 0.5*step(reward) + 0.1*math.Sin(float64(i*i))
	}
	b := FromProbabilities(design, accept)
	relevant, irrelevant := b.Profiles()
	factorised, linear := b.Strategy()
	reasons := map[string]string{}
	for _, measure := range []struct {
		missing bool
		names   []string
		needs   string
	}{
		{
			math.IsNaN(b.Congruency()),
			[]string{"congruency"},
			"stimuli on which the tasks agree, and others on which they conflict",
		},
		{len(relevant.Levels) < 3, []string{"relevant_slope"}, "three levels"},
		{len(irrelevant.Levels) < 3, []string{"irrelevant_slope"}, "three levels"},
		{math.IsNaN(factorised), []string{"factorised"}, "tasks with different boundaries"},
		{math.IsNaN(linear), []string{"linear"}, "tasks with different boundaries, whose directions do not cancel"},
		{design.Stimuli() < fewestStimuli, []string{"bias", "lapse", "slope", "offset", "loss"}, "five stimuli"},
	} {
		for _, name := range measure.names {
			if measure.missing {
				reasons[name] = name + " needs " + measure.needs
			}
		}
	}
	return reasons
}
