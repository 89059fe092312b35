package stats

import (
	"cmp"
	"math"
	"slices"
)

// Ranks counts from 1, and gives tied values their mean rank.
func Ranks(values []float64) []float64 {
	ranked, _ := ranks(values, 0)
	return ranked
}

func ranks(values []float64, scale float64) (ranked []float64, ties float64) {
	ranked = slices.Clone(values)
	return ranked, new(ranker).rank(ranked, scale)
}

// A ranker keeps its memory from one sample to the next.
type ranker struct {
	sorted []entry
	ends   []int // of the buckets
}

type entry struct {
	value float64
	at    int
}

// rank replaces values by their ranks, and returns Σ(t³ − t) over the ties.
// scale is the size of the numbers that the values were computed from.
func (r *ranker) rank(values []float64, scale float64) (ties float64) {
	sorted := r.sort(values)
	for from, to := 0, 0; from < len(sorted); from = to {
		v := sorted[from].value
		margin := rounding * scale
		if size := math.Abs(v); size > scale {
			margin = rounding * size
		}
		to++
		for to < len(sorted) && sorted[to].value-v <= margin {
			to++
		}
		for _, e := range sorted[from:to] {
			values[e.at] = float64(from+to+1) / 2
		}
		t := float64(to - from)
		ties += t*t*t - t
	}
	return ties
}

// sort deals the values into buckets of equal width, which leaves little to compare.
func (r *ranker) sort(values []float64) []entry {
	low, high, sum := math.Inf(1), math.Inf(-1), 0.0
	for _, v := range values {
		if v < low {
			low = v
		}
		if v > high {
			high = v
		}
		sum += v
	}
	buckets := len(values) + 1
	density := float64(buckets-1) / (high - low)
	if !finite(sum + density + (high - low)) {
		buckets = 1
	}
	bucket := func(v float64) int { return max(0, min(buckets-1, int((v-low)*density))) }
	r.sorted = slices.Grow(r.sorted[:0], len(values))[:len(values)]
	r.ends = append(r.ends[:0], make([]int, buckets+1)...)
	for _, v := range values {
		r.ends[bucket(v)+1]++
	}
	for b := range buckets {
		r.ends[b+1] += r.ends[b]
	}
	for i, v := range values {
		next := &r.ends[bucket(v)]
		r.sorted[*next] = entry{v, i}
		*next++
	}
	// Values are out of order only within a bucket.
	for i := 1; i < len(values); i++ {
		if r.sorted[i-1].value <= r.sorted[i].value {
			continue
		}
		b, from := bucket(r.sorted[i].value), 0
		if b > 0 {
			from = r.ends[b-1]
		}
		slices.SortFunc(r.sorted[from:r.ends[b]], func(a, b entry) int { return cmp.Compare(a.value, b.value) })
		i = r.ends[b] - 1
	}
	return r.sorted
}
