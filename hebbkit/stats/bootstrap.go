package stats

import (
	"math"
	"math/rand/v2"

	"gonum.org/v1/gonum/stat/distuv"
)

// Resamples is the number that [Bootstrap] draws.
const Resamples = 2000

// A Resampled statistic has a standard error and a 95% interval, from the N resamples in which it was defined.
type Resampled struct {
	SE, Low, High float64
	N             int
}

// Bootstrap draws units with replacement, each from its own stratum, and passes their numbers to the statistic.
// The same strata always get the same draws. Nothing is drawn unless some stratum has two units.
func Bootstrap(strata [][]int, statistic func(drawn []int) float64) Resampled {
	units := 0
	for _, stratum := range strata {
		units += len(stratum)
	}
	free := float64(units - len(strata))
	if free < 1 {
		return Resampled{math.NaN(), math.NaN(), math.NaN(), 0}
	}
	random := rand.New(rand.NewPCG(1, 0))
	values := make([]float64, Resamples)
	drawn := make([]int, 0, units)
	for i := range values {
		drawn = drawn[:0]
		for _, stratum := range strata {
			for range stratum {
				drawn = append(drawn, stratum[random.IntN(len(stratum))])
			}
		}
		values[i] = statistic(drawn)
	}
	// Hesterberg's (2015) expansion, since plain percentiles are too narrow for few units.
	tail := distuv.UnitNormal.CDF(-CriticalT(free) * math.Sqrt(float64(units)/free))
	d := Describe(values)
	interval := Quantiles(values, tail, 1-tail)
	return Resampled{d.SD, interval[0], interval[1], d.N}
}
