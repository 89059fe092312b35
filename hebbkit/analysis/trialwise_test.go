package analysis_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"hebbkit.local/hebbkit/analysis"
)

func TestFitCurveRecoversExactProportions(t *testing.T) {
	want := analysis.Curve{Readout: analysis.Readout{Temperature: 0.4, Lapse: 0.08, Bias: -0.3}, Intrusion: 0.2}
	var bins []analysis.Bin
	for i := range 25 {
		x, y := float64(i/5-2), float64(i%5-2)
		p := 0.08 + 0.84/(1+math.Exp(0.3-(x+0.2*y)/0.4))
		bins = append(bins, analysis.Bin{
			Logit:      100 * x,
			Irrelevant: 100 * y,
			Accepted:   100 * p,
			Rejected:   100 * (1 - p),
		})
	}
	got, _ := analysis.FitCurve(bins, analysis.Curve{})
	if math.Abs(got.Temperature-want.Temperature)+math.Abs(got.Lapse-want.Lapse)+
		math.Abs(got.Bias-want.Bias)+math.Abs(got.Intrusion-want.Intrusion) > 1e-3 {
		t.Errorf("got %+v, want %+v", got, want)
	}
}

func TestCeilingIsTheBestMonotoneFit(t *testing.T) {
	var choices []analysis.Choice
	for i, c := range "0100110" + "1" + "1101" {
		choices = append(choices, analysis.Choice{Accept: c == '1', Missed: i == 7, Test: i > 7})
	}
	want := []float64{0, 1.0 / 3, 1.0 / 3, 1.0 / 3, 2.0 / 3, 2.0 / 3, 2.0 / 3, 0, 0.75, 0.75, 0.75, 0.75}
	if got := analysis.Ceiling(choices, 25); !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestDecodeFindsASignalAndNoneInNoise(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	var signal, noise [][]float64
	var values []float64
	var folds []int
	for row := range 200 {
		units := make([]float64, 300)
		for j := range units {
			units[j] = random.NormFloat64()
		}
		v := float64(row % 4)
		signal = append(signal, []float64{3 * v, 7})
		noise = append(noise, units)
		values = append(values, v)
		folds = append(folds, row%5)
	}
	// With one input, the penalty shrinks the slope by 1/1.01.
	r2, accuracy := analysis.Decode(signal, values, false, folds)
	if math.Abs(r2-(1-1.0/(101*101))) > 1e-9 || math.Abs(accuracy-1) > 1e-9 {
		t.Errorf("a plain signal: r² %g, accuracy %g", r2, accuracy)
	}
	// More units than rows would fit anything that was not held out.
	if r2, accuracy := analysis.Decode(noise, values, true, folds); r2 > 0 || math.Abs(accuracy-0.25) > 0.1 {
		t.Errorf("noise: r² %g, accuracy %g", r2, accuracy)
	}
}
