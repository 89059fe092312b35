package features

import (
	"fmt"
	"math"
	"math/rand/v2"

	"hebbkit.local/hebbkit/internal/gemm"
	"hebbkit.local/hebbkit/internal/work"
)

// Simulated returns so many classes, examples of each and features.
func Simulated(classes, examples, width int) Files {
	return Files{named: simulatedName, simulated: [3]int{classes, examples, width}}
}

func simulatedSource(classes, examples, width int) (Source, error) {
	const most = 1 << 31
	if classes < 2 || examples < 5 || width < 1 || float64(classes)*float64(examples)*float64(width) > most {
		return Source{}, fmt.Errorf("simulate at least 2 classes, 5 examples and 1 feature, and at most %d values, "+
			"not %d × %d × %d", most, classes, examples, width)
	}
	read := func() (*Set, error) { return simulate(classes, examples, width), nil }
	return Source{choice: fmt.Sprint("simulated ", classes, examples, width), read: read}, nil
}

// simulate makes each class a normal cloud in a few dimensions, and the features
// rectified random mixtures of those. A fifth of the examples are for the test.
func simulate(classes, examples, width int) *Set {
	const dimensions, noise = 64, 1.1
	set := &Set{Width: width}
	mixing, rng := gemm.New(dimensions, width), rand.New(rand.NewPCG(0, 0))
	for i := range dimensions {
		for j := range width {
			mixing.Row(i)[j] = float32(rng.NormFloat64())
		}
	}
	scale := float32(mnistLength / math.Sqrt(float64(width)*dimensions*(1+noise*noise)/2))
	parts := map[*Examples]int{&set.Train: examples - examples/5, &set.Test: examples / 5}
	for part, count := range parts {
		part.Values = make([]float32, classes*count*width)
		part.Labels = make([]int, classes*count)
	}
	set.Classes, _ = work.Parallel(classes, func(class int) (string, error) {
		rng := rand.New(rand.NewPCG(uint64(class), 1))
		centre := make([]float64, dimensions)
		for i := range centre {
			centre[i] = rng.NormFloat64()
		}
		for _, part := range []*Examples{&set.Train, &set.Test} {
			count := parts[part]
			cloud := gemm.New(count, dimensions)
			values := part.Values[class*count*width:][:count*width]
			for e := range count {
				for i, c := range centre {
					cloud.Row(e)[i] = float32(c + noise*rng.NormFloat64())
				}
				part.Labels[class*count+e] = class
			}
			mixed := gemm.Matrix{Rows: count, Cols: width, Stride: width, Data: values}
			gemm.Mul(mixed, scale, cloud.N(), mixing.N(), 0)
			for i, v := range values {
				values[i] = max(v, 0)
			}
		}
		return fmt.Sprint(class + 1), nil
	})
	return set
}
