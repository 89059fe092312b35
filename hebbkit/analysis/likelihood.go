package analysis

import "math"

// typicalSlope centres the prior ln(slope) ~ N(ln 3, 1). Five levels cannot tell
// a steep boundary from a step, so without it most slopes run to their bound.
const typicalSlope = 3

// likeliest returns the parameters that minimise [choiceFit.surprise].
func (f *choiceFit) likeliest() ([]float64, objective) {
	var candidates []candidate
	for _, slope := range []float64{1, 3, 9} {
		for _, offset := range []float64{-0.8, -0.4, 0, 0.4, 0.8} {
			for _, lapse := range []float64{0.03, 0.3} {
				x := f.withLikeliestAngles(lapse, slope, offset)
				candidates = append(candidates, candidate{x, f.minimiser.descend(f.surprise, x, 8, 1e-5)})
			}
		}
	}
	candidates = bestDistinct(candidates, 6)
	for i, c := range candidates {
		candidates[i].loss = f.minimiser.descend(f.surprise, c.x, 500, 1e-14)
	}
	return bestDistinct(candidates, 1)[0].x, f.surprise
}

// withLikeliestAngles completes the parameters with the best of a circle of angles for each task.
func (f *choiceFit) withLikeliestAngles(lapse, slope, offset float64) []float64 {
	const angles = 24
	x := append([]float64{lapseAt: lapse, slopeAt: slope, offsetAt: offset}, make([]float64, len(f.tasks))...)
	for t := range f.tasks {
		best, lowest := 0.0, math.Inf(1)
		for a := range angles {
			x[anglesAt+t] = 2 * math.Pi * float64(a) / angles
			if loss := f.taskSurprise(t, x, nil, nil); loss < lowest {
				best, lowest = x[anglesAt+t], loss
			}
		}
		x[anglesAt+t] = best
	}
	return x
}

// surprise is minus the log of the binomial likelihood and of the prior, up to
// a constant. Exact probabilities are endless data, which outweigh any prior.
func (f *choiceFit) surprise(x, gradient, curvature []float64) (loss float64) {
	for t := range f.tasks {
		loss += f.taskSurprise(t, x, gradient, curvature)
	}
	if f.exact {
		return loss
	}
	slope := x[slopeAt]
	z := math.Log(slope / typicalSlope)
	if gradient != nil {
		gradient[slopeAt] += z / slope
		curvature[slopeAt*len(x)+slopeAt] += 1 / (slope * slope)
	}
	return loss + z*z/2
}

// taskSurprise gives the Fisher information as its curvature.
func (f *choiceFit) taskSurprise(t int, x, gradient, curvature []float64) (loss float64) {
	const least = 1e-12 // keeps rounding from ruling a choice out
	curve := f.curve(x, t)
	for _, c := range f.tasks[t].choices {
		p := max(least, min(1-least, curve.accept(c)))
		if c.accept > 0 {
			loss -= c.trials * c.accept * math.Log(p)
		}
		if c.accept < 1 {
			loss -= c.trials * (1 - c.accept) * math.Log(1-p)
		}
		if gradient != nil {
			curve.addSlopes(c, c.trials/(p*(1-p)), p-c.accept, gradient, curvature)
		}
	}
	return loss
}
