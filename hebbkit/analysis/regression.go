package analysis

import (
	"math"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"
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
	var solution []float64
	for i, predictor := range predictors {
		if standardise(predictor) {
			places, varying = append(places, i), append(varying, predictor)
			solution = append(solution, floats.Dot(predictor, response))
		}
	}
	if solve(crossProducts(varying), solution) {
		for i, place := range places {
			coefficients[place] = solution[i]
		}
	}
	return coefficients
}

// crossProducts returns the columns' dot products, row by row.
func crossProducts(columns [][]float64) []float64 {
	products := make([]float64, 0, len(columns)*len(columns))
	for _, a := range columns {
		for _, b := range columns {
			products = append(products, floats.Dot(a, b))
		}
	}
	return products
}

// solve replaces b with the solution of a·x = b and a with its Cholesky
// factor, reading only the lower triangle. It reports whether a was positive
// definite. Unlike gonum's it allocates nothing, which the fits rely on.
func solve(a, b []float64) bool {
	n := len(b)
	for i := range n {
		for j := 0; j <= i; j++ {
			sum := a[i*n+j]
			for k := range j {
				sum -= a[i*n+k] * a[j*n+k]
			}
			switch {
			case j < i:
				a[i*n+j] = sum / a[j*n+j]
				b[i] -= a[i*n+j] * b[j]
			case sum > 1e-12*a[i*n+i]:
				a[i*n+i] = math.Sqrt(sum)
				b[i] /= a[i*n+i]
			default:
				return false
			}
		}
	}
	for i := n - 1; i >= 0; i-- {
		for k := i + 1; k < n; k++ {
			b[i] -= a[k*n+i] * b[k]
		}
		b[i] /= a[i*n+i]
	}
	return true
}
