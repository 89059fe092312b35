package analysis

import (
	"math"
	"slices"

	"hebbkit.local/hebbkit/task"
)

const degree = math.Pi / 180

// Psychophysical is a model that splits errors by their source. It accepts
// with probability Lapse + (1 - 2·Lapse)/(1 + exp(-Slope·(d - Offset))), where
// d is the stimulus projected on the learner's direction for the task.
type Psychophysical struct {
	Angles []float64 // the learner's direction in each task, in degrees like task.Set
	Bias   float64   // mean degrees from the relevant axis toward the irrelevant one
	Lapse  float64   // errors that ignore the stimulus, in [0, 0.5]
	Slope  float64   // sharpness of the boundary, in [0, 20]
	Offset float64   // shift of the boundary, in [-1, 1]
	Loss   float64   // -Σ ln(1 - |observed - predicted| + 1e-5)
}

// Predict returns the probability of accepting each condition.
func (p Psychophysical) Predict(tasks task.Set) []float64 {
	accept := nans(tasks.Conditions())
	if len(p.Angles) != len(tasks) {
		return accept
	}
	for i := range accept {
		c := task.At(i)
		dx, dy := task.Set(p.Angles).Direction(c.Task)
		accept[i] = p.Lapse + (1-2*p.Lapse)*logistic(p.Slope*(dx*float64(c.X)+dy*float64(c.Y)-p.Offset))
	}
	return accept
}

// Psychophysics fits the model by a grid search over all its parameters,
// followed by descent from the most promising points. Nothing is random.
//
// A task seen in fewer than five conditions is left out and has a NaN angle.
// If no task is left, or the choices never vary, everything is NaN.
func (b Behaviour) Psychophysics() Psychophysical {
	return b.fitPsychophysics((*choiceFit).search)
}

// PsychophysicsFromOneStart descends only from the paper's starting point: the
// true directions, no lapse or offset, and slope 2. It shows that one start
// often stops short; use [Behaviour.Psychophysics] for results. The paper's
// optimiser stops sooner still, so these are not the paper's parameters.
func (b Behaviour) PsychophysicsFromOneStart() Psychophysical {
	return b.fitPsychophysics(func(f *choiceFit) []float64 {
		x := []float64{lapseAt: 0, slopeAt: 2, offsetAt: 0}
		for _, t := range f.tasks {
			x = append(x, b.Tasks[t.number-1]*degree)
		}
		f.minimiser.descend(f.smoothed(finestSmoothing), x, 1000, 1e-9)
		return x
	})
}

func (b Behaviour) fitPsychophysics(find func(*choiceFit) []float64) Psychophysical {
	nan := math.NaN()
	p := Psychophysical{Angles: nans(len(b.Tasks)), Bias: nan, Lapse: nan, Slope: nan, Offset: nan, Loss: nan}
	f := newChoiceFit(b)
	if f == nil {
		return p
	}
	x := find(f)
	if x == nil {
		return p
	}
	p.Loss = f.minimiser.settle(f.smoothed(0), x, 1e-7)
	if x[slopeAt] == 0 || x[lapseAt] == maxLapse {
		return p // a coin toss, which any direction describes equally well
	}
	p.Lapse, p.Slope, p.Offset, p.Bias = x[lapseAt], x[slopeAt], x[offsetAt], 0
	for i, t := range f.tasks {
		truth := b.Tasks[t.number-1]
		turn := math.Remainder(x[anglesAt+i]/degree-truth, 360)
		p.Angles[t.number-1] = truth + turn
		p.Bias += irrelevantSide(b.Tasks, t.number) * turn / float64(len(f.tasks))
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
	maxLapse  = 0.5
	maxSlope  = 20
	maxOffset = 1
	lossGuard = 1e-5 // keeps the logarithm finite
)

// A choiceFit is the problem of fitting the model to one learner.
type choiceFit struct {
	tasks     []taskChoices
	minimiser *minimiser
}

type taskChoices struct {
	number  int
	choices []choice
}

type choice struct {
	stimulus     int
	x, y, accept float64
}

// newChoiceFit returns nil if there is nothing to fit.
func newChoiceFit(b Behaviour) *choiceFit {
	f := &choiceFit{}
	limits := []limit{lapseAt: {0, maxLapse, 0.3}, slopeAt: {0, maxSlope, maxSlope}, offsetAt: {-maxOffset, maxOffset, 1}}
	var all []float64
	for t := range b.Tasks {
		var choices []choice
		for s := range task.Stimuli {
			if i, c := t*task.Stimuli+s, task.At(s); b.saw(i) {
				choices = append(choices, choice{s, float64(c.X), float64(c.Y), b.Accept[i]})
			}
		}
		if len(choices) < 5 {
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

// smoothed returns the loss with |r| replaced by √(r² + ε²) - ε. The true loss
// (ε = 0) has a kink wherever the model meets a data point, and descent sticks
// in kinks. The curvature is that of iteratively reweighted least squares.
func (f *choiceFit) smoothed(epsilon float64) objective {
	return func(x, gradient, curvature []float64) float64 {
		lapse, slope, offset, n := x[lapseAt], x[slopeAt], x[offsetAt], len(x)
		loss := 0.0
		for t, data := range f.tasks {
			sin, cos := math.Sincos(x[anglesAt+t])
			odds := oddsAgainst(slope*cos, slope*sin, slope*offset)
			places := [...]int{lapseAt, slopeAt, offsetAt, anglesAt + t}
			agreement := 1.0 // a product, to take one logarithm a task
			for _, c := range data.choices {
				s := 1 / (1 + odds[c.stimulus])
				residual := lapse + (1-2*lapse)*s - c.accept
				size := math.Sqrt(residual*residual + epsilon*epsilon)
				match := 1 + lossGuard + epsilon - size
				agreement *= match
				if gradient == nil {
					continue
				}
				rise, weight := (1-2*lapse)*s*(1-s), 1/(match*size)
				partials := [...]float64{1 - 2*s, rise * (cos*c.x + sin*c.y - offset), -rise * slope, rise * slope * (cos*c.y - sin*c.x)}
				for i, place := range places {
					weighted := weight * partials[i]
					gradient[place] += weighted * residual
					for j := 0; j <= i; j++ {
						curvature[place*n+places[j]] += weighted * partials[j]
					}
				}
			}
			loss -= math.Log(agreement)
		}
		return loss
	}
}

// oddsAgainst returns exp(c - a·x - b·y) for every stimulus. The stimuli lie
// on a grid, so three exponentials do for all 25.
func oddsAgainst(a, b, c float64) (odds [task.Stimuli]float64) {
	row, alongX, alongY := math.Exp(c+task.MaxLevel*(a+b)), math.Exp(-a), math.Exp(-b)
	for x := range task.Levels {
		value := row
		for y := range task.Levels {
			odds[x*task.Levels+y] = value
			value *= alongY
		}
		row *= alongX
	}
	return odds
}
