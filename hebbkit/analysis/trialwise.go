package analysis

import (
	"math"
	"slices"

	"hebbkit.local/hebbkit/internal/odds"
)

// A Choice is what a person did on one trial.
type Choice struct {
	Condition            int // its index in the design
	Number               int // among the person's trials
	Test, Accept, Missed bool
}

// Sign is that of an [Observation].
func (c Choice) Sign() float64 {
	switch {
	case c.Missed:
		return 0
	case c.Accept:
		return 1
	}
	return -1
}

// Phase is "train" or "test".
func (c Choice) Phase() string {
	if c.Test {
		return "test"
	}
	return "train"
}

// A Bin gathers trials on which a predictor says much the same. It has the sums of their two terms.
type Bin struct{ Logit, Irrelevant, Accepted, Rejected float64 }

// Plus joins two bins.
func (b Bin) Plus(other Bin) Bin {
	return Bin{
		b.Logit + other.Logit, b.Irrelevant + other.Irrelevant,
		b.Accepted + other.Accepted, b.Rejected + other.Rejected,
	}
}

// A Curve is a [Readout] of logit + Intrusion·irrelevant.
type Curve struct {
	Readout
	Intrusion float64
}

// FitCurve returns the likeliest curve and its log-likelihood, with each bin's trials taken at their mean.
// The search begins at start, unless that is the zero value.
func FitCurve(bins []Bin, start Curve) (Curve, float64) {
	const slope, intrusion, bias, lapse = 0, 1, 2, 3
	bins = slices.DeleteFunc(slices.Clone(bins), func(b Bin) bool { return b.Accepted+b.Rejected == 0 })
	var trials, size float64
	for i, b := range bins {
		n := b.Accepted + b.Rejected
		bins[i].Logit, bins[i].Irrelevant, trials, size = b.Logit/n, b.Irrelevant/n, trials+n, size+math.Abs(b.Logit)
	}
	surprise := func(x, gradient, curvature []float64) (loss float64) {
		for _, b := range bins {
			s := odds.Logistic(x[slope]*b.Logit + x[intrusion]*b.Irrelevant + x[bias])
			p := Readout{Lapse: x[lapse]}.lapsed(s)
			loss -= b.Accepted*math.Log(p) + b.Rejected*math.Log(1-p)
			if gradient == nil {
				continue
			}
			steepness, n := (1-2*x[lapse])*s*(1-s), b.Accepted+b.Rejected
			change := [...]float64{
				slope:     steepness * b.Logit,
				intrusion: steepness * b.Irrelevant,
				bias:      steepness,
				lapse:     1 - 2*s,
			}
			for i, d := range change {
				d /= p * (1 - p)
				gradient[i] += (n*p - b.Accepted) * d
				for j := range i + 1 {
					curvature[i*len(change)+j] += n * d * change[j]
				}
			}
		}
		return loss
	}
	limits := []limit{slope: {0.01, 100, 1}, intrusion: {-100, 100, 1}, bias: {-10, 10, 1}, lapse: {0, 0.45, 0.1}}
	x := []float64{slope: limits[slope].clamp(2 * trials / size), lapse: 0.05}
	if start != (Curve{}) {
		x = []float64{
			slope:     1 / start.Temperature,
			intrusion: start.Intrusion / start.Temperature,
			bias:      start.Bias,
			lapse:     start.Lapse,
		}
	}
	loss := newMinimiser(limits...).descend(surprise, x, 200, 1e-8)
	return Curve{Readout{1 / x[slope], x[lapse], x[bias]}, x[intrusion] / x[slope]}, -loss
}

// Ceiling returns, for each of a person's trials, the probability of accepting
// under the best fit to that very person. The fit is free to differ by
// condition, phase and whether the task has just changed, and in training to
// rise or fall in any way. No prediction of that form gives their choices a higher likelihood.
func Ceiling(choices []Choice, stimuli int) []float64 {
	type cell struct {
		condition      int
		test, switched bool
	}
	cells := map[cell][]int{}
	for t, c := range choices {
		if !c.Missed {
			key := cell{c.Condition, c.Test, t > 0 && choices[t-1].Condition/stimuli != c.Condition/stimuli}
			cells[key] = append(cells[key], t)
		}
	}
	accept := make([]float64, len(choices))
	for key, trials := range cells {
		best := math.Inf(-1)
		for _, direction := range []float64{1, -1} {
			if key.test {
				direction = 0
			}
			runs, likelihood := monotone(choices, trials, direction)
			if rest := trials; likelihood > best {
				best = likelihood
				for _, run := range runs {
					for _, t := range rest[:int(run.Accepted+run.Rejected)] {
						accept[t] = run.rate()
					}
					rest = rest[int(run.Accepted+run.Rejected):]
				}
			}
		}
	}
	return accept
}

func (b Bin) rate() float64 { return b.Accepted / (b.Accepted + b.Rejected) }

// monotone pools neighbours until their rates move only in the given direction, or are one if that is 0.
func monotone(choices []Choice, trials []int, direction float64) (runs []Bin, likelihood float64) {
	for _, t := range trials {
		run := Bin{Rejected: 1}
		if choices[t].Accept {
			run = Bin{Accepted: 1}
		}
		for len(runs) > 0 && direction*(run.rate()-runs[len(runs)-1].rate()) <= 0 {
			run, runs = run.Plus(runs[len(runs)-1]), runs[:len(runs)-1]
		}
		runs = append(runs, run)
	}
	for _, run := range runs {
		if p := run.rate(); p > 0 && p < 1 {
			likelihood += run.Accepted*math.Log(p) + run.Rejected*math.Log(1-p)
		}
	}
	return runs, likelihood
}
