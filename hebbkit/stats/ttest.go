package stats

import (
	"math"
	"sync/atomic"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat/distuv"
)

// A Test is the result of a two-sided t-test. NaN observations are left out.
// If the test is undefined, the means and counts are still given, the
// statistics are NaN, and Undefined says why.
type Test struct {
	MeanA, MeanB float64
	Difference   float64 // MeanA - MeanB
	T, DF, P     float64
	Low, High    float64 // 95% interval of the difference
	D            float64 // Cohen's d
	NA, NB       int     // observations used
	Undefined    string
}

// Student compares two independent groups, assuming equal variances.
// D is the difference over the pooled standard deviation.
func Student(a, b []float64) Test {
	test, x, y := twoGroups(withoutNaN(a), withoutNaN(b))
	df := x.n + y.n - 2
	pooled := ((x.n-1)*x.variance + (y.n-1)*y.variance) / df
	return test.conclude(min(x.n, y.n), pooled, pooled*(1/x.n+1/y.n), df)
}

// Welch compares two independent groups without assuming equal variances.
// D is the difference over the root of the mean of the two variances.
func Welch(a, b []float64) Test {
	test, x, y := twoGroups(withoutNaN(a), withoutNaN(b))
	u, v := x.variance/x.n, y.variance/y.n
	df := (u + v) * (u + v) / (u*u/(x.n-1) + v*v/(y.n-1))
	return test.conclude(min(x.n, y.n), (x.variance+y.variance)/2, u+v, df)
}

// Paired compares two measurements of the same learners, leaving out any pair
// with a NaN. D is the mean difference over the differences' standard deviation.
func Paired(a, b []float64) Test {
	if len(a) != len(b) {
		test, _, _ := twoGroups(withoutNaN(a), withoutNaN(b))
		return test.undefined("the two samples differ in length, so they cannot be paired")
	}
	x, y := completePairs(a, b)
	test, _, _ := twoGroups(x, y)
	d := summarise(floats.SubTo(x, x, y))
	return test.conclude(d.n, d.variance, d.variance/d.n, d.n-1)
}

// OneSample compares a group with a fixed mean, reported as MeanB with NB 0.
func OneSample(a []float64, mean float64) Test {
	x := summarise(withoutNaN(a))
	test := Test{MeanA: x.mean, MeanB: mean, Difference: x.mean - mean, NA: int(x.n)}
	return test.conclude(x.n, x.variance, x.variance/x.n, x.n-1)
}

func twoGroups(a, b []float64) (test Test, x, y sample) {
	x, y = summarise(a), summarise(b)
	return Test{MeanA: x.mean, MeanB: y.mean, Difference: x.mean - y.mean, NA: len(a), NB: len(b)}, x, y
}

// conclude takes the size of the smaller group, the variance of an observation
// and that of the difference in means.
func (t Test) conclude(fewest, variance, errorVariance, df float64) Test {
	sd, se := math.Sqrt(variance), math.Sqrt(errorVariance)
	switch {
	case fewest == 0:
		return t.undefined("no observations")
	case fewest == 1:
		return t.undefined("only one observation")
	case !finite(t.Difference) || !finite(sd):
		return t.undefined("a value is not finite")
	case sd <= 1e-12*max(1, math.Abs(t.MeanA), math.Abs(t.MeanB)): // rounding noise
		return t.undefined("no variance")
	}
	t.T, t.DF, t.D = t.Difference/se, df, t.Difference/sd
	t.P = twoSided(t.T, df)
	margin := CriticalT(df) * se
	t.Low, t.High = t.Difference-margin, t.Difference+margin
	return t
}

func (t Test) undefined(reason string) Test {
	nan := math.NaN()
	t.T, t.DF, t.P, t.Low, t.High, t.D, t.Undefined = nan, nan, nan, nan, nan, nan, reason
	return t
}

// twoSided is the probability of so large a t.
func twoSided(t, df float64) float64 {
	switch {
	case math.IsNaN(t) || !(df > 0):
		return math.NaN()
	case math.IsInf(df, 1) || math.IsInf(t, 0):
		return math.Erfc(math.Abs(t) / math.Sqrt2)
	}
	return 2 * distuv.StudentsT{Sigma: 1, Nu: df}.Survival(math.Abs(t))
}

// CriticalT is the t that is exceeded in size with probability 0.05.
func CriticalT(df float64) float64 {
	if !(df > 0) {
		return math.NaN()
	}
	if math.IsInf(df, 1) {
		return z95
	}
	slot := &recentCritical[math.Float64bits(df)%uint64(len(recentCritical))]
	if last := slot.Load(); last != nil && last[0] == df {
		return last[1]
	}
	t := distuv.StudentsT{Sigma: 1, Nu: df}.Quantile(0.975)
	slot.Store(&[2]float64{df, t})
	return t
}

// recentCritical has some pairs of df and t. It spares a curve, whose points have the same n, a search at each.
var recentCritical [251]atomic.Pointer[[2]float64]
