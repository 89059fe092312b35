package stats

import (
	"math"

	"gonum.org/v1/gonum/floats"

	"hebbkit.local/hebbkit/internal/work"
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

// Own has each learner's means of two measures, and their two correlations, which may be NaN.
type Own struct{ A, B, Pearson, Spearman []float64 }

// Within takes the rows of each learner, which have no NaN.
func Within(a, b []float64, learners [][]int) Own {
	const atATime = 16
	n := len(learners)
	own := Own{make([]float64, n), make([]float64, n), make([]float64, n), make([]float64, n)}
	_, _ = work.Parallel((n+atATime-1)/atATime, func(part int) (any, error) {
		var x, y []float64
		var r ranker
		for i := part * atATime; i < min(n, (part+1)*atATime); i++ {
			x, y = x[:0], y[:0]
			for _, row := range learners[i] {
				x, y = append(x, a[row]), append(y, b[row])
			}
			own.A[i], own.B[i] = floats.Sum(x)/float64(len(x)), floats.Sum(y)/float64(len(y))
			own.Pearson[i], _ = coefficient(x, y)
			r.rank(x, 0)
			r.rank(y, 0)
			own.Spearman[i], _ = coefficient(x, y)
		}
		return nil, nil
	})
	return own
}

func correlate(a, b []float64, widening func(r float64) float64) Correlation {
	nan, n := math.NaN(), float64(len(a))
	r, undefined := coefficient(a, b)
	if undefined != "" {
		return Correlation{len(a), nan, nan, nan, nan, undefined}
	}
	margin := z95 * math.Sqrt(widening(r)/(n-3))
	return Correlation{
		N: len(a), R: r, P: twoSided(r*math.Sqrt((n-2)/(1-r*r)), n-2),
		Low: math.Tanh(math.Atanh(r) - margin), High: math.Tanh(math.Atanh(r) + margin),
	}
}

// coefficient is Pearson's r, or else NaN and the reason.
func coefficient(a, b []float64) (r float64, undefined string) {
	n := float64(len(a))
	meanA, meanB := floats.Sum(a)/n, floats.Sum(b)/n
	var aa, bb, ab float64
	for i, v := range a {
		x, y := v-meanA, b[i]-meanB
		aa, bb, ab = aa+x*x, bb+y*y, ab+x*y
	}
	isConstant := func(squares, mean float64) bool { return math.Sqrt(squares/(n-1)) <= rounding*math.Abs(mean) }
	switch {
	case n < 3:
		return math.NaN(), "fewer than three observations"
	case !finite(aa + bb):
		return math.NaN(), "a value is not finite"
	case isConstant(aa, meanA) || isConstant(bb, meanB):
		return math.NaN(), "no variance"
	}
	return max(-1, min(1, ab/math.Sqrt(aa)/math.Sqrt(bb))), ""
}

// completePairs copies the pairs without a NaN. Samples of different lengths have none.
func completePairs(a, b []float64) (x, y []float64) {
	x, y = make([]float64, 0, len(a)), make([]float64, 0, len(a))
	for i := 0; i < len(a) && len(a) == len(b); i++ {
		if !math.IsNaN(a[i]) && !math.IsNaN(b[i]) {
			x, y = append(x, a[i]), append(y, b[i])
		}
	}
	return x, y
}
