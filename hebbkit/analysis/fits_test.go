package analysis_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"hebbkit.local/hebbkit/analysis"
	"hebbkit.local/hebbkit/internal/work"
	"hebbkit.local/hebbkit/stats"
	"hebbkit.local/hebbkit/task"
)

func profile(accept ...float64) analysis.Profile {
	return analysis.Profile{Levels: []float64{-2, -1, 0, 1, 2}, Accept: accept}
}

func TestSigmoidAgreesWithSciPy(t *testing.T) {
	fit := profile(0.1, 0.15, 0.4, 0.85, 0.9).Fit()
	near(t, "slope", fit.Slope, 2.2029122, 1e-5)
	near(t, "offset", fit.Offset, 0.1046603, 1e-5)
}

func TestSigmoidRecoversItsParameters(t *testing.T) {
	random := seeded()
	for range 100 {
		slope, offset := 12*random.Float64()-6, 2*random.Float64()-1
		tasks := task.Grid(360*random.Float64(), 360*random.Float64(), 0)
		accept := each(tasks, func(_ int, c task.Condition, x, y float64) float64 {
			dx, dy := tasks.Direction(c.Task)
			return sigmoid(slope * ((dx*x+dy*y)/math.Sqrt2 - offset))
		})
		relevant, _ := analysis.FromProbabilities(tasks, accept).Profiles()
		fit := relevant.Fit()
		near(t, "slope", fit.Slope, slope, 1e-6)
		near(t, "offset", fit.Offset, offset, 1e-6)
		near(t, "curve", fit.At(relevant.Levels[3]), relevant.Accept[3], 1e-6)
	}
}

func TestSigmoidBeatsAFineGrid(t *testing.T) {
	random := seeded()
	for range 60 {
		p := profile(0, 0, 0, 0, 0)
		height, trend := random.Float64(), random.NormFloat64()/5
		for i, level := range p.Levels {
			p.Accept[i] = max(0, min(1, height+trend*level+random.NormFloat64()/10))
		}
		loss := func(s analysis.Sigmoid) (sum float64) {
			for i, level := range p.Levels {
				sum += (s.At(level) - p.Accept[i]) * (s.At(level) - p.Accept[i])
			}
			return sum
		}
		lowest := math.Inf(1)
		for i := range 101 * 101 {
			lowest = min(lowest, loss(analysis.Sigmoid{Slope: float64(i/101-50) / 5, Offset: float64(i%101-50) / 5}))
		}
		if fit := p.Fit(); loss(fit) > lowest+1e-9 {
			t.Errorf("%v: %+v has loss %g, but the grid reaches %g", p.Accept, fit, loss(fit), lowest)
		}
	}
}

func TestSigmoidAtTheEdges(t *testing.T) {
	near(t, "step", profile(0, 0, 0.5, 1, 1).Fit().Slope, 10, 0)
	near(t, "falling step", profile(1, 1, 1, 0, 0).Fit().Slope, -10, 0)
	for _, p := range []analysis.Profile{profile(0.4, 0.4, 0.4, 0.4, 0.4), profile(0.3, 0.5, 0.4, 0.5, 0.3)} {
		near(t, "symmetric slope", p.Fit().Slope, 0, 0)
		near(t, "symmetric offset", p.Fit().Offset, nan, 0)
		near(t, "symmetric curve", p.Fit().At(1), 0.4, 1e-15)
	}
	trendless := profile(0.3, 0.2, 0.2, 0.4, 0.2)
	near(t, "released fit without a trend", trendless.AsReleased(trendless.Fit()).Slope, 0, 0)
	if trendless.Fit().Slope == 0 {
		t.Error("the best fit to a trendless profile below 0.5 is not the constant 0.5")
	}
	near(t, "released fit of nothing", profile().AsReleased(profile().Fit()).Slope, nan, 0)
	near(t, "two levels", analysis.Profile{Levels: []float64{0, 1}, Accept: []float64{0, 1}}.Fit().Slope, nan, 0)
}

func TestOneBoundaryIsABiasTowardTheOtherTask(t *testing.T) {
	for _, tasks := range []task.Design{task.Cardinal(), task.Grid(90, 0), task.Diagonal(), task.Grid(350, 50)} {
		half := math.Remainder(tasks.Angles[1]-tasks.Angles[0], 360) / 2
		shared := analysis.Psychophysical{Angles: []float64{tasks.Angles[0] + half, tasks.Angles[0] + half}, Slope: 2}
		b := analysis.FromProbabilities(tasks, shared.Predict(tasks))
		near(t, "bias", b.Psychophysics().Bias, math.Abs(half), 1e-4)
		if _, irrelevant := b.Profiles(); !(irrelevant.Fit().Slope > 0.3) {
			t.Errorf("%v: irrelevant slope %v should be positive", tasks, irrelevant.Fit().Slope)
		}
	}
}

