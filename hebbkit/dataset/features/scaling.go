package features

import (
	"cmp"
	"math"
	"slices"
)

// mnistLength is the root mean square length of an MNIST image, with pixels from 0 to 1.
const mnistLength = 9.4

// rescale makes the default rates suit features in any units. By the training data,
// each feature gets a range of 1 that reaches 0, as pixels have, and then all are
// multiplied by the one factor that gives examples MNIST's length.
func rescale(set *Set) {
	low, high := slices.Clone(set.Row(set.Train, 0)), slices.Clone(set.Row(set.Train, 0))
	for row := range slices.Chunk(set.Train.Values, set.Width) {
		for j, v := range row {
			if v < low[j] { // The values are finite, and min and max would spend time on NaN.
				low[j] = v
			} else if v > high[j] {
				high[j] = v
			}
		}
	}
	origin, scale := make([]float64, set.Width), make([]float64, set.Width)
	for j := range scale {
		if high[j] > low[j] {
			origin[j] = float64(max(low[j], min(0, high[j])))
			scale[j] = 1 / (float64(high[j]) - float64(low[j]))
		}
	}
	squares := 0.0
	for row := range slices.Chunk(set.Train.Values, set.Width) {
		for j, v := range row {
			x := (float64(v) - origin[j]) * scale[j]
			squares += x * x
		}
	}
	factor := mnistLength / math.Sqrt(cmp.Or(squares, 1)/float64(set.Count(set.Train)))
	for _, part := range []Examples{set.Train, set.Test} {
		for row := range slices.Chunk(part.Values, set.Width) {
			for j, v := range row {
				row[j] = float32((float64(v) - origin[j]) * scale[j] * factor)
			}
		}
	}
}

// standardise gives each channel a mean of 0 and a standard deviation of 1 in the training data.
func standardise(set *Set) {
	sums, squares := make([]float64, set.Channels), make([]float64, set.Channels)
	for pixel := range slices.Chunk(set.Train.Values, set.Channels) {
		for c, v := range pixel {
			sums[c] += float64(v)
			squares[c] += float64(v) * float64(v)
		}
	}
	n := float64(len(set.Train.Values) / set.Channels)
	for c := range set.Channels {
		mean := sums[c] / n
		scale := 1 / math.Sqrt(max(1e-12, squares[c]/n-mean*mean))
		for _, values := range [][]float32{set.Train.Values, set.Test.Values} {
			for i := c; i < len(values); i += set.Channels {
				values[i] = float32((float64(values[i]) - mean) * scale)
			}
		}
	}
}
