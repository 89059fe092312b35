package agent

import (
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/optimize"

	"hebbkit.local/hebbkit/internal/work"
)

// A landscape is a loss over parameters, each given as its share of the way between its bounds.
type landscape struct {
	// loss is infinite where the agent diverges.
	loss func(shares []float64) float64
	// rough is true of a loss with rounding noise, such as a network's, whose slope cannot be measured.
	rough bool
}

// A point is a place in a landscape.
type point struct {
	shares []float64
	loss   float64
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

// A descent remembers the lowest point that an optimiser has visited.
type descent struct {
	landscape
	best point
	// The latest place and its loss are kept for the gradient, which comes next.
	place, shares []float64
	latest        float64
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

// follow runs an optimiser. However that ends, the lowest point that it visited stands.
func (l landscape) follow(from []float64, method optimize.Method, settings *optimize.Settings) point {
	d := &descent{landscape: l, best: point{slices.Clone(from), math.Inf(1)}, shares: make([]float64, len(from))}
	_, _ = optimize.Minimize(optimize.Problem{Func: d.visit, Grad: d.gradient},
		work.Each(from, placeOf), settings, method)
	return d.best
}

// descend goes downhill until about so much of the loss is left to gain.
func (l landscape) descend(from []float64, tolerance float64) point {
	switch n := len(from); {
	case n == 0:
		return point{nil, l.loss(nil)}
	case l.rough:
		return l.crawl(from, max(tolerance, 1e-3), 200*n)
	}
	return l.follow(l.offBounds(from), &optimize.BFGS{}, &optimize.Settings{
		GradientThreshold: math.Sqrt(tolerance),
		MajorIterations:   500,
		Converger:         &optimize.FunctionConverge{Absolute: tolerance / 100, Iterations: 3},
	})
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
	return l.follow(from, &optimize.NelderMead{SimplexSize: 0.4}, &optimize.Settings{
		FuncEvaluations: evaluations,
		Converger:       &optimize.FunctionConverge{Absolute: tolerance, Iterations: 5 * len(from)},
	})
}

// polish also steps over any ledge, such as a rule's threshold makes, and settles on a bound that fits as well.
func (l landscape) polish(p point) point {
	const tolerance, near = 1e-8, 1e-3
	if len(p.shares) == 0 {
		return p
	}
	p = lower(p, l.crawl(p.shares, tolerance, 15*len(p.shares)))
	p = lower(p, l.descend(p.shares, tolerance))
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
