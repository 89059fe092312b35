package agent

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
)

// An end of an interval is where a parameter's profile crosses the limit, or else its bound.
// The profile is the lowest loss at each share of that parameter, with the others fitted again.
type end struct {
	*survey
	parameter int
	// bound is 0 for the lower end, and 1 for the upper.
	bound float64
	share float64
	// isSearched is true once other valleys have been searched for just beyond this share.
	isSearched bool
}

// firstStride is the share by which a walk sets out.
const firstStride = 0.05

// at fits the other parameters, starting from their shares at some place.
func (e *end) at(share float64, from []float64, firstStep float64) point {
	const tolerance = 1e-4
	whole := make([]float64, len(from))
	fill := func(others []float64) []float64 {
		copy(whole, others[:e.parameter])
		whole[e.parameter] = share
		copy(whole[e.parameter+1:], others[e.parameter:])
		return whole
	}
	rest := landscape{rough: e.rough, loss: func(others []float64) float64 { return e.loss(fill(others)) }}
	found := rest.descend(slices.Delete(slices.Clone(from), e.parameter, e.parameter+1), firstStep, tolerance)
	found.shares = fill(found.shares)
	e.met = append(e.met, found)
	return found
}

// further is a share moved towards the bound.
func (e *end) further(share, by float64) float64 {
	return max(0, min(1, share+math.Copysign(by, e.bound-0.5)))
}

// walkFrom takes a point of the profile that is inside the interval.
func (e *end) walkFrom(inside point) {
	e.share, e.isSearched = e.bound, false
	for step := firstStride; inside.shares[e.parameter] != e.bound; {
		next := e.at(e.further(inside.shares[e.parameter], step), inside.shares, fromNearby)
		if e.distance(next) >= limit {
			e.share = e.crossing(inside, next)
			return
		}
		gone := math.Abs(next.shares[e.parameter] - e.best.shares[e.parameter])
		inside, step = next, gone*min(3, max(0.1, 1.1*limit/e.distance(next)-1))
	}
}

// crossing lies between a point inside the interval and one outside.
func (e *end) crossing(inside, outside point) (share float64) {
	const tries, nearEnough = 30, 0.01
	for range tries {
		from, to := inside.shares[e.parameter], outside.shares[e.parameter]
		below, above := limit-e.distance(inside), e.distance(outside)-limit
		part := below / (below + above)
		share = from + part*(to-from)
		if min(below, above) < nearEnough {
			break
		}
		guess := partWay(inside.shares, outside.shares, max(0.02, min(0.98, cmp.Or(part, 0.5))))
		next := e.at(guess[e.parameter], guess, fromNearby)
		if e.distance(next) < limit {
			inside = next
		} else {
			outside = next
		}
	}
	return share
}

// partWay is along the straight line from one place to another.
func partWay(from, to []float64, part float64) []float64 {
	way := floats.SubTo(make([]float64, len(from)), to, from)
	return floats.AddScaledTo(way, from, part, way)
}

// searchBeyond fits the other parameters from new starts, just outside the interval.
func (e *end) searchBeyond() {
	const starts, outside = 3, 0.01
	if e.isSearched || e.share == e.bound {
		return
	}
	e.isSearched = true
	beyond := e.further(e.share, outside*math.Abs(e.share-e.best.shares[e.parameter]))
	for _, start := range startingPoints(starts, len(e.best.shares)) {
		e.at(beyond, start, fromAnywhere)
	}
}

// moveOn walks again from the furthest point that is beyond the end and yet fits. It reports whether there is one.
func (e *end) moveOn() bool {
	var furthest point
	left := math.Abs(e.bound - e.share)
	for _, p := range e.met {
		if gap := math.Abs(e.bound - p.shares[e.parameter]); gap < left && e.distance(p) < limit {
			furthest, left = p, gap
		}
	}
	if furthest.shares == nil {
		return false
	}
	e.walkFrom(lower(furthest, e.at(furthest.shares[e.parameter], furthest.shares, fromNearby)))
	return true
}
