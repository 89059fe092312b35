package mixed

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
)

type logistic struct {
	*system
	response   []float64
	predictors [][]float64
	// modes are the likeliest effects at the latest parameters.
	modes []float64
	// These have a value for each row. offsets is the fixed part of the log odds, and random is the rest.
	offsets, random, residuals, variances, scratch []float64
}

// Logistic fits the log odds of a response of 0 or 1, by Laplace's approximation to the likelihood.
// The fixed predictors should be orthogonal, with a mean square of 1, and the search for their weights begins at start.
func Logistic(response []float64, fixed [][]float64, start []float64, given []Grouping) (Fit, error) {
	m, groupings := newLogistic(response, fixed, given)
	x := slices.Concat(m.start(), start)
	inverse, err := deviance(m.deviance).minimise(x)
	if err != nil {
		return Fit{}, err
	}
	f := Fit{Deviance: m.deviance(x, make([]float64, len(x))), Restricted: math.NaN(), Residual: 1}
	first := len(x) - len(fixed)
	f.Fixed, f.Covariance = x[first:], mat.NewSymDense(len(fixed), nil)
	f.Covariance.ScaleSym(2, inverse.SliceSym(first, len(x)))
	f.takeEffects(groupings, m.modes)
	return f, nil
}

func newLogistic(response []float64, fixed [][]float64, given []Grouping) (*logistic, []*grouping) {
	s, groupings := newSystem(given, nil)
	m := &logistic{system: s, response: response, predictors: fixed, modes: make([]float64, s.effects)}
	for _, byRow := range []*[]float64{&m.offsets, &m.random, &m.residuals, &m.variances, &m.scratch} {
		*byRow = make([]float64, len(response))
	}
	return m, groupings
}

// deviance takes the entries of Λ, and then the fixed weights. It is the deviance of the responses at
// the modes, plus the modes' penalty, plus log|P|.
func (m *logistic) deviance(x, gradient []float64) float64 {
	clear(m.offsets)
	for j, weight := range m.set(x) {
		floats.AddScaled(m.offsets, weight, m.predictors[j])
	}
	penalised, found := m.findModes()
	if !found {
		clear(m.modes)
		return math.Inf(1)
	}

	// log|P| also depends on the parameters through the variances of the rows. tilt is its derivative
	// with respect to a row's log odds, less what the modes' own answer to that change takes back.
	c, tilt := m.differentiate(0), m.scratch
	for row := range tilt {
		probability := m.response[row] - m.residuals[row]
		tilt[row] = m.leverage(&c, row) * m.variances[row] * (1 - 2*probability)
	}
	for row, answer := range m.predict(m.random, m.solve(m.gather(tilt))) {
		tilt[row] -= m.variances[row] * answer
	}
	pull := m.gather(m.residuals)
	m.addSlopes(-1, pull, pull)
	m.addSlopes(1, m.gather(tilt), pull)
	floats.AddScaled(tilt, -2, m.residuals)
	fixed := m.report(gradient)
	for j, predictor := range m.predictors {
		fixed[j] = floats.Dot(tilt, predictor)
	}
	return penalised + m.logFirst + m.factor.logDeterminant(m.rest)
}

// findModes takes Newton's steps from the last modes, and leaves the system factorised at the new ones.
// It returns the deviance of the responses there, plus the penalty.
//
// The penalty on effects b is bᵀΣ⁻¹b. Since Σ may be singular, Σ⁻¹b is kept beside b, as pull.
func (m *logistic) findModes() (penalised float64, found bool) {
	const mostSteps, arrived, near = 100, 1e-18, 1e-6
	var pull []float64
	lastGain := math.Inf(1)
	m.respond(m.modes)
	penalised = math.Inf(1) // the last modes' penalty under this Σ is not known
	for range mostSteps {
		m.weigh(m.variances)
		if !m.factorise() {
			break
		}
		target, targetPull, gain := m.newton(pull)
		// Near the modes a gain that stops falling is rounding error.
		if gain < arrived || gain < near*near && gain > lastGain/2 {
			return penalised, true
		}
		lastGain = gain
		for halvings := 0; ; halvings++ {
			value := m.respond(target) + floats.Dot(target, targetPull)
			if value <= penalised || gain < near || pull == nil || halvings == mostSteps {
				m.modes, pull, penalised = target, targetPull, value
				break
			}
			halve(target, m.modes)
			halve(targetPull, pull)
		}
	}
	return 0, false
}

// newton returns where Newton's step leads, and what it expects to gain. That is infinite if the pull is not known.
func (m *logistic) newton(pull []float64) (target, targetPull []float64, gain float64) {
	for row, random := range m.random {
		m.scratch[row] = m.residuals[row] + m.variances[row]*random
	}
	target = m.solve(m.gather(m.scratch))
	for row, next := range m.predict(m.scratch, target) {
		change := next - m.random[row]
		gain += m.variances[row] * change * change
		m.scratch[row] = m.residuals[row] - m.variances[row]*change
	}
	targetPull = m.gather(m.scratch)
	if pull == nil {
		return target, targetPull, math.Inf(1)
	}
	for i := range pull {
		gain += (target[i] - m.modes[i]) * (targetPull[i] - pull[i])
	}
	return target, targetPull, gain
}

// halve moves a point half of the way to another.
func halve(point, towards []float64) {
	floats.Add(point, towards)
	floats.Scale(0.5, point)
}

// respond fills in each row's residual and variance under some effects, and returns the deviance of the responses.
func (m *logistic) respond(effects []float64) float64 {
	// A logarithm is slow, so it is taken of a product of many terms. Each is from 1 to 2.
	const terms = 512
	sum, product := 0.0, 1.0
	for row, random := range m.predict(m.random, effects) {
		odds := m.offsets[row] + random
		e := math.Exp(-math.Abs(odds))
		rarer := e / (1 + e)                       // the probability of the less likely response
		likelier := 0.5 + math.Copysign(0.5, odds) // 1 or 0, without a branch to mispredict
		m.residuals[row] = m.response[row] - likelier + math.Copysign(rarer, odds)
		m.variances[row] = rarer * (1 - rarer)
		sum += (likelier - m.response[row]) * odds
		product *= 1 + e
		if row%terms == terms-1 {
			sum, product = sum+math.Log(product), 1
		}
	}
	return 2 * (sum + math.Log(product))
}
