package analysis_test

import (
	"errors"
	"math"
	"testing"

	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/stat/distuv"

	"hebbkit.local/hebbkit/analysis"
	"hebbkit.local/hebbkit/task"
)

// uneven has six and three levels, neither evenly spaced nor centred.
var uneven = task.Design{X: []int{-4, -2, -1, 1, 2, 5}, Y: []int{-1, 1, 2}, Angles: []float64{0, 90, 30}}

func TestMeasuresServeAnotherDesign(t *testing.T) {
	truth := analysis.Psychophysical{Angles: []float64{10, 70, 35}, Lapse: 0.05, Slope: 1.5, Offset: 0.2}
	fit := analysis.FromProbabilities(uneven, truth.Predict(uneven)).Psychophysics()
	near(t, "lapse", fit.Lapse, truth.Lapse, 1e-5)
	near(t, "slope", fit.Slope, truth.Slope, 1e-5)
	near(t, "angle", fit.Angles[1], 70, 1e-4)

	ideal := analysis.FromProbabilities(uneven, analysis.Factorised(uneven))
	factorised, _ := ideal.Strategy()
	_, orthogonal, _ := analysis.RSA(uneven, analysis.OrthogonalRDM(uneven))
	for name, got := range map[string]float64{
		"accuracy":   ideal.Accuracy(),
		"factorised": factorised,
		"orthogonal": orthogonal,
	} {
		near(t, name, got, 1, 1e-9)
	}

	one := task.Design{X: uneven.X, Y: uneven.Y, Angles: []float64{0}}
	sd := math.Sqrt(51.0/6 - 1.0/36)
	relevant, _ := analysis.FromLogits(one,
		each(one, func(_ int, _ task.Condition, x, _ float64) float64 { return 2 * x / sd }), 1).Profiles()
	near(t, "sigmoid slope", relevant.Fit().Slope, 2, 1e-6)
}

func TestSelectivityInAnotherDesignAgreesWithLeastSquares(t *testing.T) {
	random, selective := seeded(), 0
	dx, dy := uneven.Direction(3)
	for range 300 {
		a, b := random.NormFloat64()/3, random.NormFloat64()/3
		var predictors, h []float64
		layer := each(uneven, func(_ int, c task.Condition, x, y float64) []float64 {
			if c.Task != 3 {
				return []float64{0}
			}
			predictors = append(predictors, 1, dx*x+dy*y, dx*y-dy*x)
			h = append(h, 9+a*(dx*x+dy*y)+b*(dx*y-dy*x)+random.NormFloat64())
			return h[len(h)-1:]
		})
		x, y := mat.NewDense(18, 3, predictors), mat.NewDense(18, 1, h)
		var slopes, residuals, inverse mat.Dense
		inverse.Mul(x.T(), x)
		if err := errors.Join(slopes.Solve(x, y), inverse.Inverse(&inverse)); err != nil {
			t.Fatal(err)
		}
		residuals.Mul(x, &slopes)
		residuals.Sub(y, &residuals)
		significant := func(j int) bool {
			return math.Abs(slopes.At(j, 0)) > distuv.StudentsT{Sigma: 1, Nu: 15}.Quantile(0.975)*
				residuals.Norm(2)*math.Sqrt(inverse.At(j, j)/15)
		}
		want := significant(1) && !significant(2)
		if want {
			selective++
		}
		if got := analysis.Selectivity(uneven, layer)[0]; (got == 3) != want {
			t.Fatalf("task %d, and by least squares %v", got, want)
		}
	}
	if selective < 50 || selective > 250 {
		t.Errorf("%d of 300 selective units do not exercise both outcomes", selective)
	}
}
