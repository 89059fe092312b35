package stats

import (
	"math"
	"math/rand/v2"

	"gonum.org/v1/gonum/floats"
)

// Resamples is the number that [Bootstrap] draws.
const Resamples = 2000

// A Resampled statistic has a standard error and a 95% interval, from the N resamples in which it was defined.
type Resampled struct {
	SE, Low, High float64
	N             int
}

// Bootstrap draws units with replacement, each from its own stratum, makes a sample of their numbers, and passes
// that to the statistic. The next sample is made on another core meanwhile, but neither function overlaps itself.
// A sample must not keep the slice of numbers.
// The same strata always get the same draws. Nothing is drawn unless some stratum has two units.
func Bootstrap[T any](strata [][]int, sample func(drawn []int) T, statistic func(T) float64) Resampled {
	units := 0
	for _, stratum := range strata {
		units += len(stratum)
	}
	if units == len(strata) {
		return Resampled{math.NaN(), math.NaN(), math.NaN(), 0}
	}
	done := make(chan struct{})
	defer close(done)
	resamples := drawAhead(strata, units, sample, done)
	values := make([]float64, Resamples)
	// A unit's sum of the values, once for each time that it was drawn, tells how much it moves the statistic.
	sums, counts := make([]float64, units), make([]float64, units)
	for i := range values {
		r := <-resamples
		values[i] = statistic(r.sample)
		if finite(values[i]) {
			for _, place := range r.places {
				sums[place] += values[i]
				counts[place]++
			}
		}
	}
	d := Describe(values)
	floats.AddScaled(sums, -d.Mean, counts)
	inflation, df := smallSample(strata, sums)
	ends := Quantiles(values, 0.025, 0.975)
	stretch := inflation * CriticalT(df) / z95
	return Resampled{
		inflation * d.SD, d.Median + stretch*(ends[0]-d.Median), d.Median + stretch*(ends[1]-d.Median), d.N,
	}
}

// A resample has the places of its units among all those of the strata.
type resample[T any] struct {
	sample T
	places []int
}

// drawAhead makes the resamples in turn, unless it is told that no more are needed.
func drawAhead[T any](strata [][]int, units int, sample func([]int) T, done <-chan struct{}) <-chan resample[T] {
	const waiting = 2
	resamples := make(chan resample[T], waiting)
	go func() {
		random := rand.New(rand.NewPCG(1, 0))
		// Beside the resamples that wait, one is being drawn and one is being used.
		drawn, room := make([]int, units), make([]int, (waiting+2)*units)
		for i := range Resamples {
			places, first := room[i%(waiting+2)*units:][:units], 0
			for _, stratum := range strata {
				for j := range stratum {
					at := random.IntN(len(stratum))
					drawn[first+j], places[first+j] = stratum[at], first+at
				}
				first += len(stratum)
			}
			select {
			case resamples <- resample[T]{sample(drawn), places}:
			case <-done:
				return
			}
		}
	}()
	return resamples
}

// smallSample corrects the spread of resamples, which is too narrow for few units, as Student's t corrects the normal.
// It takes each unit's influence on the statistic, stratum by stratum. A stratum of n has its variance
// raised by n/(n − 1), and the degrees of freedom are Welch's.
// They are fewer if a few units have most of the influence.
func smallSample(strata [][]int, influence []float64) (inflation, df float64) {
	var plain, unbiased, welch, scatter float64
	for _, stratum := range strata {
		own, n := influence[:len(stratum)], float64(len(stratum))
		influence = influence[len(stratum):]
		if n < 2 {
			continue
		}
		share := floats.Dot(own, own)
		plain += share
		raised := share * n / (n - 1)
		unbiased += raised
		welch += raised * raised / (n - 1)
		for _, l := range own {
			excess := l*l - share/n
			scatter += excess * excess
		}
	}
	if !(plain > 0) {
		return 1, math.Inf(1)
	}
	return math.Sqrt(unbiased / plain), min(unbiased*unbiased/welch, 2*plain*plain/scatter)
}