func TestPsychophysicsRecoversItsParameters(t *testing.T) {
	random := seeded()
	for i := range 45 {
		tasks := []task.Design{task.Cardinal(), task.Grid(30), task.Grid(0, 60, 120)}[i%3]
		truth := analysis.Psychophysical{
			Lapse:  0.3 * random.Float64(),
			Slope:  0.8 + 4*random.Float64(),
			Offset: 1.8*random.Float64() - 0.9,
		}
		for _, angle := range tasks.Angles {
			truth.Angles = append(truth.Angles, angle+340*random.Float64()-170)
		}
		accept := truth.Predict(tasks)
		accept[random.IntN(len(accept))] = nan
		fit := analysis.FromProbabilities(tasks, accept).Psychophysics()
		near(t, "lapse", fit.Lapse, truth.Lapse, 1e-5)
		near(t, "slope", fit.Slope, truth.Slope, 1e-4)
		near(t, "offset", fit.Offset, truth.Offset, 1e-5)
		for k := range tasks.Tasks() {
			near(t, "angle", fit.Angles[k], truth.Angles[k], 1e-3)
		}
	}
}

func simulated(model analysis.Psychophysical, repeats int, random *rand.Rand) analysis.Behaviour {
	tally := analysis.NewTally(task.Cardinal())
	for i, p := range model.Predict(task.Cardinal()) {
		for range repeats {
			tally.Add(task.Cardinal().At(i), random.Float64() < p, false)
		}
	}
	return tally.Behaviour()
}

func TestPsychophysicsOnSimulatedChoices(t *testing.T) {
	b := simulated(analysis.Psychophysical{Angles: []float64{20, 80}, Lapse: 0.1, Slope: 3, Offset: 0.3},
		2000, seeded())
	likeliest, published := b.Psychophysics(), b.AsPublished().Psychophysics()
	for _, fit := range []analysis.Psychophysical{likeliest, published} {
		near(t, "bias", fit.Bias, 15, 1)
		near(t, "lapse", fit.Lapse, 0.1, 0.01)
		near(t, "slope", fit.Slope, 3, 0.2)
		near(t, "offset", fit.Offset, 0.3, 0.03)
	}
	loss := 0.0
	for i, p := range published.Predict(b.Design) {
		loss -= math.Log(1 - math.Abs(b.Accept[i]-p) + 1e-5)
	}
	near(t, "the paper's loss", published.Loss, loss, 1e-10)
	prior := math.Pow(math.Log(likeliest.Slope/3), 2) / 2
	near(t, "loss", likeliest.Loss, prior-analysis.LogLikelihood(b, likeliest.Predict(b.Design)), 1e-7)
}

func TestPsychophysicsRecoversPeopleFromFourTrialsACondition(t *testing.T) {
	random := seeded()
	for _, truth := range []analysis.Psychophysical{
		{Bias: 10, Lapse: 0.1, Slope: 3}, {Lapse: 0.02, Slope: 6, Offset: 0.2}, {Bias: 25, Lapse: 0.05, Slope: 1.5},
	} {
		truth.Angles = []float64{truth.Bias, 90 - truth.Bias}
		fits := make([]analysis.Psychophysical, 200)
		for i := range fits {
			fits[i] = simulated(truth, 4, random).Psychophysics()
		}
		median := func(f func(analysis.Psychophysical) float64) float64 {
			return stats.Describe(work.Each(fits, f)).Median
		}
		near(t, "bias", median(func(p analysis.Psychophysical) float64 { return p.Bias }), truth.Bias, 2)
		near(t, "lapse", median(func(p analysis.Psychophysical) float64 { return p.Lapse }), truth.Lapse, 0.025)
		near(t, "slope", median(func(p analysis.Psychophysical) float64 { return p.Slope }), truth.Slope, truth.Slope/4)
		near(t, "offset", median(func(p analysis.Psychophysical) float64 { return p.Offset }), truth.Offset, 0.05)
	}
}

func TestPsychophysicsAtTheEdges(t *testing.T) {
	tasks := task.Cardinal()
	accept := analysis.Factorised(tasks)
	fit := analysis.FromProbabilities(tasks, accept).Psychophysics()
	near(t, "lapse on its bound", fit.Lapse, 0, 0)
	near(t, "slope on its bound", fit.Slope, 20, 0)
	near(t, "bias", fit.Bias, 0, 1e-4)

	copy(accept, slices.Repeat([]float64{nan}, 25))
	fit = analysis.FromProbabilities(tasks, accept).Psychophysics()
	near(t, "angle of the unseen task", fit.Angles[0], nan, 0)
	near(t, "angle of the other", fit.Angles[1], 90, 1e-4)

	near(t, "always rejecting", analysis.FromProbabilities(tasks, make([]float64, 50)).Psychophysics().Bias, nan, 0)
	near(t, "predicting other tasks", fit.Predict(task.Grid(0))[0], nan, 0)
}

func BenchmarkPsychophysics(b *testing.B) {
	person := simulated(analysis.Psychophysical{Angles: []float64{10, 80}, Lapse: 0.05, Slope: 3}, 4, seeded())
	for b.Loop() {
		person.Psychophysics()
	}
}

func BenchmarkSigmoids(b *testing.B) {
	network := analysis.FromLogits(task.Cardinal(), irregularLogits(), 1)
	for b.Loop() {
		relevant, irrelevant := network.Profiles()
		relevant.Fit()
		irrelevant.Fit()
	}
}

func BenchmarkStrategy(b *testing.B) {
	network := analysis.FromLogits(task.Cardinal(), irregularLogits(), 1)
	for b.Loop() {
		network.Strategy()
	}
}
