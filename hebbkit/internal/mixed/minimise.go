package mixed

import (
	"errors"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/optimize"
)

// ErrNoMinimum is the error of a fit that did not converge.
var ErrNoMinimum = errors.New("the fit did not converge")

// A deviance is −2 times a log-likelihood. It fills in its gradient, and is infinite where it cannot be computed.
type deviance func(x, gradient []float64) float64

// descend moves x downhill by BFGS. Whether it arrived is for [deviance.minimise] to judge.
func (f deviance) descend(x []float64) {
	var at []float64
	var value float64
	gradient := make([]float64, len(x))
	evaluate := func(x []float64) float64 {
		if !slices.Equal(x, at) {
			at, value = slices.Clone(x), f(x, gradient)
		}
		return value
	}
	problem := optimize.Problem{Func: evaluate, Grad: func(to, x []float64) {
		evaluate(x)
		copy(to, gradient)
	}}
	settings := &optimize.Settings{
		GradientThreshold: 1e-3,
		FuncEvaluations:   500 + 50*len(x),
		Converger:         &optimize.FunctionConverge{Absolute: 1e-7, Iterations: 3},
	}
	// A line search that fails in rounding error is near enough, and leaves the best point so far.
	if found, _ := optimize.Minimize(problem, x, settings, &optimize.BFGS{}); found != nil && !math.IsInf(found.F, 0) {
		copy(x, found.X)
	}
}

// minimise moves x to a minimum, and returns the inverse of the Hessian there. It accepts a point
// only if no direction curves downwards, and if Newton's step from it would gain next to nothing.
func (f deviance) minimise(x []float64) (*mat.SymDense, error) {
	const attempts, negligible = 6, 1e-6
	gradient := make([]float64, len(x))
	f.descend(x)
	for range attempts {
		value := f(x, gradient)
		if math.IsInf(value, 0) || math.IsNaN(value+floats.Sum(gradient)) {
			break
		}
		inverse, downhill := f.curvature(x, gradient)
		if downhill != nil {
			floats.AddScaled(x, 0.1, downhill)
			f.descend(x)
			continue
		}
		step := mat.NewVecDense(len(x), nil)
		step.MulVec(inverse, mat.NewVecDense(len(x), gradient))
		gain := floats.Dot(step.RawVector().Data, gradient)
		next := floats.SubTo(make([]float64, len(x)), x, step.RawVector().Data)
		improves := f(next, gradient) <= value+negligible
		if improves {
			copy(x, next)
		}
		if gain < negligible {
			return inverse, nil
		}
		if !improves || gain > 1e-2 {
			f.descend(x)
		}
	}
	return nil, ErrNoMinimum
}

// nudged calls visit with each entry of x moved by a small step in turn.
func nudged(x []float64, visit func(i int, moved []float64, step float64)) {
	for i := range x {
		moved, step := slices.Clone(x), 1e-5*unit(x[i])
		moved[i] += step
		visit(i, moved, step)
	}
}

// unit is the scale on which an entry's changes are judged.
func unit(x float64) float64 { return max(1, math.Abs(x)) }

// curvature returns the inverse of the Hessian, or else a direction in which the deviance curves downwards.
// A flat direction, as a singular covariance has, is given a little curvature.
func (f deviance) curvature(x, gradient []float64) (inverse *mat.SymDense, downhill []float64) {
	const flat = 1e-3
	n := len(x)
	hessian := mat.NewSymDense(n, nil)
	moved := make([]float64, n)
	nudged(x, func(i int, at []float64, step float64) {
		f(at, moved)
		for j := range n {
			change := (moved[j] - gradient[j]) / step * unit(x[i]) * unit(x[j])
			if i != j {
				change = hessian.At(i, j) + change/2
			}
			hessian.SetSym(i, j, change)
		}
	})
	var eigen mat.EigenSym
	var axes mat.Dense
	if !eigen.Factorize(hessian, true) {
		return nil, slices.Repeat([]float64{1}, n)
	}
	eigen.VectorsTo(&axes)
	inverse = mat.NewSymDense(n, nil)
	for k, value := range eigen.Values(nil) {
		axis := mat.Col(nil, k, &axes)
		for i := range axis {
			axis[i] *= unit(x[i])
		}
		if value < -20*flat {
			return nil, axis
		}
		inverse.SymRankOne(inverse, 1/max(value, flat), mat.NewVecDense(n, axis))
	}
	return inverse, nil
}
