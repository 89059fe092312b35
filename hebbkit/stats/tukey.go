package stats

import (
	"math"

	"gonum.org/v1/gonum/integrate/quad"
	"gonum.org/v1/gonum/stat/distuv"
)

// Tukey is the p of a t between two of several means, corrected for comparing every pair of them.
// It is the upper tail of the studentised range.
func Tukey(t float64, means int, df float64) float64 {
	plain := twoSided(t, df)
	if means <= 2 || math.IsNaN(plain) {
		return plain
	}
	const nodes = 96
	zs, weights := make([]float64, nodes), make([]float64, nodes)
	quad.Legendre{}.FixedLocations(zs, weights, -8, 8)
	normal, k := distuv.UnitNormal, float64(means)
	// wider is the chance that the range of so many standard normal values exceeds a width. z is the highest.
	wider := func(width float64) (p float64) {
		for i, z := range zs {
			below := normal.CDF(z)
			p += weights[i] * k * normal.Prob(z) * (math.Pow(below, k-1) - math.Pow(below-normal.CDF(z-width), k-1))
		}
		return p
	}
	q := math.Abs(t) * math.Sqrt2
	p := wider(q)
	if !math.IsInf(df, 1) {
		// The estimated standard deviation, over the true one, is averaged out on the scale of its logarithm.
		chi, reach := distuv.ChiSquared{K: df}, 6/math.Sqrt(df)
		p = quad.Fixed(func(logSD float64) float64 {
			squares := df * math.Exp(2*logSD)
			return 2 * squares * chi.Prob(squares) * wider(q*math.Exp(logSD))
		}, -reach-20/df, min(reach, 2.5), 2*nodes, nil, 0)
	}
	// Far in the tail the sums lose their digits, and these bounds are close.
	return max(plain, min(p, 1, plain*k*(k-1)/2))
}
