package analysis_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"hebbkit.local/hebbkit/task"
)

var nan = math.NaN()

// near fails unless got is within tolerance of want, or both are NaN.
func near(t *testing.T, name string, got, want, tolerance float64) {
	t.Helper()
	if math.IsNaN(got) != math.IsNaN(want) || math.Abs(got-want) > tolerance {
		t.Errorf("%s = %.12g, want %.12g ± %g", name, got, want, tolerance)
	}
}

func seeded() *rand.Rand { return rand.New(rand.NewPCG(1, 2)) }

func sigmoid(z float64) float64 { return 1 / (1 + math.Exp(-z)) }

// each returns f of every condition.
func each[T any](tasks task.Design, f func(i int, c task.Condition, x, y float64) T) []T {
	values := make([]T, tasks.Conditions())
	for i := range values {
		c := tasks.At(i)
		values[i] = f(i, c, float64(c.X), float64(c.Y))
	}
	return values
}

// irregularLogits and irregularLayer are the inputs behind the values taken from SciPy.
func irregularLogits() []float64 {
	return each(task.Cardinal(), func(i int, c task.Condition, x, y float64) float64 {
		return task.Cardinal().Rewards()[task.Cardinal().Index(c)] + (x+y)/2 + math.Sin(float64(i*i))
	})
}

func irregularLayer(units int) [][]float64 {
	return each(task.Cardinal(), func(i int, c task.Condition, x, y float64) []float64 {
		row := make([]float64, units)
		for unit := range row {
			j := float64(unit + 1)
			cue := float64(2*c.Task-3) * 2 * math.Sin(5*j)
			row[unit] = max(0, x*math.Sin(j*j)/2+y*math.Cos(3*j*j)/2+cue+0.3*math.Sin(float64((i+1)*(i+1))*j))
		}
		return row
	})
}
