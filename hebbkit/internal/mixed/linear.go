package mixed

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
)

// A Fit is a model at its best parameters.
type Fit struct {
	// Fixed has the weight of each fixed predictor, and Covariance is that of those estimates.
	Fixed      []float64
	Covariance *mat.SymDense
	// Groupings are in the order in which they were given.
	Groupings []Effects
	// Residual is the standard deviation of a row of a linear model, and 1 in a logistic one.
	Residual float64
	// Deviance is −2 times the highest log-likelihood. Restricted is the same for REML, and NaN in a logistic model.
	Deviance, Restricted float64

	// These give a linear model's degrees of freedom: the rows less the fixed effects, the covariance
	// of the entries of Λ, and the derivative of Covariance with respect to each of those.
	residualDF  float64
	uncertainty *mat.SymDense
	derivatives []*mat.SymDense
}

// Effects are those of one [Grouping], with an entry for each predictor of its blocks in turn.
type Effects struct {
	// Root times its transpose is their covariance.
	Root *mat.Dense
	// ByLevel has the likeliest effects of each level, given the data.
	ByLevel [][]float64
}

// DF is Satterthwaite's degrees of freedom for a weighted sum of the fixed effects.
// It is infinite in a logistic model.
func (f Fit) DF(direction []float64) float64 {
	if f.uncertainty == nil {
		return math.Inf(1)
	}
	along := mat.NewVecDense(len(direction), direction)
	variance := mat.Inner(along, f.Covariance, along)
	slopes := mat.NewVecDense(len(f.derivatives), nil)
	for i, derivative := range f.derivatives {
		slopes.SetVec(i, mat.Inner(along, derivative, along)/variance)
	}
	return 1 / (1/f.residualDF + mat.Inner(slopes, f.uncertainty, slopes))
}

func (f *Fit) takeEffects(groupings []*grouping, effects []float64) {
	for _, g := range groupings {
		own := Effects{Root: mat.NewDense(g.size, g.size, slices.Clone(g.lambda.values))}
		own.Root.Scale(f.Residual, own.Root)
		for level := range g.levels {
			own.ByLevel = append(own.ByLevel, g.of(effects, level))
		}
		f.Groupings = append(f.Groupings, own)
	}
}

type linear struct {
	*system
	response, gathered []float64
	// These are at the latest Λ. squares has the residuals', and the penalty on the effects.
	residuals, estimates []float64
	squares              float64
}

// Linear fits by restricted maximum likelihood, REML. It then fits again by maximum likelihood, for the Deviance alone.
// The fixed predictors should be orthogonal, with a mean square of 1.
func Linear(response []float64, fixed [][]float64, given []Grouping) (Fit, error) {
	s, groupings := newSystem(given, fixed)
	s.weigh(slices.Repeat([]float64{1}, len(response)))
	m := &linear{system: s, response: response, gathered: s.gather(response), residuals: make([]float64, len(response))}
	theta := s.start()
	gradient := make([]float64, len(theta))
	restricted := m.deviance(true)
	uncertainty, err := restricted.minimise(theta)
	if err != nil {
		return Fit{}, err
	}
	f := Fit{Restricted: restricted(theta, gradient), residualDF: m.free(true), uncertainty: uncertainty}
	f.Fixed, f.Covariance = m.estimates[s.effects-s.fixed:], m.covariance()
	f.Residual = math.Sqrt(m.squares / f.residualDF)
	f.takeEffects(groupings, m.estimates)
	nudged(theta, func(_ int, moved []float64, step float64) {
		m.solveAt(moved)
		derivative := m.covariance()
		values := derivative.RawSymmetric().Data
		floats.Sub(values, f.Covariance.RawSymmetric().Data)
		floats.Scale(1/step, values)
		f.derivatives = append(f.derivatives, derivative)
	})
	unrestricted := m.deviance(false)
	_, err = unrestricted.minimise(theta)
	f.Deviance = unrestricted(theta, gradient)
	return f, err
}

// free counts the rows, less the fixed effects if the likelihood is restricted.
func (m *linear) free(restricted bool) float64 {
	if restricted {
		return float64(len(m.response) - m.fixed)
	}
	return float64(len(m.response))
}

// solveAt finds the effects under some entries of Λ. It returns Zᵀ times the residuals, or nil if it cannot.
func (m *linear) solveAt(theta []float64) []float64 {
	m.set(theta)
	if !m.factorise() {
		return nil
	}
	m.estimates = m.solve(m.gathered)
	floats.SubTo(m.residuals, m.response, m.predict(m.residuals, m.estimates))
	pull := m.gather(m.residuals)
	m.squares = floats.Dot(m.residuals, m.residuals) + floats.Dot(pull, m.estimates)
	return pull
}

// deviance is a function of Λ alone, since the best fixed effects and residual variance follow from that.
func (m *linear) deviance(restricted bool) deviance {
	free := m.free(restricted)
	without := m.fixed - (len(m.response) - int(free))
	return func(theta, gradient []float64) float64 {
		pull := m.solveAt(theta)
		if pull == nil || !(m.squares > 0) {
			return math.Inf(1)
		}
		m.differentiate(without)
		m.addSlopes(-free/m.squares, pull, pull)
		m.report(gradient)
		return m.logFirst + m.factor.logDeterminant(m.rest-without) + free*(1+math.Log(2*math.Pi*m.squares/free))
	}
}

// covariance is that of the fixed effects, which the last corner of the factor gives.
func (m *linear) covariance() *mat.SymDense {
	corner, first := newMatrix(m.fixed, m.fixed), m.rest-m.fixed
	for i := range m.fixed {
		copy(corner.row(i), m.factor.row(first + i)[first:])
	}
	corner.invert()
	floats.Scale(m.squares/m.free(true), corner.values)
	return mat.NewSymDense(m.fixed, corner.values)
}
