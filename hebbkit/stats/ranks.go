package stats

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat/distuv"
)

// A RankTest is the result of a two-sided test on ranks. Its p is exact for fewer
// than 50 values a side without ties, and otherwise from the normal distribution,
// corrected for ties and continuity. If the test is undefined, the Note says why.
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

// Ranks counts from 1, and gives tied values their mean rank.
func Ranks(values []float64) []float64 {
	ranked, _ := ranks(values, 0)
	return ranked
}

// ranks gives tied values their mean rank, and also returns Σ(t³ − t) over the ties.
// scale is the size of the numbers that the values were computed from.
func ranks(values []float64, scale float64) (ranked []float64, ties float64) {
	type entry struct {
		value float64
		at    int
	}
	sorted := make([]entry, len(values))
	for i, v := range values {
		sorted[i] = entry{v, i}
	}
	slices.SortFunc(sorted, func(a, b entry) int { return cmp.Compare(a.value, b.value) })
	ranked = make([]float64, len(values))
	for from, to := 0, 0; from < len(sorted); from = to {
		v := sorted[from].value
		for to++; to < len(sorted) && sorted[to].value-v <= rounding*max(math.Abs(v), scale); to++ {
		}
		for _, e := range sorted[from:to] {
			ranked[e.at] = float64(from+to+1) / 2
		}
		t := float64(to - from)
		ties += t*t*t - t
	}
	return ranked, ties
}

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
	var exact []float64
	if ties == 0 && max(len(a), len(b)) <= mostExact {
		exact = rankSumCounts(len(a), len(b))
	}
	slices.Sort(a)
	slices.Sort(b)
	return t.conclude(m*n, m*n/12*(m+n+1-ties/((m+n)*(m+n-1))), exact, func(limit float64) (count float64) {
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

// rankSumCounts counts the orders that give each U, by whether the largest value is an a or a b.
func rankSumCounts(m, n int) []float64 {
	counts := slices.Repeat([][]float64{{1}}, n+1)
	for i := 1; i <= m; i++ {
		for j := 1; j <= n; j++ {
			next := make([]float64, i*j+1)
			copy(next, counts[j-1])
			floats.Add(next[j:], counts[j])
			counts[j] = next
		}
	}
	return counts[n]
}

// Wilcoxon compares two measurements of the same learners, leaving out pairs that
// are equal or have a NaN. Its statistic is V, the sum of the ranks of the positive differences.
func Wilcoxon(a, b []float64) RankTest {
	a, b = completePairs(a, b)
	t := newRankTest(a, b)
	if t.Note != "" {
		return t
	}
	scale := max(math.Abs(t.MedianA), math.Abs(t.MedianB))
	differences := slices.DeleteFunc(floats.SubTo(a, a, b),
		func(d float64) bool { return math.Abs(d) <= rounding*scale })
	slices.Sort(differences)
	sizes := make([]float64, len(differences))
	for i, d := range differences {
		sizes[i] = math.Abs(d)
	}
	ranked, ties := ranks(sizes, scale)
	firstPositive, _ := slices.BinarySearch(differences, 0)
	t.Statistic = floats.Sum(ranked[firstPositive:])
	var exact []float64
	if ties == 0 && len(differences) == len(b) && len(b) <= mostExact {
		exact = []float64{1}
		for rank := 1; rank <= len(b); rank++ {
			without := exact
			exact = append(slices.Clone(without), make([]float64, rank)...)
			floats.Add(exact[rank:], without)
		}
	}
	n := float64(len(differences))
	return t.conclude(n*(n+1)/2, n*(n+1)*(2*n+1)/24-ties/48, exact, func(limit float64) (count float64) {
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

// conclude takes the statistic's largest value, its variance and, if known, its
// distribution. upTo counts the pairwise estimates of the shift that are at most a limit.
func (t RankTest) conclude(most, variance float64, exact []float64, upTo func(limit float64) float64) RankTest {
	if !(variance > 1e-9) {
		t.Note = "no variance"
		return t
	}
	tail, sd := min(t.Statistic, most-t.Statistic), math.Sqrt(variance)
	t.P = min(1, 2*distuv.UnitNormal.CDF((tail+0.5-most/2)/sd))
	outside := math.Ceil(most/2 - z95*sd - 0.5)
	if exact != nil {
		floats.CumSum(exact, exact)
		floats.Scale(1/exact[len(exact)-1], exact)
		t.P = min(1, 2*exact[int(tail)])
		outside = float64(slices.IndexFunc(exact, func(p float64) bool { return p >= 0.025 }))
	}
	t.R = 2*t.Statistic/most - 1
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
