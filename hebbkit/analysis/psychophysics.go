package analysis

import (
	"math"
	"slices"

	"hebbkit.local/hebbkit/internal/odds"
	"hebbkit.local/hebbkit/task"
)

const degree = math.Pi / 180

// Psychophysical is a model that splits errors by their source. It accepts
// with probability Lapse + (1 - 2·Lapse)/(1 + exp(-Slope·(d - Offset))), where
// d is the stimulus projected on the learner's direction for the task.
type Psychophysical struct {
	Angles []float64 // the learner's direction in each task, in degrees like task.Design.Angles
	Bias   float64   // mean degrees from the relevant axis toward the irrelevant one
	Lapse  float64   // errors that ignore the stimulus, in [0, 0.5]
	Slope  float64   // sharpness of the boundary, in [0, 20]
	Offset float64   // shift of the boundary, in [-1, 1]
	Loss   float64   // what the fit minimised
}

// fitUnit brings a user's levels to the paper's reach of 2, which the model's limits and prior suit.
func fitUnit(design task.Design) float64 {
	if design.Scale == 0 {
		return 1
	}
	return 2 / float64(design.Reach())
}

// Predict returns the probability of accepting each condition.
func (p Psychophysical) Predict(design task.Design) []float64 {
	accept := nans(design.Conditions())
	if len(p.Angles) != design.Tasks() {
		return accept
	}
	for i := range accept {
		c := design.At(i)
		dx, dy := task.Grid(p.Angles...).Direction(c.Task)
		accept[i] = p.Lapse +
			(1-2*p.Lapse)*odds.Logistic(p.Slope*(fitUnit(design)*(dx*float64(c.X)+dy*float64(c.Y))-p.Offset))
	}
	return accept
}

// Psychophysics fits the model by a grid search over all its parameters,
// followed by descent from the most promising points. Nothing is random.
//
// It maximises the binomial likelihood, times a weak prior on the slope unless
// the probabilities are exact. After [Behaviour.AsPublished] it minimises the
// paper's -Σ ln(1 - |observed - predicted| + 1e-5) instead, which does not
// recover the parameters from a few trials a condition.
//
// A task seen in fewer than five conditions is left out and has a NaN angle.
// If no task is left, or the choices never vary, everything is NaN.
func (b Behaviour) Psychophysics() Psychophysical {
	if b.Published {
		return b.fitPsychophysics((*choiceFit).search)
	}
	return b.fitPsychophysics((*choiceFit).likeliest)
}

// PsychophysicsFromOneStart descends the paper's loss from the paper's start: the
// true directions, no lapse or offset, and slope 2. It shows that one start
// often stops short; use [Behaviour.Psychophysics] for results. The paper's
// optimiser stops sooner still, so these are not the paper's parameters.
func (b Behaviour) PsychophysicsFromOneStart() Psychophysical {
	return b.fitPsychophysics(func(f *choiceFit) ([]float64, objective) {
		x := []float64{lapseAt: 0, slopeAt: 2, offsetAt: 0}
		for _, t := range f.tasks {
			x = append(x, b.Design.Angles[t.number-1]*degree)
		}
		f.minimiser.descend(f.smoothed(finestSmoothing), x, 1000, 1e-9)
		return x, f.smoothed(0)
	})
}

// fitPsychophysics takes a search that returns its best parameters and the loss that they minimise.
func (b Behaviour) fitPsychophysics(find func(*choiceFit) ([]float64, objective)) Psychophysical {
	nan := math.NaN()
	p := Psychophysical{Angles: nans(b.Design.Tasks()), Bias: nan, Lapse: nan, Slope: nan, Offset: nan, Loss: nan}
	f := newChoiceFit(b)
	if f == nil {
		return p
	}
	x, loss := find(f)
	p.Loss = f.minimiser.settle(loss, x, 1e-7)
	if x[slopeAt] == 0 || x[lapseAt] == maxLapse {
		return p // a coin toss, which any direction describes equally well
	}
	p.Lapse, p.Slope, p.Offset, p.Bias = x[lapseAt], x[slopeAt], x[offsetAt], 0
	for i, t := range f.tasks {
		truth := b.Design.Angles[t.number-1]
		turn := math.Remainder(x[anglesAt+i]/degree-truth, 360)
		p.Angles[t.number-1] = truth + turn
		p.Bias += irrelevantSide(b.Design, t.number) * turn / float64(len(f.tasks))
	}
	return p
}

// Places in the parameter vector. The angles, one a task, are in radians.
const (
	lapseAt = iota
	slopeAt
	offsetAt
	anglesAt
)

const (
	maxLapse      = 0.5
	maxSlope      = 20
	maxOffset     = 1
	fewestStimuli = 5
	lossGuard     = 1e-5 // keeps the logarithm finite
)

// A choiceFit is the problem of fitting the model to one learner.
type choiceFit struct {
	tasks     []taskChoices
	design    task.Design
	odds      []float64 // room for one curve's
	exact     bool
	minimiser *minimiser
}

type taskChoices struct {
	number  int
	choices []choice
}

