package continual

import (
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"testing"

	"gonum.org/v1/gonum/mat"

	"hebbkit.local/hebbkit/dataset/features"
	"hebbkit.local/hebbkit/internal/datatest"
	"hebbkit.local/hebbkit/internal/gemm"
)

// blobs is simulated data: noisy copies of one sparse pattern for each class.
// Its attributes are the bits of the class.
func blobs(width, classes, perClass int) *features.Set {
	rng := rand.New(rand.NewPCG(1, 2))
	set := &features.Set{Width: width, Attributes: []string{"bit 0", "bit 1"}}
	patterns := make([]float32, classes*width)
	for i := range patterns {
		patterns[i] = float32(rng.IntN(3) / 2)
	}
	for class := range classes {
		set.Classes = append(set.Classes, fmt.Sprint(class))
	}
	for _, part := range []*features.Examples{&set.Train, &set.Test} {
		part.Answers = make([][]bool, 2)
		for i := range classes * perClass {
			class := i % classes
			for _, v := range patterns[class*width:][:width] {
				part.Values = append(part.Values, v+0.3*float32(rng.NormFloat64()))
			}
			part.Labels = append(part.Labels, class)
			part.Answers[0], part.Answers[1] = append(part.Answers[0],
				class&1 > 0), append(part.Answers[1], class&2 > 0)
		}
	}
	return set
}

func mnist(t *testing.T) *features.Set {
	t.Helper()
	if testing.Short() {
		t.Skip("takes seconds")
	}
	datatest.Use(t)
	source, err := features.MNIST(t.Context())
	if errors.Is(err, features.ErrNoMNIST) {
		t.Skip(err)
	} else if err != nil {
		t.Fatal(err)
	}
	set, err := source.Read()
	if err != nil {
		t.Fatal(err)
	}
	return set
}

func mustTrain(t *testing.T, set *features.Set, c Config) *Run {
	t.Helper()
	run, err := Train(t.Context(), set, c, nil)
	if err != nil {
		t.Fatal(err)
	}
	return run
}

func mustTrainer(t testing.TB, set *features.Set, c Config) *trainer {
	t.Helper()
	tr, err := newTrainer(set, &c)
	if err != nil {
		t.Fatal(err)
	}
	return tr
}

func fill(m gemm.Matrix, rng *rand.Rand) gemm.Matrix {
	for i := range m.Rows {
		for j := range m.Cols {
			m.Row(i)[j] = float32(rng.NormFloat64())
		}
	}
	return m
}

func dense(m gemm.Matrix) *mat.Dense {
	d := mat.NewDense(m.Rows, m.Cols, nil)
	d.Apply(func(i, j int, _ float64) float64 { return float64(m.Row(i)[j]) }, d)
	return d
}

// The rest is float64 algebra to check the engine against.

func identity(n int) *mat.Dense {
	d := mat.NewDense(n, n, nil)
	for i := range n {
		d.Set(i, i, 1)
	}
	return d
}

func product(factors ...mat.Matrix) *mat.Dense {
	var d mat.Dense
	d.Product(factors...)
	return &d
}

func times(f float64, a mat.Matrix) *mat.Dense {
	var d mat.Dense
	d.Scale(f, a)
	return &d
}

// plus is a + f·b.
func plus(a mat.Matrix, f float64, b mat.Matrix) *mat.Dense {
	d := times(f, b)
	d.Add(d, a)
	return d
}

func inverse(t *testing.T, a mat.Matrix) *mat.Dense {
	t.Helper()
	var d mat.Dense
	if err := d.Inverse(a); err != nil {
		t.Fatal(err)
	}
	return &d
}

func wantClose(t *testing.T, what string, got, want mat.Matrix, tolerance float64) {
	t.Helper()
	gap := plus(got, -1, want)
	if worst := math.Max(mat.Max(gap), -mat.Min(gap)); !(worst <= tolerance) {
		t.Errorf("%s is out by %g, more than %g", what, worst, tolerance)
	}
}
