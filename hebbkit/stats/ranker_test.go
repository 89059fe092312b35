package stats

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

func TestARankCountsTheSmallerValuesAndHalfTheEqualOnes(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for name, draw := range map[string]func() float64{
		"even":     random.Float64,
		"tied":     func() float64 { return float64(random.IntN(4)) },
		"constant": func() float64 { return 3 },
		"skewed":   func() float64 { return math.Exp(30 * random.NormFloat64()) },
		"vast":     func() float64 { return 1.7e308 * (2*random.Float64() - 1) },
		"tiny":     func() float64 { return 5e-324 * float64(random.IntN(9)) },
	} {
		for _, n := range []int{0, 1, 2, 7, 300} {
			values := make([]float64, n)
			for i := range values {
				values[i] = draw()
			}
			for i, got := range Ranks(values) {
				want := 0.5
				for _, other := range values {
					if other < values[i] {
						want++
					} else if other == values[i] {
						want += 0.5
					}
				}
				if got != want {
					t.Fatalf("%d %s values: %g has rank %g, want %g", n, name, values[i], got, want)
				}
			}
		}
	}
}

func TestAnInfiniteValueTiesOnlyWithItsLike(t *testing.T) {
	inf := math.Inf(1)
	if got := Ranks([]float64{3, -inf, inf, 1, inf, 2}); !slices.Equal(got, []float64{4, 1, 5.5, 2, 5.5, 3}) {
		t.Errorf("the ranks are %v", got)
	}
}
