package analysis

import (
	"math"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"hebbkit.local/hebbkit/stats"
)

// standardise centres the values and scales them to length 1, so that dot
// products are correlations. It reports whether they varied.
func standardise(values []float64) bool {
	if len(values) < 2 {
		return false
	}
	mean := stat.Mean(values, nil)
	floats.AddConst(-mean, values)
	length := math.Sqrt(floats.Dot(values, values))
	if !finite(length) || isNoise(length/math.Sqrt(float64(len(values))), mean) {
		return false
	}
	floats.Scale(1/length, values)
	return true
}

// standardisedCoefficients regresses the z-scored response on the z-scored
// predictors, overwriting all of them. A constant predictor is left out and
// gets NaN; a constant response or collinear predictors make every one NaN.
func standardisedCoefficients(response []float64, predictors ...[]float64) []float64 {
	coefficients := nans(len(predictors))
	if !standardise(response) {
		return coefficients
	}
	var places []int
	var varying [][]float64
	for i, predictor := range predictors {
		if standardise(predictor) {
			places, varying = append(places, i), append(varying, predictor)
		}
	}
	if fit := stats.NewLeastSquares(varying...); !fit.Collinear() {
		solution, _ := fit.Fit(response)
		for i, place := range places {
			coefficients[place] = solution[i]
		}
	}
	return coefficients
}
