package stats

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"
)

// A Description summarises a sample.
type Description struct {
	N                int // values that are not NaN
	Mean, SD, SEM    float64
	Low, High        float64 // 95% interval of the mean, from Student's t
	Median, Min, Max float64
}

// Describe summarises the values that are not NaN. The spread and the
// interval need two of them.
func Describe(values []float64) Description {
	values = withoutNaN(values)
	s := summarise(values)
	d := Description{
		N:    len(values),
		Mean: s.mean,
		SD:   math.Sqrt(s.variance),
		SEM:  math.Sqrt(s.variance / s.n),
		Min:  math.NaN(),
		Max:  math.NaN(),
	}
	d.Median = quantile(values, 0.5)
	if d.N > 0 {
		d.Min, d.Max = floats.Min(values), floats.Max(values)
	}
	margin := CriticalT(s.n-1) * d.SEM
	d.Low, d.High = d.Mean-margin, d.Mean+margin
	return d
}

// Mean leaves out the values that are NaN.
func Mean(values []float64) float64 {
	sum, n := 0.0, 0.0
	for _, v := range values {
		if !math.IsNaN(v) {
			sum, n = sum+v, n+1
		}
	}
	return sum / n
}

// Quantiles interpolates linearly between the values that are not NaN, as R and
// NumPy do and gonum does not. Each p is from 0 to 1.
func Quantiles(values []float64, ps ...float64) []float64 {
	values = withoutNaN(values)
	quantiles := make([]float64, len(ps))
	for i, p := range ps {
		quantiles[i] = quantile(values, p)
	}
	return quantiles
}

// quantile reorders the values.
func quantile(values []float64, p float64) float64 {
	if len(values) == 0 || !(p >= 0 && p <= 1) {
		return math.NaN()
	}
	whole, part := math.Modf(p * float64(len(values)-1))
	k := int(whole)
	selectKth(values, k)
	if part == 0 {
		return values[k]
	}
	return (1-part)*values[k] + part*floats.Min(values[k+1:])
}

// selectKth puts a value at k with none larger before it, and none smaller after.
// It is Hoare's method, and sorts if unlucky pivots make that slow.
func selectKth(values []float64, k int) {
	for rounds := 0; len(values) > 12 && rounds < 50; rounds++ {
		a, b, c := values[len(values)/4], values[len(values)/2], values[len(values)*3/4]
		pivot, i, j := max(min(a, b), min(max(a, b), c)), 0, len(values)-1
		for i <= j {
			for values[i] < pivot {
				i++
			}
			for values[j] > pivot {
				j--
			}
			if i <= j {
				values[i], values[j], i, j = values[j], values[i], i+1, j-1
			}
		}
		switch {
		case k <= j:
			values = values[:j+1]
		case k >= i:
			values, k = values[i:], k-i
		default:
			return
		}
	}
	slices.Sort(values)
}

type sample struct{ n, mean, variance float64 }

func summarise(values []float64) sample {
	s := sample{n: float64(len(values)), mean: stat.Mean(values, nil), variance: math.NaN()}
	if len(values) > 1 {
		s.variance = max(0, stat.Variance(values, nil))
	}
	return s
}

func withoutNaN(values []float64) []float64 {
	present := make([]float64, 0, len(values))
	for _, v := range values {
		if !math.IsNaN(v) {
			present = append(present, v)
		}
	}
	return present
}

func finite(v float64) bool { return !math.IsNaN(v) && !math.IsInf(v, 0) }
