package analysis

import "math"

// CueCorrelation is the mean correlation over the pairs of cue units.
func CueCorrelation(weights [][]float32) float64 {
	sum, pairs := 0.0, 0.0
	for k, a := range weights {
		for _, b := range weights[:k] {
			sum, pairs = sum+correlation32(a, b), pairs+1
		}
	}
	return sum / pairs
}

// correlation32 takes one pass and no copy, since learning curves call it at every checkpoint.
func correlation32(a, b []float32) float64 {
	var sumA, sumB, aa, bb, ab float64
	for j := range a {
		x, y := float64(a[j])-float64(a[0]), float64(b[j])-float64(b[0])
		sumA, sumB, aa, bb, ab = sumA+x, sumB+y, aa+x*x, bb+y*y, ab+x*y
	}
	n := float64(len(a))
	return max(-1, min(1, (n*ab-sumA*sumB)/math.Sqrt((n*aa-sumA*sumA)*(n*bb-sumB*sumB))))
}
