package analysis

import (
	"math"
	"slices"

	"hebbkit.local/hebbkit/internal/odds"
)

// A Tracker predicts each of a person's choices from their earlier ones. It is a logistic regression
// whose weights differ between people and drift from trial to trial, followed by a Kalman filter.
//
// A person has a departure m from each term's mean in each task. Given a belief that m is normal with
// covariance P, and a trial's values x in the places of its task, the probability of accepting is
//
//	p = L + (1 − 2L)·u,  u = sigmoid(κ·z),  z = (means + m)·x,  κ = (1 + π·xᵀPx/8)^(−1/2).
//
// With g and −h the first two derivatives of the choice's log-likelihood in z, the belief then becomes
//
//	m + g·Px  and  P + Q − h·(Px)(Px)ᵀ.
type Tracker struct {
	// Terms start with those that have a spread. The rest have the same weight for everybody.
	Terms []Term
	// Half is the practice at which a term that grows has reached half its size.
	Half float64
	// Lapse must be above 0, so that no choice is ruled out.
	Lapse float64
	// Correlation is that of a weight with its twins in the other tasks, both at the start and in their drift.
	Correlation float64
}

// A Term is one thing on which a choice depends.
type Term struct {
	Mean float64
	// Spread is the standard deviation of people's weights at the start, and Drift that of one trial's change.
	Spread, Drift float64
	Growth        Growth
}

// Growth says what is multiplied by n/(n + Half), after n training trials of the task.
type Growth int

// A term that grows wholly has both its mean and a person's departure from that multiplied.
const (
	Steady Growth = iota
	GrowingMean
	WhollyGrowing
)

// A History is what one person saw and did.
type History struct {
	Tasks  int
	Trials []Observation
}

// An Observation is one trial.
type Observation struct {
	// Task counts from 0.
	Task int
	// Trains is true if the trial adds to the practice at its task.
	Trains bool
	// Sign is 1 for accepting, −1 for rejecting and 0 for no answer.
	Sign float64
	// Values has one for each term.
	Values []float64
}

// A filter goes through one person's trials.
type filter struct {
	Tracker
	tracked, size int       // the terms with a spread, and the weights in all tasks
	m, p, q       []float64 // the matrices are symmetric, and are stored in full
	practice      []float64 // by task

	// These are of the latest trial: the values, P times those, and the place of the task's first weight.
	x, px []float64
	first int
}

// A forecast is what the filter worked out on a trial, in the letters of [Tracker].
type forecast struct{ learnt, z, kappa, u, accept, g, h float64 }

func (t Tracker) newFilter(person History) *filter {
	f := &filter{Tracker: t, practice: make([]float64, person.Tasks)}
	for f.tracked < len(t.Terms) && t.Terms[f.tracked].Spread > 0 {
		f.tracked++
	}
	f.size = f.tracked * person.Tasks
	f.m = make([]float64, f.size)
	f.p = f.covariance(func(term Term) float64 { return term.Spread })
	f.q = f.covariance(func(term Term) float64 { return term.Drift })
	f.x, f.px = make([]float64, f.tracked), make([]float64, f.size)
	// People whose training was not recorded have had it all.
	if !slices.ContainsFunc(person.Trials, func(o Observation) bool { return o.Trains }) {
		f.practice = slices.Repeat([]float64{math.MaxFloat32}, person.Tasks)
	}
	return f
}

// covariance is that of all the weights, given each term's standard deviation.
func (f *filter) covariance(sd func(Term) float64) []float64 {
	matrix := make([]float64, f.size*f.size)
	for i := range f.size {
		variance := math.Pow(sd(f.Terms[i%f.tracked]), 2)
		for twin := i % f.tracked; twin < f.size; twin += f.tracked {
			matrix[i*f.size+twin] = f.Correlation * variance
		}
		matrix[i*f.size+i] = variance
	}
	return matrix
}

func (f *filter) learnt(task int) float64 { return f.practice[task] / (f.practice[task] + f.Half) }

// scales returns what multiplies a term's mean, and a departure from it.
func (t *Term) scales(learnt float64) (mean, departure float64) {
	switch t.Growth {
	case GrowingMean:
		return learnt, 1
	case WhollyGrowing:
		return learnt, learnt
	}
	return 1, 1
}

// predict changes no belief.
func (f *filter) predict(o *Observation, s *forecast) {
	learnt, first := f.learnt(o.Task), o.Task*f.tracked
	x, z := f.x, 0.0
	for i, value := range o.Values[:len(f.Terms)] {
		mean, departure := f.Terms[i].scales(learnt)
		z += mean * f.Terms[i].Mean * value
		if i < len(x) {
			x[i] = departure * value
			z += f.m[first+i] * x[i]
		}
	}
	for i := range f.px {
		f.px[i] = dot(x, f.p[i*f.size+first:])
	}
	kappa := 1 / math.Sqrt(1+math.Pi/8*dot(x, f.px[first:]))
	u := odds.Logistic(kappa * z)
	f.first, *s = first, forecast{learnt: learnt, z: z, kappa: kappa, u: u, accept: f.Lapse + (1-2*f.Lapse)*u}
	s.g = o.Sign * (1 - 2*f.Lapse) * kappa * u * (1 - u) / s.chance(o)
	s.h = s.g * (s.g - kappa*(1-2*u))
}

// chance is the probability of the choice that was made, or 1 if none was.
func (s *forecast) chance(o *Observation) float64 {
	switch {
	case o.Sign > 0:
		return s.accept
	case o.Sign < 0:
		return 1 - s.accept
	}
	return 1
}

// learn takes in the choice of the trial that was just predicted.
func (f *filter) learn(o *Observation, s *forecast) {
	px, p, q := f.px, f.p, f.q
	addScaled(f.m, s.g, px)
	for _, v := range px {
		row, drift, factor := p[:len(px)], q[:len(px)], s.h*v
		for j, other := range px {
			row[j] += drift[j] - factor*other
		}
		p, q = p[len(px):], q[len(px):]
	}
	if o.Trains {
		f.practice[o.Task]++
	}
}

// These vectors are so short that gonum's calls would take longer than the sums. b may be the longer.

func addScaled(a []float64, factor float64, b []float64) {
	b = b[:len(a)]
	for i := range a {
		a[i] += factor * b[i]
	}
}

func dot(a, b []float64) (sum float64) {
	b = b[:len(a)]
	for i, v := range a {
		sum += v * b[i]
	}
	return sum
}

// Predict returns the probability of accepting on each trial, given only the earlier choices.
func (t Tracker) Predict(person History) []float64 {
	f, accept := t.newFilter(person), make([]float64, len(person.Trials))
	for i := range person.Trials {
		var s forecast
		f.predict(&person.Trials[i], &s)
		f.learn(&person.Trials[i], &s)
		accept[i] = s.accept
	}
	return accept
}
