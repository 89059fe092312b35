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
	sorted  []entry
	buckets []int // of the values
	starts  []int // of the buckets, in the sorted values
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
		if size := math.Abs(v); size > scale && size <= math.MaxFloat64 {
			margin = rounding * size
		}
		to++
		for to < len(sorted) && sorted[to].value <= v+margin {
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
	n := len(values)
	buckets, starts, sorted := zeroed(&r.buckets, n), zeroed(&r.starts, n+2), zeroed(&r.sorted, n)
	if density := float64(n) / (high - low); finite(sum + density + (high - low)) {
		for i, v := range values {
			buckets[i] = int((v - low) * density)
		}
	}
	for _, b := range buckets {
		starts[b]++
	}
	end := 0
	for b, count := range starts {
		end += count
		starts[b] = end
	}
	for i, b := range buckets {
		starts[b]--
		sorted[starts[b]] = entry{values[i], i}
	}
	// Values are out of order only within a bucket.
	for i := 1; i < n; i++ {
		if !(sorted[i-1].value <= sorted[i].value) {
			b := buckets[sorted[i].at]
			sortBucket(sorted[starts[b]:starts[b+1]])
			i = starts[b+1] - 1
		}
	}
	return sorted
}

// sortBucket puts a few entries in place itself, since the library's calls to compare them would take longer.
func sortBucket(bucket []entry) {
	const few = 12
	if len(bucket) > few {
		slices.SortFunc(bucket, func(a, b entry) int { return cmp.Compare(a.value, b.value) })
		return
	}
	for i, e := range bucket {
		for ; i > 0 && cmp.Less(e.value, bucket[i-1].value); i-- {
			bucket[i] = bucket[i-1]
		}
		bucket[i] = e
	}
}

// zeroed returns n zeros, in memory that is kept for the next time.
func zeroed[T any](kept *[]T, n int) []T {
	*kept = append((*kept)[:0], make([]T, n)...)
	return *kept
}
