package stats

import (
	"math"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"
)

// A Correlation has a two-sided p from Student's t, and a 95% interval from
// Fisher's z. If it is undefined, the Note says why.
type Correlation struct {
	N               int
	R, Low, High, P float64
	Note            string
}

// Pearson leaves out any pair with a NaN.
func Pearson(a, b []float64) Correlation {
	a, b = completePairs(a, b)
	return correlate(a, b, func(float64) float64 { return 1 })
}

// Spearman is [Pearson] on ranks. Its interval is widened as by Bonett and Wright (2000).
// Its p is exact for up to nine pairs.
func Spearman(a, b []float64) Correlation {
	a, b = completePairs(a, b)
	if finite(floats.Sum(a) + floats.Sum(b)) {
		a, _ = ranks(a, 0)
		b, _ = ranks(b, 0)
	}
	c := correlate(a, b, func(r float64) float64 { return 1 + r*r/2 })
	if c.Note != "" {
		return c
	}
	if len(a) <= mostExactPairs {
		c.P = spearmanExact(a, b)
	}
	c.P = max(c.P, 2/math.Gamma(float64(len(a)+1))) // no order is rarer than one in n!
	if math.Abs(c.R) > 1-rounding {
		c.Low, c.High, c.Note = math.NaN(), math.NaN(), "ranks that agree perfectly give no interval"
	}
	return c
}

// MeanCorrelation tests the mean of several learners' own correlations against 0, leaving out any that is NaN.
func MeanCorrelation(own []float64) Correlation {
	t := OneSample(own, 0)
	if t.NA == 0 {
		t.Undefined = "no learner has three rows that vary"
	}
	return Correlation{t.NA, t.MeanA, max(-1, t.Low), min(1, t.High), t.P, t.Undefined}
}

func correlate(a, b []float64, widening func(r float64) float64) Correlation {
	nan, n := math.NaN(), float64(len(a))
	c := Correlation{len(a), nan, nan, nan, nan, ""}
	switch x, y := summarise(a), summarise(b); {
	case n < 3:
		c.Note = "fewer than three observations"
	case !finite(x.variance + y.variance):
		c.Note = "a value is not finite"
	case math.Sqrt(x.variance) <= rounding*math.Abs(x.mean) || math.Sqrt(y.variance) <= rounding*math.Abs(y.mean):
		c.Note = "no variance"
	default:
		c.R = max(-1, min(1, stat.Correlation(a, b, nil)))
		c.P = twoSided(c.R*math.Sqrt((n-2)/(1-c.R*c.R)), n-2)
		margin := z95 * math.Sqrt(widening(c.R)/(n-3))
		c.Low, c.High = math.Tanh(math.Atanh(c.R)-margin), math.Tanh(math.Atanh(c.R)+margin)
	}
	return c
}

// completePairs copies the pairs without a NaN. Samples of different lengths have none.
func completePairs(a, b []float64) (x, y []float64) {
	for i := 0; i < len(a) && len(a) == len(b); i++ {
		if !math.IsNaN(a[i]) && !math.IsNaN(b[i]) {
			x, y = append(x, a[i]), append(y, b[i])
		}
	}
	return x, y
}
