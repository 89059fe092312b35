package stats

import (
	"math"
	"slices"
	"strings"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/stat"

	"hebbkit.local/hebbkit/internal/work"
)

// A Model is a response and its predictors, all finite and of one length.
type Model struct {
	Response   []float64
	Names      []string
	Predictors [][]float64
	// Clusters numbers from 0 the learner behind each row, or is nil if the rows are independent.
	Clusters []int
}

// A Fit has a coefficient for each predictor.
type Fit struct {
	Coefficients []Coefficient
	DF           float64 // of the t distribution; infinite for the normal
	R2           float64 // the share of the variance explained, or McFadden's of the log-likelihood

	inference *inference
}

// A Coefficient has a two-sided p and a 95% interval. If it or they are undefined, the Note says why.
type Coefficient struct {
	Estimate, SE, Low, High, T, P float64
	Note                          string
}

// Linear fits the model by least squares. With clusters the standard errors are
// the sandwich estimate, times G/(G − 1) · (n − 1)/(n − k), and t has G − 1 degrees of freedom.
func (m Model) Linear() Fit {
	b, fit := m.start()
	if len(b.q) == 0 {
		return fit
	}
	weights, residuals := b.project(m.Response)
	squares, total := floats.Dot(residuals, residuals), floats.Dot(m.Response, m.Response)
	exact := squares <= 1e-24*total
	if _, rest := b.project(slices.Repeat([]float64{1}, len(residuals))); norm(rest) < 1e-6 { // there is an intercept
		total = stat.PopVariance(m.Response, nil) * float64(len(residuals))
	}
	fit.R2, fit.DF = 1-squares/total, float64(len(residuals)-len(b.q))
	m.infer(&fit, b, weights, residuals, b.inverse, squares/fit.DF)
	if exact {
		for _, j := range b.kept {
			fit.Coefficients[j] = undefined(fit.Coefficients[j].Estimate,
				"the terms explain every row exactly, so there is no error to measure")
		}
	}
	return fit
}

// Logistic fits the log odds of a response of 0 or 1 by maximum likelihood, with
// standard errors as in [Model.Linear]. Terms that separate the two responses have no finite estimate.
func (m Model) Logistic() Fit {
	const mostSteps = 30 // each adds about 1 to a separated row's log odds, and more would be lost in rounding
	b, fit := m.start()
	n, k := len(m.Response), len(b.q)
	if k == 0 {
		return fit
	}
	weights, odds, residuals := make([]float64, k), make([]float64, n), make([]float64, n)
	step := mat.NewVecDense(k, nil)
	information := mat.Cholesky{}
	converged := false
	for steps := 0; steps < mostSteps && !converged; steps++ {
		gradient, curvature := m.slopes(b, weights, odds, residuals)
		var next mat.Cholesky
		if !next.Factorize(curvature) {
			break
		}
		information = next
		_ = information.SolveVecTo(step, gradient) // separation makes it ill-conditioned, and is dealt with below
		floats.Add(weights, step.RawVector().Data)
		// This tests the root mean square change in the log odds.
		converged = norm(step.RawVector().Data) < 1e-9*math.Sqrt(float64(n))
	}
	var covariance mat.SymDense
	var influence mat.Dense
	_ = information.InverseTo(&covariance) // as above
	influence.Mul(b.inverse, &covariance)
	share := Mean(m.Response)
	fit.DF = math.Inf(1)
	fit.R2 = 1 - logLikelihood(m.Response, odds)/(-float64(n)*stat.Entropy([]float64{share, 1 - share}))
	m.infer(&fit, b, weights, residuals, &influence, 1)
	if !converged {
		m.nameSeparation(&fit, b, step.RawVector().Data)
	}
	return fit
}

// inParts shares rows among the cores. The parts are fixed, so that sums do not depend on how many there are.
func inParts[T any](n int, do func(from, to int) T) []T {
	const size = 8192
	results, _ := work.Parallel((n+size-1)/size, func(i int) (T, error) { return do(i*size, min(n, (i+1)*size)), nil })
	return results
}

// slopes fills in the log odds and residuals under some weights, and returns the
// log-likelihood's gradient and its negative Hessian.
func (m Model) slopes(b *basis, weights, odds, residuals []float64) (*mat.VecDense, *mat.SymDense) {
	const block = 512 // rows, which stay in the cache
	k := len(b.q)
	total := make([]float64, k+k*k)
	for _, part := range inParts(len(odds), func(from, end int) []float64 {
		sums := make([]float64, k+k*k)
		var variances, weighted [block]float64
		for ; from < end; from += block {
			to := min(from+block, end)
			clear(odds[from:to])
			for i, q := range b.q {
				floats.AddScaled(odds[from:to], weights[i], q[from:to])
			}
			for i, z := range odds[from:to] {
				e := math.Exp(-math.Abs(z))
				rarer := e / (1 + e)                    // the probability of the less likely response
				likelier := 0.5 + math.Copysign(0.5, z) // 1 or 0, without a branch to mispredict
				residuals[from+i] = m.Response[from+i] - likelier + math.Copysign(rarer, z)
				variances[i] = rarer * (1 - rarer)
			}
			for i, q := range b.q {
				sums[i] += floats.Dot(q[from:to], residuals[from:to])
				floats.MulTo(weighted[:to-from], q[from:to], variances[:to-from])
				for j := i; j < k; j++ {
					sums[k+i*k+j] += floats.Dot(weighted[:to-from], b.q[j][from:to])
				}
			}
		}
		return sums
	}) {
		floats.Add(total, part)
	}
	return mat.NewVecDense(k, total[:k]), mat.NewSymDense(k, total[k:])
}

