package stats

import (
	"math"
	"math/rand/v2"
	"slices"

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
	slices.Sort(values)
	s := summarise(values)
	d := Description{
		N: len(values), Mean: s.mean, SD: math.Sqrt(s.variance), SEM: math.Sqrt(s.variance / s.n),
		Median: quantile(values, 0.5), Min: quantile(values, 0), Max: quantile(values, 1),
	}
	margin := CriticalT(s.n-1) * d.SEM
	d.Low, d.High = d.Mean-margin, d.Mean+margin
	return d
}

// Bootstrap returns the 95% percentile interval of the mean, from the given
// number of resamples of the values that are not NaN. It needs two values and
// two resamples. The same seed gives the same interval.
func Bootstrap(values []float64, resamples int, seed uint64) (low, high float64) {
	values = withoutNaN(values)
	if len(values) < 2 || resamples < 2 || !finite(stat.Mean(values, nil)) {
		return math.NaN(), math.NaN()
	}
	random := rand.New(rand.NewPCG(seed, 0))
	means := make([]float64, resamples)
	for i := range means {
		for range values {
			means[i] += values[random.IntN(len(values))]
		}
		means[i] /= float64(len(values))
	}
	slices.Sort(means)
	return quantile(means, 0.025), quantile(means, 0.975)
}

// quantile interpolates linearly between sorted values, as R and NumPy do, and gonum's does not.
func quantile(sorted []float64, p float64) float64 {
	if len(sorted) == 0 {
		return math.NaN()
	}
	whole, part := math.Modf(p * float64(len(sorted)-1))
	if part == 0 {
		return sorted[int(whole)]
	}
	return (1-part)*sorted[int(whole)] + part*sorted[int(whole)+1]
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
	return slices.DeleteFunc(slices.Clone(values), math.IsNaN)
}

func finite(v float64) bool { return !math.IsNaN(v) && !math.IsInf(v, 0) }
