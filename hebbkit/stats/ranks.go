package stats

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"hebbkit.local/hebbkit/internal/work"
)

// A RankTest is the result of a two-sided test on ranks. For fewer than 50 values a side its p is exact,
// given any ties, as in R 4.6. Otherwise it is from the normal distribution, corrected for ties and continuity.
// If the test is undefined, the Note says why.
type RankTest struct {
	NA, NB           int
	MedianA, MedianB float64
	Shift, Low, High float64 // Hodges and Lehmann's estimate of a − b, with its 95% interval
	Statistic, P     float64
	R                float64 // the rank-biserial correlation
	Note             string
}

const (
	mostExact = 49
	z95       = 1.959963984540054
	// rounding is the relative gap within which values tie, as 0.1 + 0.2 should with 0.3.
	rounding = 1e-13
)

func newRankTest(a, b []float64) RankTest {
	nan := math.NaN()
	t := RankTest{len(a), len(b), Quantiles(a, 0.5)[0], Quantiles(b, 0.5)[0], nan, nan, nan, nan, nan, nan, ""}
	if len(a) == 0 || len(b) == 0 {
		t.Note = "no observations"
	} else if !finite(floats.Sum(a) + floats.Sum(b)) {
		t.Note = "a value is not finite"
	}
	return t
}

// MannWhitney compares two independent groups. Its statistic is U, the number of pairs in which a is larger.
func MannWhitney(a, b []float64) RankTest {
	a, b = withoutNaN(a), withoutNaN(b)
	t := newRankTest(a, b)
	if t.Note != "" {
		return t
	}
	ranked, ties := ranks(slices.Concat(a, b), 0)
	m, n := float64(len(a)), float64(len(b))
	t.Statistic = floats.Sum(ranked[:len(a)]) - m*(m+1)/2
	null := approximately(m*n, m*n/12*(m+n+1-ties/((m+n)*(m+n-1))))
	shifts := null
	if max(len(a), len(b)) <= mostExact {
		null.exact = rankSums(ranked, len(a))
		shifts.exact = null.exact
		if ties > 0 {
			shifts.exact = rankSums(firstRanks(len(ranked)), len(a))
		}
	}
	slices.Sort(a)
	slices.Sort(b)
	return t.conclude(null, shifts, func(limit float64) (count float64) {
		j := 0
		for _, v := range a {
			for j < len(b) && v-b[j] > limit {
				j++
			}
			count += float64(len(b) - j)
		}
		return count
	})
}

// Wilcoxon compares two measurements of the same learners, leaving out pairs that have a NaN. Its statistic is V,
// the sum of the ranks of the positive differences. As in R, the exact test ranks the differences of 0 too,
// and the approximate one leaves them out.
func Wilcoxon(a, b []float64) RankTest {
	a, b = completePairs(a, b)
	t := newRankTest(a, b)
	if t.Note != "" {
		return t
	}
	scale := max(math.Abs(t.MedianA), math.Abs(t.MedianB))
	differences, exact := floats.SubTo(a, a, b), len(b) <= mostExact
	for i, d := range differences {
		if math.Abs(d) <= rounding*scale {
			differences[i] = 0
		}
	}
	if !exact {
		differences = work.Without(differences, 0)
	}
	slices.Sort(differences)
	sizes := make([]float64, len(differences))
	for i, d := range differences {
		sizes[i] = math.Abs(d)
	}
	ranked, _ := ranks(sizes, scale)
	t.Statistic = 0
	var signed []float64 // the ranks that could have had either sign
	for i, d := range differences {
		if d > 0 {
			t.Statistic += ranked[i]
		}
		if d != 0 {
			signed = append(signed, ranked[i])
		}
	}
	n := float64(len(differences))
	null := approximately(floats.Sum(signed), floats.Dot(signed, signed)/4)
	shifts := approximately(n*(n+1)/2, null.variance)
	if exact {
		null.exact, shifts.exact = signedSums(signed), signedSums(firstRanks(len(differences)))
	}
	return t.conclude(null, shifts, func(limit float64) (count float64) {
		j := len(differences) - 1
		for i, d := range differences {
			for j >= i && (d+differences[j])/2 > limit {
				j--
			}
			count += float64(max(0, j-i+1))
		}
		return count
	})
}

// conclude takes the statistic's distribution, and the one that it would have under shifts that break the ties.
// upTo counts the pairwise estimates of the shift that are at most a limit.
func (t RankTest) conclude(null, shifts distribution, upTo func(limit float64) float64) RankTest {
	if !(null.variance > 1e-9) {
		t.Note = "no variance"
		return t
	}
	t.P, t.R = null.twoSided(t.Statistic), 2*t.Statistic/null.most-1
	most, outside := shifts.most, shifts.critical()
	t.Shift = (kth(math.Floor((most+1)/2), upTo) + kth(math.Ceil((most+1)/2), upTo)) / 2
	if outside < 1 {
		t.Note = "too few values for a 95% interval"
		return t
	}
	t.Low, t.High = kth(outside, upTo), kth(most+1-outside, upTo)
	return t
}

// kth finds the k-th smallest of values that can be counted but are too many to list.
// It bisects the floats by their bits, and so ends on the value itself.
func kth(k float64, upTo func(limit float64) float64) float64 {
	value := func(place int64) float64 {
		return math.Copysign(math.Float64frombits(uint64(max(place, -place))), float64(place))
	}
	high := int64(math.Float64bits(math.Inf(1)))
	for low := -high; low < high; {
		if middle := low>>1 + high>>1 + low&high&1; upTo(value(middle)) >= k {
			high = middle
		} else {
			low = middle + 1
		}
	}
	return value(high)
}
