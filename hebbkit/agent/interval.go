package agent

import (
	"cmp"
	"math"
	"slices"
)

// An interval holds the shares of one parameter that the data do not rule out at 95%.
type interval struct {
	low, high float64
	// flat is true if other values fit as well as the estimate.
	flat bool
}

func (v interval) isOpen() bool { return v.flat || v.low == 0 && v.high == 1 }

// limit is the root of twice the loss at which a value is ruled out: that of a normal distribution.
const limit = 1.959963984540054

// A profile is the lowest loss at each share of one parameter, with the others fitted again.
type profile struct {
	landscape
	parameter int
	best      point
	// lowest is the best point, unless the profile has come upon a better.
	lowest point
	flat   bool
}

// intervals takes the best point and the other minima that are known. If it finds a better one, it starts again there.
func (l landscape) intervals(best point, others []point) (point, []interval) {
	const attempts, better = 5, 0.01
	all := make([]interval, len(best.shares))
	for attempt := 1; ; attempt++ {
		lowest := best
		for i := range all {
			p := &profile{landscape: l, parameter: i, best: best, lowest: lowest}
			low, high := p.end(0, others), p.end(1, others)
			all[i], lowest = interval{low, high, p.flat}, p.lowest
		}
		if lowest.loss > best.loss-better || attempt == attempts {
			return best, all
		}
		best = l.polish(lowest)
	}
}

// at fits the other parameters, from their shares at a place nearby.
func (p *profile) at(share float64, near []float64) point {
	const tolerance = 1e-4
	whole := make([]float64, len(near))
	fill := func(others []float64) []float64 {
		copy(whole, others[:p.parameter])
		whole[p.parameter] = share
		copy(whole[p.parameter+1:], others[p.parameter:])
		return whole
	}
	rest := landscape{rough: p.rough, loss: func(others []float64) float64 { return p.loss(fill(others)) }}
	found := rest.descend(slices.Delete(slices.Clone(near), p.parameter, p.parameter+1), fromNearby, tolerance)
	found.shares = fill(found.shares)
	p.lowest = lower(p.lowest, found)
	return found
}

// distance rises about in step with the share, so its root is found in a few tries.
func (p *profile) distance(at point) float64 { return math.Sqrt(2 * max(0, at.loss-p.best.loss)) }

// end walks from the estimate towards a bound, and returns where the profile crosses the limit, or else that bound.
func (p *profile) end(bound float64, others []point) float64 {
	const firstStep, level = 0.05, 0.06
	estimate, inside := p.best.shares[p.parameter], p.best
	for _, other := range others {
		further := math.Abs(other.shares[p.parameter]-bound) < math.Abs(inside.shares[p.parameter]-bound)-firstStep
		if further && p.distance(other) < limit {
			inside = other
			p.flat = p.flat || p.distance(other) < level
		}
	}
	for step := firstStep; inside.shares[p.parameter] != bound; {
		share := max(0, min(1, inside.shares[p.parameter]+math.Copysign(step, bound-0.5)))
		next := p.at(share, inside.shares)
		if p.distance(next) >= limit {
			return p.crossing(inside, next)
		}
		gone := math.Abs(share - estimate)
		p.flat = p.flat || p.distance(next) < level && gone > 0.99*firstStep
		inside, step = next, gone*min(3, max(0.1, 1.1*limit/p.distance(next)-1))
	}
	return bound
}

// crossing lies between a point inside the interval and one outside.
func (p *profile) crossing(inside, outside point) (share float64) {
	const tries, nearEnough = 30, 0.01
	for range tries {
		from, to := inside.shares[p.parameter], outside.shares[p.parameter]
		below, above := limit-p.distance(inside), p.distance(outside)-limit
		part := below / (below + above)
		share = from + part*(to-from)
		if min(below, above) < nearEnough {
			break
		}
		guess := between(inside.shares, outside.shares, max(0.02, min(0.98, cmp.Or(part, 0.5))))
		next := p.at(guess[p.parameter], guess)
		if p.distance(next) < limit {
			inside = next
		} else {
			outside = next
		}
	}
	return share
}

// between is a part of the way along the straight line from one place to another.
func between(from, to []float64, part float64) []float64 {
	shares := make([]float64, len(from))
	for i := range shares {
		shares[i] = from[i] + part*(to[i]-from[i])
	}
	return shares
}