func logLikelihood(response, odds []float64) float64 {
	return floats.Sum(inParts(len(odds), func(from, to int) (sum float64) {
		for i, z := range odds[from:to] {
			sum += response[from+i]*z - max(z, 0) - math.Log(1+math.Exp(-math.Abs(z)))
		}
		return sum
	}))
}

// nameSeparation blames the terms that were still growing in the last step.
func (m Model) nameSeparation(fit *Fit, b *basis, step []float64) {
	var growing []int
	for place, j := range b.kept {
		if math.Abs(b.coefficient(place, step))*floats.Norm(m.Predictors[j], math.Inf(1)) > 1e-3 {
			growing = append(growing, j)
		}
	}
	for _, j := range growing {
		fit.Coefficients[j] = undefined(math.NaN(),
			"separation: "+m.list(growing)+" can predict some responses perfectly, so there is no finite estimate")
	}
}

func (m Model) list(terms []int) string {
	var names []string
	for _, j := range terms {
		names = append(names, m.Names[j])
	}
	return strings.Join(names, ", ")
}

func undefined(estimate float64, why string) Coefficient {
	nan := math.NaN()
	return Coefficient{estimate, nan, nan, nan, nan, nan, why}
}

// start names the predictors that the earlier ones explain.
func (m Model) start() (*basis, Fit) {
	b := newBasis(m.Predictors)
	fit := Fit{Coefficients: make([]Coefficient, len(m.Predictors)), DF: math.NaN(), R2: math.NaN()}
	for j, partners := range b.partners {
		fit.Coefficients[j] = undefined(math.NaN(), "collinear with "+m.list(partners)+", and so left out")
		if len(partners) == 0 {
			fit.Coefficients[j].Note = "no row has any of it"
		}
	}
	return b, fit
}

// An inference gives any combination of a fit's coefficients its standard error.
type inference struct {
	*basis
	weights []float64
	// influence turns a change in the gradient into one in the coefficients.
	influence *mat.Dense
	// variance is that of an independent row's error.
	variance float64
	// scores has each cluster's share of the gradient, and inflation corrects their sandwich for its size.
	scores    *mat.Dense
	inflation float64
}

func (m Model) infer(fit *Fit, b *basis, weights, residuals []float64, influence *mat.Dense, variance float64) {
	fit.inference = &inference{basis: b, weights: weights, influence: influence, variance: variance}
	if m.Clusters != nil {
		scores := mat.NewDense(len(b.q), slices.Max(m.Clusters)+1, nil)
		for i, q := range b.q {
			sums := scores.RawRowView(i)
			for row, cluster := range m.Clusters {
				sums[cluster] += q[row] * residuals[row]
			}
		}
		n := float64(len(residuals))
		k := float64(len(b.q))
		g := float64(scores.RawMatrix().Cols)
		fit.DF, fit.inference.scores, fit.inference.inflation = g-1, scores, g/(g-1)*(n-1)/(n-k)
	}
	for _, j := range b.kept {
		only := make([]float64, len(m.Predictors))
		only[j] = 1
		fit.Coefficients[j] = fit.Combination(only)
	}
}

// Combination estimates the sum of the coefficients, each times its multiplier.
func (f Fit) Combination(multipliers []float64) Coefficient {
	in := f.inference
	for j, multiplier := range multipliers {
		if multiplier != 0 && (in == nil || in.partners[j] != nil) {
			return undefined(math.NaN(), f.Coefficients[j].Note)
		}
	}
	direction, influence := make([]float64, len(in.q)), make([]float64, len(in.q))
	for place, j := range in.kept {
		if multipliers[j] != 0 {
			floats.AddScaled(direction, multipliers[j], in.inverse.RawRowView(place))
			floats.AddScaled(influence, multipliers[j], in.influence.RawRowView(place))
		}
	}
	estimate := floats.Dot(direction, in.weights)
	se := math.Sqrt(in.variance * floats.Dot(direction, influence))
	if in.scores != nil {
		independent := se
		var byCluster mat.VecDense
		byCluster.MulVec(in.scores.T(), mat.NewVecDense(len(influence), influence))
		se = norm(byCluster.RawVector().Data) * math.Sqrt(in.inflation)
		if se < 1e-6*independent {
			return undefined(estimate, "too few learners, or none that differ, to give a standard error")
		}
	}
	margin := CriticalT(f.DF) * se
	return Coefficient{
		estimate, se, estimate - margin, estimate + margin, estimate / se, twoSided(estimate/se, f.DF), "",
	}
}
