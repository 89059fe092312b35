package analysis

import (
	"math"
	"math/rand/v2"
	"testing"

	"hebbkit.local/hebbkit/task"
)

func noisyLearner(random *rand.Rand, tasks task.Design) Behaviour {
	logits := tasks.Rewards()
	for i := range logits {
		logits[i] += 2 * random.NormFloat64()
	}
	return FromLogits(tasks, logits, 0.5)
}

func TestGradientsAgreeWithFiniteDifferences(t *testing.T) {
	b := noisyLearner(rand.New(rand.NewPCG(3, 4)), task.Grid(0, 50, 100))
	b.Exact = false // so that the prior counts
	relevant, _ := b.Profiles()
	for name, c := range map[string]struct {
		f objective
		x []float64
	}{
		"sigmoid":        {relevant.squaredError, []float64{1.3, -0.4}},
		"psychophysical": {newChoiceFit(b).smoothed(0.01), []float64{0.1, 2.5, 0.3, 0.2, 1, 2.2}},
		"likelihood":     {newChoiceFit(b).surprise, []float64{0.1, 2.5, 0.3, 0.2, 1, 2.2}},
	} {
		const h = 1e-6
		gradient := make([]float64, len(c.x))
		c.f(c.x, gradient, make([]float64, len(c.x)*len(c.x)))
		for i, v := range c.x {
			c.x[i] = v + h
			above := c.f(c.x, nil, nil)
			c.x[i] = v - h
			want := (above - c.f(c.x, nil, nil)) / (2 * h)
			c.x[i] = v
			if !(math.Abs(gradient[i]-want) < 1e-6) {
				t.Errorf("%s: derivative %d is %v, want %v", name, i, gradient[i], want)
			}
		}
	}
}

func TestSearchIsAsGoodAsManyRandomStarts(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	for range 15 {
		b := noisyLearner(random, task.Cardinal())
		f, lowest := newChoiceFit(b), math.Inf(1)
		for range 60 {
			x := []float64{
				0.2 * random.Float64(), 20 * random.Float64(), 2*random.Float64() - 1,
				random.NormFloat64(), math.Pi/2 + random.NormFloat64(),
			}
			f.minimiser.descend(f.smoothed(1e-4), x, 100, 1e-8)
			lowest = min(lowest, f.smoothed(0)(x, nil, nil))
		}
		if got := b.AsPublished().Psychophysics().Loss; !(got < lowest+1e-3) {
			t.Errorf("loss %v, but random starts reach %v", got, lowest)
		}
	}
}

func TestLikeliestIsAsGoodAsManyRandomStarts(t *testing.T) {
	random := rand.New(rand.NewPCG(7, 8))
	for range 60 {
		truth := Psychophysical{
			Angles: []float64{40 * random.NormFloat64(), 90},
			Lapse:  0.4 * random.Float64(),
			Slope:  8 * random.Float64(),
		}
		tally := NewTally(task.Cardinal())
		for i, p := range truth.Predict(task.Cardinal()) {
			for range 4 {
				tally.Add(task.Cardinal().At(i), random.Float64() < p, false)
			}
		}
		f, lowest := newChoiceFit(tally.Behaviour()), math.Inf(1)
		for range 60 {
			x := []float64{
				0.4 * random.Float64(), 0.1 + 10*random.Float64(), 2*random.Float64() - 1,
				7 * random.Float64(), 7 * random.Float64(),
			}
			lowest = min(lowest, f.minimiser.descend(f.surprise, x, 100, 1e-8))
		}
		if got := tally.Behaviour().Psychophysics().Loss; !(got < lowest+1e-3) {
			t.Errorf("%+v: loss %v, but random starts reach %v", truth, got, lowest)
		}
	}
}
