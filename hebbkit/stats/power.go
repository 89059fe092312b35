package stats

import (
	"math"
	"math/rand/v2"
)

// Power is the share of experiments, with n a group drawn with replacement from two
// samples, in which [Student] or [Paired] has p below 0.05. NaNs are never drawn.
func Power(a, b []float64, paired bool, n int) float64 {
	const experiments = 4000
	test := Student
	if paired {
		test = Paired
		a, b = completePairs(a, b)
	}
	a, b = withoutNaN(a), withoutNaN(b)
	if len(a) < 2 || len(b) < 2 {
		return math.NaN()
	}
	random := rand.New(rand.NewPCG(1, uint64(n)))
	x := make([]float64, n)
	y := make([]float64, n)
	found := 0.0
	for range experiments {
		for i := range n {
			j := random.IntN(len(a))
			x[i] = a[j]
			if !paired {
				j = random.IntN(len(b))
			}
			y[i] = b[j]
		}
		if test(x, y).P < 0.05 {
			found++
		}
	}
	return found / experiments
}
