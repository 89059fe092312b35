package agent

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/optimize"

	"hebbkit.local/hebbkit/internal/work"
)

// A descent remembers the lowest point that an optimiser has visited.
type descent struct {
	landscape
	best point
	// The latest place and its loss are kept for the gradient, which comes next.
	place, shares []float64
	latest        float64
}

func (l landscape) startAt(from []float64) (d *descent, place []float64) {
	d = &descent{landscape: l, best: point{slices.Clone(from), math.Inf(1)}, shares: make([]float64, len(from))}
	return d, work.Each(from, placeOf)
}

// end is the lowest point that was visited, however the optimiser stopped, unless that is in the known valley.
func (d *descent) end() point {
	if d.isInValley() {
		return d.valley
	}
	return d.best
}

// isInValley is true close to the known minimum, at a loss that is a little higher and inside its 95% interval.
func (d *descent) isInValley() bool {
	above := d.best.loss - d.valley.loss
	return d.valley.shares != nil && above > 0 && above < limit*limit/2 && d.best.isNear(d.valley)
}

func (d *descent) visit(place []float64) float64 {
	if slices.Equal(place, d.place) {
		return d.latest
	}
	for i, u := range place {
		d.shares[i] = shareAt(u)
	}
	d.place, d.latest = append(d.place[:0], place...), d.loss(d.shares)
	if d.latest < d.best.loss {
		d.best = point{append(d.best.shares[:0], d.shares...), d.latest}
	}
	return d.latest
}

func (d *descent) gradient(slopes, place []float64) {
	const nudge = 1e-6
	here := d.visit(place)
	for i, u := range place {
		d.shares[i] = shareAt(u + nudge)
		slopes[i] = (d.loss(d.shares) - here) / nudge
		d.shares[i] = shareAt(u)
	}
}

// bfgs is gonum's, with a first step of a chosen length.
type bfgs struct {
	optimize.BFGS
	firstStep float64
}

func (b *bfgs) InitDirection(at *optimize.Location, direction []float64) float64 {
	return b.firstStep * b.BFGS.InitDirection(at, direction)
}

// slide follows the slope by BFGS. It answers gonum's requests itself, because optimize.Minimize
// passes each between goroutines, which takes as long as a run of a simple agent on a hundred trials.
func (d *descent) slide(place []float64, firstStep, tolerance float64) {
	const mostSteps = 500
	at := &optimize.Location{X: place, F: d.visit(place), Gradient: make([]float64, len(place))}
	if math.IsInf(at.F, 1) {
		return
	}
	d.gradient(at.Gradient, place)
	progress := optimize.FunctionConverge{Absolute: tolerance / 100, Iterations: 3}
	progress.Init(len(place))
	search := optimize.LinesearchMethod{
		NextDirectioner: &bfgs{firstStep: firstStep},
		Linesearcher:    &optimize.Bisection{},
	}
	begin := search.Init
	for range mostSteps {
		steepest := floats.Norm(at.Gradient, math.Inf(1))
		isSloping := steepest >= math.Sqrt(tolerance) && !math.IsInf(steepest, 1)
		if !isSloping || progress.Converged(at) != optimize.NotTerminated {
			return
		}
		request, err := begin(at)
		for ; err == nil && request != optimize.MajorIteration; request, err = search.Iterate(at) {
			if request&optimize.FuncEvaluation != 0 {
				at.F = d.visit(at.X)
			}
			if d.isInValley() {
				return
			}
			if request&optimize.GradEvaluation != 0 {
				d.gradient(at.Gradient, at.X)
			}
		}
		if err != nil { // no step along the line gains anything
			return
		}
		begin = search.Iterate
	}
}
