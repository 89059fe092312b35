package stats

import (
	"cmp"
	"math"
	"slices"
)

// Holm adjusts p-values so that the chance of any false discovery is controlled. A NaN is no test.
func Holm(p []float64) []float64 {
	adjusted, order := slices.Clone(p), ascending(p)
	largest := 0.0
	for rank, i := range order {
		largest = max(largest, float64(len(order)-rank)*p[i])
		adjusted[i] = min(1, largest)
	}
	return adjusted
}

// FalseDiscovery adjusts p-values by Benjamini and Hochberg's method, which
// controls the expected share of discoveries that are false. A NaN is no test.
func FalseDiscovery(p []float64) []float64 {
	adjusted, order := slices.Clone(p), ascending(p)
	least := 1.0
	for rank, i := range slices.Backward(order) {
		least = min(least, float64(len(order))/float64(rank+1)*p[i])
		adjusted[i] = least
	}
	return adjusted
}

func ascending(p []float64) (order []int) {
	for i := range p {
		if !math.IsNaN(p[i]) {
			order = append(order, i)
		}
	}
	slices.SortFunc(order, func(a, b int) int { return cmp.Compare(p[a], p[b]) })
	return order
}
