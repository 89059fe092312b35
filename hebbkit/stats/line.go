package stats

import (
	"math"
	"slices"
)

// Line fits y to x by least squares, and returns the fitted value at any x with its 95% interval.
// Observations that have the same cluster number are not taken to be independent, as in [Model.Linear].
func Line(x, y []float64, cluster []int) func(at float64) (fit, low, high float64) {
	fit := Model{
		Response:   y,
		Names:      []string{"the intercept", "x"},
		Predictors: [][]float64{slices.Repeat([]float64{1}, len(x)), x},
		Clusters:   numberClusters(cluster),
	}.Linear()
	return func(at float64) (_, low, high float64) {
		if fit.basis.partners[1] != nil {
			return math.NaN(), math.NaN(), math.NaN()
		}
		point := fit.Combination([]float64{1, at})
		return point.Estimate, point.Low, point.High
	}
}

// numberClusters numbers some rows' learners from 0, for a [Model]. It is nil if
// that tells nothing, because there is only one learner or each has only one row.
func numberClusters(learners []int) []int {
	numbers := map[int]int{}
	clusters := make([]int, len(learners))
	for row, learner := range learners {
		if row > 0 && learner == learners[row-1] {
			clusters[row] = clusters[row-1]
			continue
		}
		if _, seen := numbers[learner]; !seen {
			numbers[learner] = len(numbers)
		}
		clusters[row] = numbers[learner]
	}
	if len(numbers) < 2 || len(numbers) == len(learners) {
		return nil
	}
	return clusters
}
