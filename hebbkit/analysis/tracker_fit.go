package analysis

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/optimize"
	"gonum.org/v1/gonum/stat"

	"hebbkit.local/hebbkit/internal/odds"
	"hebbkit.local/hebbkit/internal/work"
)

// NewTracker is a start for [Tracker.Fit], in the units of some people's values.
// It expects the first term to matter most, and gives so many of the terms a spread.
func NewTracker(people []History, tracked int, growths ...Growth) Tracker {
	t := Tracker{Half: 30, Lapse: 0.02, Correlation: 0.5}
	for i, growth := range growths {
		unit := unitOf(people, i)
		term := Term{Growth: growth}
		if i == 0 {
			term.Mean, unit = 4*unit, 4*unit
		}
		if i < tracked {
			term.Spread, term.Drift = 0.5*unit, 0.05*unit
		}
		t.Terms = append(t.Terms, term)
	}
	return t
}

// unitOf is the weight at which a term typically moves the logit by 1.
func unitOf(people []History, term int) float64 {
	var squares, n float64
	for _, person := range people {
		for _, o := range person.Trials {
			squares, n = squares+o.Values[term]*o.Values[term], n+1
		}
	}
	if squares == 0 {
		return 1
	}
	return math.Sqrt(n / squares)
}

// free returns a tracker's numbers on scales that have no bounds.
func (t Tracker) free(units []float64) []float64 {
	x := []float64{math.Log(t.Half), odds.Logit(2 * t.Lapse), odds.Logit(t.Correlation)}
	for i, term := range t.Terms {
		x = append(x, term.Mean/units[i])
		if term.Spread > 0 {
			x = append(x, math.Log(term.Spread), math.Log(term.Drift))
		}
	}
	return x
}

// at undoes [Tracker.free].
func (t Tracker) at(x, units []float64) Tracker {
	t.Half = math.Exp(x[0])
	t.Lapse = odds.Logistic(x[1]) / 2
	t.Correlation = odds.Logistic(x[2])
	x = x[3:]
	t.Terms = slices.Clone(t.Terms)
	for i := range t.Terms {
		term := &t.Terms[i]
		term.Mean, x = x[0]*units[i], x[1:]
		if term.Spread > 0 {
			term.Spread, term.Drift, x = math.Exp(x[0]), math.Exp(x[1]), x[2:]
		}
	}
	return t
}

// slopes puts what [tape.gradient] returns on the scales of [Tracker.free].
func (t Tracker) slopes(by Tracker, units []float64) []float64 {
	x := []float64{by.Half, by.Lapse * t.Lapse * (1 - 2*t.Lapse), by.Correlation * t.Correlation * (1 - t.Correlation)}
	for i, term := range by.Terms {
		x = append(x, term.Mean*units[i])
		if t.Terms[i].Spread > 0 {
			x = append(x, term.Spread, term.Drift)
		}
	}
	return x
}

// A trackerFit is the search for the likeliest tracker. It remembers the best so far.
type trackerFit struct {
	Tracker
	people []History
	units  []float64

	x          []float64
	likelihood float64
	gradients  [][]float64 // of each person
}

// Fit returns the tracker under which some people's choices are likeliest, and their log-likelihood.
// The search starts at t.
func (t Tracker) Fit(people []History) (Tracker, float64) {
	const rounds = 10
	f := &trackerFit{Tracker: t, people: people, likelihood: math.Inf(-1)}
	for i := range t.Terms {
		f.units = append(f.units, unitOf(people, i))
	}
	f.evaluate(t.free(f.units))
	for round := 0; round < rounds && f.x != nil; round++ {
		if f.climb() {
			break
		}
	}
	if f.x == nil {
		return t, f.likelihood
	}
	return t.at(f.x, f.units), f.likelihood
}

// evaluate returns the log-likelihood and its gradient.
func (f *trackerFit) evaluate(x []float64) (likelihood float64, gradient []float64) {
	const (
		atATime  = 8
		furthest = 30 // on a logarithmic scale, so that no number underflows
	)
	if slices.Equal(x, f.x) {
		return f.likelihood, sumOf(f.gradients)
	}
	t, own := f.at(x, f.units), make([]float64, len(f.people))
	gradients := make([][]float64, len(f.people))
	_, _ = work.Parallel((len(f.people)+atATime-1)/atATime, func(part int) (any, error) {
		var tp tape
		for i := part * atATime; i < min(len(f.people), (part+1)*atATime); i++ {
			var by Tracker
			own[i], by = tp.gradient(t, f.people[i])
			gradients[i] = t.slopes(by, f.units)
		}
		return nil, nil
	})
	likelihood, gradient = floats.Sum(own), sumOf(gradients)
	if !finite(likelihood) || !allFinite(gradient) || floats.Norm(x, math.Inf(1)) > furthest {
		return math.Inf(-1), make([]float64, len(x))
	}
	if likelihood > f.likelihood {
		f.x, f.likelihood, f.gradients = x, likelihood, gradients
	}
	return likelihood, gradient
}

func sumOf(vectors [][]float64) []float64 {
	sum := make([]float64, len(vectors[0]))
	for _, v := range vectors {
		floats.Add(sum, v)
	}
	return sum
}

// climb runs BFGS from the best point so far, on axes along which the likelihood curves about equally.
// It reports whether there is no more to gain.
func (f *trackerFit) climb() (done bool) {
	const level, negligible = 0.1, 0.02
	from, before, axes := f.x, f.likelihood, f.axes()
	var at, slope []float64
	var loss float64
	visit := func(u []float64) float64 {
		if !slices.Equal(u, at) {
			var x, along mat.VecDense
			x.MulVec(axes, mat.NewVecDense(len(u), u))
			likelihood, gradient := f.evaluate(floats.AddTo(make([]float64, len(u)), from, x.RawVector().Data))
			along.MulVec(axes.T(), mat.NewVecDense(len(u), gradient))
			at = slices.Clone(u)
			loss = -likelihood
			slope = along.RawVector().Data
		}
		return loss
	}
	problem := optimize.Problem{Func: visit, Grad: func(to, u []float64) {
		visit(u)
		floats.ScaleTo(to, -1, slope)
	}}
	settings := &optimize.Settings{GradientThreshold: level, FuncEvaluations: 8 + len(from)}
	// Whatever stops the search, evaluate has kept the best point.
	found, _ := optimize.Minimize(problem, make([]float64, len(from)), settings, &optimize.BFGS{})
	return found == nil || found.Status == optimize.GradientThreshold || f.likelihood < before+negligible
}

// axes are the inverse square root of the scatter of the people's gradients, which estimates the curvature.
func (f *trackerFit) axes() *mat.TriDense {
	n := len(f.x)
	curvature := mat.NewSymDense(n, nil)
	if len(f.people) > 1 {
		stat.CovarianceMatrix(curvature, mat.NewDense(len(f.people), n, slices.Concat(f.gradients...)), nil)
		curvature.ScaleSym(float64(len(f.people)), curvature)
	}
	for i := range n {
		curvature.SetSym(i, i, 1+1.01*curvature.At(i, i)) // few people span only some directions
	}
	var factors mat.Cholesky
	var root, axes mat.TriDense
	factors.Factorize(curvature)
	factors.UTo(&root)
	_ = axes.InverseTri(&root) // it fills in the inverse even where it warns of its condition
	return &axes
}
