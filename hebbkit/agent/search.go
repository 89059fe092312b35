package agent

import (
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/optimize"
)

// A landscape is a loss over parameters, each given as its share of the way between its bounds.
type landscape struct {
	// loss is infinite where the agent diverges.
	loss func(shares []float64) float64
	// rough is true of a loss with rounding noise, such as a network's, whose slope cannot be measured.
	rough bool
	// valley is a minimum that is already known, if it has shares. A search that has all but reached it ends there.
	valley point
}

// A point is a place in a landscape.
type point struct {
	shares []float64
	loss   float64
}

// isNear is true within a tenth of every parameter's range.
func (p point) isNear(other point) bool {
	return floats.Distance(p.shares, other.shares, math.Inf(1)) < 0.1
}

func lower(a, b point) point {
	if b.loss < a.loss {
		return b
	}
	return a
}

// The optimisers move a number u, of which the share is sin²(u/stride). That has no bounds,
// and unlike a logit it reaches them, so an estimate at a bound is an ordinary minimum.
const stride = 4

func shareAt(u float64) float64 { return (1 - math.Cos(2*u/stride)) / 2 }

// placeOf keeps off the bounds, where the slope in u is always 0.
func placeOf(share float64) float64 {
	const margin = 1e-5
	return stride * math.Asin(math.Sqrt(max(margin, min(1-margin, share))))
}

// A descent's first step suits how far it is likely to go.
const (
	fromAnywhere = 1
	fromNearby   = 0.1
)

// descend goes downhill until about so much of the loss is left to gain.
func (l landscape) descend(from []float64, firstStep, tolerance float64) point {
	switch n := len(from); {
	case n == 0:
		return point{nil, l.loss(nil)}
	case l.rough:
		return l.crawl(from, max(tolerance, 1e-3), 200*n)
	}
	d, place := l.startAt(l.offBounds(from))
	d.slide(place, firstStep, tolerance)
	return d.end()
}

// offBounds steps away from any bound at which the loss falls inwards. An optimiser would see no slope there.
func (l landscape) offBounds(from []float64) []float64 {
	const step = 0.02
	for i, share := range from {
		if min(share, 1-share) >= step {
			continue
		}
		moved := slices.Clone(from)
		moved[i] += math.Copysign(step, 0.5-share)
		if l.loss(moved) < l.loss(from) {
			from = moved
		}
	}
	return from
}

// crawl is Nelder and Mead's method, which needs no slopes.
func (l landscape) crawl(from []float64, tolerance float64, evaluations int) point {
	d, place := l.startAt(from)
	settings := &optimize.Settings{
		FuncEvaluations: evaluations,
		Converger:       &optimize.FunctionConverge{Absolute: tolerance, Iterations: 5 * len(from)},
	}
	_, _ = optimize.Minimize(optimize.Problem{Func: d.visit}, place, settings, &optimize.NelderMead{SimplexSize: 0.4})
	return d.end()
}

// polish also steps over any ledge, such as a rule's threshold makes, and settles on a bound that fits as well.
func (l landscape) polish(p point) point {
	const tolerance, near = 1e-8, 1e-3
	if len(p.shares) == 0 {
		return p
	}
	p = lower(p, l.crawl(p.shares, tolerance, 15*len(p.shares)))
	p = lower(p, l.descend(p.shares, fromNearby, tolerance))
	for i, share := range p.shares {
		if bound := math.Round(share); math.Abs(share-bound) < near {
			moved := slices.Clone(p.shares)
			moved[i] = bound
			if loss := l.loss(moved); loss <= p.loss+100*tolerance {
				p = point{moved, loss}
			}
		}
	}
	return p
}

// startingPoints has one in each of n equal slices of every parameter's u, so that they do not cluster.
// They are the same for everybody.
func startingPoints(n, parameters int) [][]float64 {
	random := rand.New(rand.NewPCG(uint64(n), uint64(parameters)))
	starts := make([][]float64, n)
	for range parameters {
		for i, slice := range random.Perm(n) {
			starts[i] = append(starts[i], shareAt(stride*math.Pi/2*(float64(slice)+0.5)/float64(n)))
		}
	}
	return starts
}
