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
	R2           float64 // the share of the variance explained, or McFadden's of the log-likelihood

	// LogLikelihood is at its maximum, and Parameters counts what was chosen to reach it.
	LogLikelihood float64
	Parameters    int

	basis   *basis
	weights []float64 // of the basis
	errors  standardErrors
}

// A Coefficient has a two-sided p and a 95% interval. If it or they are undefined, the Note says why.
type Coefficient struct {
	Estimate, SE, Low, High, T, P float64
	DF                            float64 // of the t distribution; infinite for the normal
	Note                          string
}

// Linear fits the model by least squares. With clusters the standard errors are the bias-reduced sandwich,
// CR2, and each coefficient has Satterthwaite's degrees of freedom.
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
	n := float64(len(residuals))
	fit.R2 = 1 - squares/total
	fit.LogLikelihood = -n / 2 * (1 + math.Log(2*math.Pi*squares/n))
	fit.Parameters = len(b.q) + 1
	df := n - float64(len(b.q))
	fit.conclude(weights, m.errors(b, independent{variance: squares / df, df: df}, residuals, nil))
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
	var upper, whitener mat.TriDense
	information.UTo(&upper)
	_ = whitener.InverseTri(&upper) // as above
	share := Mean(m.Response)
	fit.LogLikelihood, fit.Parameters = logLikelihood(m.Response, odds), k
	fit.R2 = 1 - fit.LogLikelihood/(-float64(n)*stat.Entropy([]float64{share, 1 - share}))
	variances := func(row int) float64 { return math.Abs(residuals[row]) * (1 - math.Abs(residuals[row])) }
	plain := independent{whitener: &whitener, variance: 1, df: math.Inf(1)}
	fit.conclude(weights, m.errors(b, plain, residuals, variances))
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
	return Coefficient{estimate, nan, nan, nan, nan, nan, nan, why}
}

// start names the predictors that the earlier ones explain.
func (m Model) start() (*basis, Fit) {
	b := newBasis(m.Predictors)
	fit := Fit{Coefficients: make([]Coefficient, len(m.Predictors)), R2: math.NaN(), basis: b}
	for j, partners := range b.partners {
		fit.Coefficients[j] = undefined(math.NaN(), "collinear with "+m.list(partners)+", and so left out")
		if len(partners) == 0 {
			fit.Coefficients[j].Note = "no row has any of it"
		}
	}
	return b, fit
}
