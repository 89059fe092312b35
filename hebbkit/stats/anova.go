package stats

import (
	"errors"
	"math"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/mathext"
)

// An Effect is one F-test of an analysis of variance.
type Effect struct {
	F, DF, DFError float64 // the degrees of freedom are not corrected
	Epsilon        float64 // Greenhouse and Geisser's, by which P and the interval multiply them
	P, Uncorrected float64
	Eta2           float64 // partial η²
	Low, High      float64 // its 95% interval, from the noncentral F
}

// ANOVA tests each term against the model with all the others, which is type III
// if their columns are contrasts that sum to zero. Rows are learners. The responses
// are their means, or else orthonormal contrasts among their repeated measures.
func ANOVA(responses [][]float64, terms [][][]float64) ([]Effect, error) {
	var columns [][]float64
	for _, term := range terms {
		columns = append(columns, term...)
	}
	b, n, p := newBasis(columns), len(responses[0]), len(responses)
	if n <= len(b.q) {
		return nil, errors.New("there are too few learners for so many cells")
	}
	if len(b.partners) > 0 {
		return nil, errors.New("some combination of the levels has no learner")
	}
	weights, residuals := make([][]float64, p), make([][]float64, p)
	var noise, noiseSquared, size float64 // the traces of the errors' matrix of products, and of its square
	for i, y := range responses {
		weights[i], residuals[i] = b.project(y)
		own := floats.Dot(residuals[i], residuals[i])
		noise, noiseSquared, size = noise+own, noiseSquared+own*own, size+floats.Dot(y, y)
		for _, other := range residuals[:i] {
			noiseSquared += 2 * math.Pow(floats.Dot(residuals[i], other), 2)
		}
	}
	if noise <= 1e-24*size {
		noise = math.NaN()
	}
	var effects []Effect
	from := 0
	for _, term := range terms {
		// A term's sum of squares is the fit's along the rows of R⁻¹ that give its coefficients.
		var rows [][]float64
		for place := from; place < from+len(term); place++ {
			rows = append(rows, mat.Row(nil, place, b.inverse))
		}
		own, squares := newBasis(rows), 0.0
		for _, w := range weights {
			along, _ := own.project(w)
			squares += floats.Dot(along, along)
		}
		from += len(term)
		e := Effect{
			DF:      float64(len(term) * p),
			DFError: float64((n - len(columns)) * p),
			Epsilon: min(1, noise*noise/(float64(p)*noiseSquared)),
		}
		effects = append(effects, e.conclude(squares, noise, float64(n*p)))
	}
	return effects, nil
}

func (e Effect) conclude(squares, noise, observations float64) Effect {
	e.F, e.Eta2 = squares/e.DF/(noise/e.DFError), squares/(squares+noise)
	if math.IsNaN(e.F) {
		e.P, e.Uncorrected, e.Low, e.High = e.F, e.F, e.F, e.F
		return e
	}
	a, b, rest := e.DF/2, e.DFError/2, noise/(squares+noise)
	e.Uncorrected, e.P = mathext.RegIncBeta(b, a, rest), mathext.RegIncBeta(e.Epsilon*b, e.Epsilon*a, rest)
	// bound is the η² under which so small an F has a given probability.
	bound := func(probability float64) float64 {
		low, high := 0.0, 1.0
		for range 40 {
			middle := (low + high) / 2
			if noncentralBeta(e.Epsilon*a, e.Epsilon*b,
				e.Epsilon*observations*middle/(1-middle), e.Eta2) > probability {
				low = middle
			} else {
				high = middle
			}
		}
		return low
	}
	e.Low, e.High = bound(0.975), bound(0.025)
	return e
}

// noncentralBeta is that distribution's CDF, a Poisson mixture of central ones.
// The terms change smoothly, so of a wide mixture every few will do.
func noncentralBeta(a, b, lambda, x float64) float64 {
	mean := lambda / 2
	if mean > 1e8 { // the mixture is then as good as a point
		return mathext.RegIncBeta(a+mean, b, x)
	}
	var sum, total float64
	spread := math.Sqrt(mean)
	for j := max(0, math.Floor(mean-9*spread)); j < mean+9*spread+20; j += max(1, math.Floor(spread/4)) {
		logFactorial, _ := math.Lgamma(j + 1)
		weight := math.Exp(j*math.Log(mean) - mean - logFactorial)
		sum, total = sum+weight*mathext.RegIncBeta(a+j, b, x), total+weight
	}
	return sum / total
}
