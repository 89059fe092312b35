package agent

import (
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

// intervals takes the best point and the other minima that are known. If it finds a better one, it starts again there.
func (l landscape) intervals(best point, minima []point) (point, []interval) {
	const attempts, better = 5, 0.01
	for attempt := 1; ; attempt++ {
		s := &survey{landscape: l, best: best, met: append(slices.Clone(minima), best)}
		all := s.intervals(hasRival(best, minima))
		lowest := best
		for _, p := range s.met {
			lowest = lower(lowest, p)
		}
		if lowest.loss > best.loss-better || attempt == attempts {
			return best, all
		}
		best, minima = l.polish(lowest), append(minima, best)
	}
}

// hasRival is true if a search has ended somewhere else, at a loss that is not far above the best.
func hasRival(best point, minima []point) bool {
	const notFar = 10
	return slices.ContainsFunc(minima, func(other point) bool {
		return other.loss < best.loss+notFar && !other.isNear(best)
	})
}

// A survey finds the intervals about the best point.
type survey struct {
	landscape
	best point
	// met has every minimum found, with or without a parameter held still. No interval may leave out one that fits.
	met []point
}

// distance rises about in step with a share, so its root is found in a few tries.
func (s *survey) distance(at point) float64 { return math.Sqrt(2 * max(0, at.loss-s.best.loss)) }

// intervals walks out to each end. A walk follows one valley, and another may lead further. So an end moves on
// to any point beyond it that fits, and if there are signs of other valleys, such a point is searched for.
func (s *survey) intervals(hasRival bool) []interval {
	const rounds = 10
	var ends []*end
	for parameter := range s.best.shares {
		for _, bound := range []float64{0, 1} {
			e := &end{survey: s, parameter: parameter, bound: bound}
			e.walkFrom(s.best)
			ends = append(ends, e)
		}
	}
	for round, moved := 0, true; moved && round < rounds; round++ {
		moved = false
		isDoubtful := hasRival || slices.ContainsFunc(s.between(ends), interval.isOpen)
		for _, e := range ends {
			if isDoubtful {
				e.searchBeyond()
			}
			moved = e.moveOn() || moved
		}
	}
	return s.between(ends)
}

// between takes the lower and the upper end of each parameter in turn.
func (s *survey) between(ends []*end) []interval {
	const level = 0.06
	all := make([]interval, len(s.best.shares))
	for i, estimate := range s.best.shares {
		fitsAsWell := func(p point) bool {
			return math.Abs(p.shares[i]-estimate) > 0.99*firstStride && s.distance(p) < level
		}
		all[i] = interval{ends[2*i].share, ends[2*i+1].share, slices.ContainsFunc(s.met, fitsAsWell)}
	}
	return all
}
