package odds

import (
	"math"
	"math/rand/v2"
	"testing"
)

func TestExpIsTheStandardOneWithinRounding(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, reach := range []float64{1e-9, 0.01, 1, 40, 700} {
		for range 20_000 {
			x := reach * (2*random.Float64() - 1)
			if got, want := Exp(x), math.Exp(x); !(math.Abs(got-want) <= 7e-16*want) {
				t.Fatalf("Exp(%v) is %v, want %v", x, got, want)
			}
		}
	}
	for _, x := range []float64{0, 700, -700, 710, -740, -1e300, math.Inf(1), math.Inf(-1)} {
		if got, want := Exp(x), math.Exp(x); got != want {
			t.Errorf("Exp(%v) is %v, want %v", x, got, want)
		}
	}
	if got := Exp(math.NaN()); !math.IsNaN(got) {
		t.Errorf("Exp(NaN) is %v", got)
	}
}

func TestExpToIsExpOfEach(t *testing.T) {
	values := []float64{-800, -3.2, 0, 1e-9, 699, 705, 800}
	got := make([]float64, len(values))
	ExpTo(got, values)
	for i, x := range values {
		if got[i] != Exp(x) {
			t.Errorf("e to %v is %v, want %v", x, got[i], Exp(x))
		}
	}
}

func TestLogisticUndoesLogit(t *testing.T) {
	for _, p := range []float64{0, 1e-200, 0.01, 0.5, 0.75, 1} {
		if got := Logistic(Logit(p)); !(math.Abs(got-p) <= 1e-13*p) {
			t.Errorf("%v came back as %v", p, got)
		}
	}
}