type choice struct {
	stimulus             int
	x, y, accept, trials float64
}

// newChoiceFit returns nil if there is nothing to fit.
func newChoiceFit(b Behaviour) *choiceFit {
	f := &choiceFit{design: b.Design, odds: make([]float64, b.Design.Stimuli()), exact: b.Exact}
	limits := []limit{
		lapseAt:  {0, maxLapse, 0.3},
		slopeAt:  {0, maxSlope, maxSlope},
		offsetAt: {-maxOffset, maxOffset, 1},
	}
	var all []float64
	for t := range b.Design.Tasks() {
		var choices []choice
		for s := range b.Design.Stimuli() {
			if i, c := t*b.Design.Stimuli()+s, b.Design.At(s); b.saw(i) {
				choices = append(choices, choice{
					s, fitUnit(b.Design) * float64(c.X), fitUnit(b.Design) * float64(c.Y), b.Accept[i], b.Trials[i],
				})
			}
		}
		if len(choices) < fewestStimuli {
			continue
		}
		for _, c := range choices {
			all = append(all, c.accept)
		}
		f.tasks = append(f.tasks, taskChoices{t + 1, choices})
		limits = append(limits, limit{math.Inf(-1), math.Inf(1), 0.5})
	}
	if constant(all) || slices.Min(all) < 0 || slices.Max(all) > 1 {
		return nil
	}
	f.minimiser = newMinimiser(limits...)
	return f
}

// smoothed returns the paper's loss with |r| replaced by √(r² + ε²) - ε. The
// true loss (ε = 0) has a kink wherever the model meets a data point, and descent
// sticks in kinks. The curvature is that of iteratively reweighted least squares.
func (f *choiceFit) smoothed(epsilon float64) objective {
	return func(x, gradient, curvature []float64) float64 {
		loss := 0.0
		for t, data := range f.tasks {
			curve := f.curve(x, t)
			agreement := 1.0 // a product, to take one logarithm a task
			for _, c := range data.choices {
				residual := curve.accept(c) - c.accept
				size := math.Sqrt(residual*residual + epsilon*epsilon)
				match := 1 + lossGuard + epsilon - size
				agreement *= match
				if gradient != nil {
					curve.addSlopes(c, 1/(match*size), residual, gradient, curvature)
				}
			}
			loss -= math.Log(agreement)
		}
		return loss
	}
}

// A curve is the model's prediction for one task.
type curve struct {
	lapse, slope, offset, sin, cos float64
	angleAt                        int
	odds                           []float64
}

// curve is valid until the next call.
func (f *choiceFit) curve(x []float64, t int) curve {
	m := curve{lapse: x[lapseAt], slope: x[slopeAt], offset: x[offsetAt], angleAt: anglesAt + t}
	m.sin, m.cos = math.Sincos(x[m.angleAt])
	m.odds = f.oddsAgainst(f.odds, m.slope*m.cos, m.slope*m.sin, m.slope*m.offset)
	return m
}

func (m *curve) accept(c choice) float64 {
	s := 1 / (1 + m.odds[c.stimulus])
	return m.lapse + (1-2*m.lapse)*s
}

// addSlopes adds the derivatives of a term whose slope in the predicted
// probability is weight·residual, and whose curvature is taken to be weight.
func (m *curve) addSlopes(c choice, weight, residual float64, gradient, curvature []float64) {
	s := 1 / (1 + m.odds[c.stimulus])
	rise := (1 - 2*m.lapse) * s * (1 - s)
	places := [...]int{lapseAt, slopeAt, offsetAt, m.angleAt}
	partials := [...]float64{
		1 - 2*s, rise * (m.cos*c.x + m.sin*c.y - m.offset), -rise * m.slope, rise * m.slope * (m.cos*c.y - m.sin*c.x),
	}
	for i, place := range places {
		weighted := weight * partials[i]
		gradient[place] += weighted * residual
		for j := 0; j <= i; j++ {
			curvature[place*len(gradient)+places[j]] += weighted * partials[j]
		}
	}
}

// oddsAgainst fills in exp(c - a·x - b·y) for every stimulus. The kit's own
// levels are small whole numbers, so three exponentials do for all.
func (f *choiceFit) oddsAgainst(odds []float64, a, b, c float64) []float64 {
	xs, ys := f.design.X, f.design.Y
	if f.design.Scale != 0 {
		for s, unit := 0, fitUnit(f.design); s < len(odds); s++ {
			odds[s] = math.Exp(c - unit*(a*float64(xs[s/len(ys)])+b*float64(ys[s%len(ys)])))
		}
		return odds
	}
	row, alongX, alongY := math.Exp(c+(-float64(xs[0])*a-float64(ys[0])*b)), math.Exp(-a), math.Exp(-b)
	next, x := 0, xs[0]
	for _, level := range xs {
		for ; x < level; x++ {
			row *= alongX
		}
		value, y := row, ys[0]
		for _, level := range ys {
			for ; y < level; y++ {
				value *= alongY
			}
			odds[next], next = value, next+1
		}
	}
	return odds
}
