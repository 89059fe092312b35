package analysis

import (
	"cmp"
	"math"

	"hebbkit.local/hebbkit/task"
)

// Factorised returns the choices of a learner with the right boundary for each
// task: 1 where the reward is positive, 0 where negative, and 0.5 on the boundary.
func Factorised(design task.Design) []float64 {
	choices := design.Rewards()
	for i, reward := range choices {
		choices[i] = step(reward)
	}
	return choices
}

// Linear returns the choices of a learner who ignores the task and uses one
// boundary, at a right angle to the tasks' mean direction.
func Linear(design task.Design) []float64 {
	shared := sharedAxis(design)
	choices := make([]float64, design.Conditions())
	for i := range choices {
		choices[i] = step(shared.level(design, design.At(i)))
	}
	return choices
}

func step(v float64) float64 {
	if math.IsNaN(v) {
		return v
	}
	return float64(cmp.Compare(v, 0)+1) / 2
}

// Strategy says how far the choices resemble [Factorised] and [Linear]. It
// regresses their z-scored pairwise distances on those of the two models.
func (b Behaviour) Strategy() (factorised, linear float64) {
	coefficients := standardisedCoefficients(b.gaps(b.Accept), b.gaps(Factorised(b.Design)), b.gaps(Linear(b.Design)))
	return coefficients[0], coefficients[1]
}

// gaps returns the absolute difference between each pair of conditions seen.
func (b Behaviour) gaps(values []float64) []float64 {
	earlier := make([]float64, 0, len(values))
	gaps := make([]float64, 0, pairs(len(values)))
	for i := range b.Design.Conditions() {
		if b.saw(i) {
			for _, other := range earlier {
				gaps = append(gaps, math.Abs(values[i]-other))
			}
			earlier = append(earlier, values[i])
		}
	}
	return gaps
}
