package stats

import (
	"math"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
)

// standardErrors give any weighted sum of a fit's weights its standard error and degrees of freedom.
// If there is none, they say why.
type standardErrors interface {
	of(direction []float64) (se, df float64, why string)
}

// independent are the standard errors of rows that are.
type independent struct {
	// The covariance of the weights is variance · whitener · whitenerᵀ. A nil whitener is the identity.
	whitener     *mat.TriDense
	variance, df float64
}

func (e independent) whiten(direction []float64) []float64 {
	if e.whitener == nil {
		return direction
	}
	white := make([]float64, len(direction))
	mat.NewVecDense(len(white), white).MulVec(e.whitener.T(), mat.NewVecDense(len(direction), direction))
	return white
}

func (e independent) of(direction []float64) (se, df float64, why string) {
	return math.Sqrt(e.variance) * norm(e.whiten(direction)), e.df, ""
}

// conclude fills in the coefficients of the predictors that were kept.
func (f *Fit) conclude(weights []float64, errors standardErrors) {
	f.weights, f.errors = weights, errors
	for place, j := range f.basis.kept {
		f.Coefficients[j] = f.along(f.basis.inverse.RawRowView(place))
	}
}

// Combination estimates the sum of the coefficients, each times its multiplier. It is undefined
// if it would change with the choice of which collinear predictors to leave out.
func (f Fit) Combination(multipliers []float64) Coefficient {
	for j, multiplier := range multipliers {
		if math.IsNaN(f.Coefficients[j].Estimate) && math.Abs(multiplier-f.basis.implied(j, multipliers)) > 1e-8 {
			return undefined(math.NaN(), f.Coefficients[j].Note)
		}
	}
	direction := make([]float64, len(f.weights))
	for place, j := range f.basis.kept {
		if multipliers[j] != 0 {
			floats.AddScaled(direction, multipliers[j], f.basis.inverse.RawRowView(place))
		}
	}
	return f.along(direction)
}

// along estimates a weighted sum of the weights.
func (f Fit) along(direction []float64) Coefficient {
	estimate := floats.Dot(direction, f.weights)
	se, df, why := f.errors.of(direction)
	if why != "" {
		return undefined(estimate, why)
	}
	margin, t := CriticalT(df)*se, estimate/se
	return Coefficient{estimate, se, estimate - margin, estimate + margin, t, twoSided(t, df), df, ""}
}
