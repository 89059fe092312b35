package analysis_test

import (
	"math"
	"slices"
	"testing"

	"hebbkit.local/hebbkit/analysis"
	"hebbkit.local/hebbkit/task"
)

func TestIdealLearners(t *testing.T) {
	for _, tasks := range []task.Design{task.Cardinal(), task.Diagonal(), task.Grid(90, 0), task.Grid(10, 70, 130)} {
		factorised := analysis.FromProbabilities(tasks, analysis.Factorised(tasks))
		near(t, "accuracy", factorised.Accuracy(), 1, 0)
		near(t, "congruency", factorised.Congruency(), 0, 0)
		f, l := factorised.Strategy()
		near(t, "factorised on itself", f, 1, 1e-12)
		near(t, "linear on factorised", l, 0, 1e-12)
		linear := analysis.FromProbabilities(tasks, analysis.Linear(tasks))
		f, l = linear.Strategy()
		near(t, "factorised on linear", f, 0, 1e-12)
		near(t, "linear on itself", l, 1, 1e-12)
		// Where tasks disagree, one boundary serves one of two, or two of three.
		near(t, "congruency of one boundary", linear.Congruency(), 1/float64(tasks.Tasks()), 1e-12)
	}
	// Of a task's 20 scored stimuli, one diagonal boundary gets 14 right and guesses at 4.
	linear := analysis.FromProbabilities(task.Cardinal(), analysis.Linear(task.Cardinal()))
	near(t, "accuracy", linear.TaskAccuracy(2), 0.8, 1e-15)
	near(t, "congruency", linear.Congruency(), 0.5, 0)
	near(t, "no such task", linear.TaskAccuracy(3), nan, 0)
}

func TestStrategyAgreesWithSciPy(t *testing.T) {
	f, l := analysis.FromLogits(task.Cardinal(), irregularLogits(), 1).Strategy()
	near(t, "factorised", f, 0.6085649659584561, 1e-12)
	near(t, "linear", l, 0.34470979064052754, 1e-12)
}

func TestStrategyWhereTheModelsDegenerate(t *testing.T) {
	same, opposite := task.Grid(30, 30), task.Grid(0, 180)
	f, l := analysis.FromProbabilities(same, analysis.Factorised(same)).Strategy()
	near(t, "identical models", f, nan, 0)
	near(t, "identical models", l, nan, 0)
	f, l = analysis.FromProbabilities(opposite, analysis.Factorised(opposite)).Strategy()
	near(t, "factorised", f, 1, 1e-12)
	near(t, "linear without a shared direction", l, nan, 0)
	near(t, "a task without a direction", analysis.Factorised(task.Grid(nan))[0], nan, 0)
}

func TestFromLogits(t *testing.T) {
	logits := make([]float64, 50)
	logits[0], logits[1], logits[2] = 2, -1e9, nan
	hard, soft := analysis.FromLogits(task.Cardinal(), logits, 0), analysis.FromLogits(task.Cardinal(), logits, 4)
	for i, want := range []float64{1, 0, nan, 0} {
		near(t, "thresholded", hard.Accept[i], want, 0)
	}
	for i, want := range []float64{sigmoid(0.5), 0, nan, 0.5} {
		near(t, "soft", soft.Accept[i], want, 1e-15)
	}
	if hard.Missing() != 1 || analysis.FromLogits(task.Cardinal(), logits, -1).Missing() != 50 {
		t.Error("a NaN logit or negative temperature should leave conditions missing")
	}
}

func TestTally(t *testing.T) {
	tally := analysis.NewTally(task.Cardinal())
	good, bad := task.Condition{Task: 1, X: 2, Y: 1}, task.Condition{Task: 2, X: 2, Y: -1}
	tally.Add(good, true, false)
	tally.Add(bad, false, false)
	tally.Add(bad, true, false)
	tally.Add(bad, true, true)
	tally.Add(task.Condition{Task: 1}, true, false)
	for _, c := range []task.Condition{{}, {Task: 3}, {Task: 1, Y: 3}} {
		tally.Add(c, true, false)
	}
	b := tally.Behaviour()
	near(t, "acceptance, the miss left out", b.Accept[task.Cardinal().Index(bad)], 0.5, 1e-15)
	near(t, "congruency, the miss left out", b.Congruency(), 0.5, 1e-15)
	near(t, "accuracy over trials, the miss wrong", b.Accuracy(), 2.0/4, 1e-15)
	b = b.AsPublished().AsPublished()
	near(t, "acceptance, the miss a rejection", b.Accept[task.Cardinal().Index(bad)], 1.0/3, 1e-15)
	near(t, "accuracy as published", b.Accuracy(), 2.0/4, 1e-15)
	near(t, "congruency, the miss a rejection", b.Congruency(), 1-2.0/3, 1e-15)
	near(t, "unseen condition", b.Accept[0], nan, 0)
	if b.Missing() != 47 {
		t.Errorf("%d missing, want 47", b.Missing())
	}
}

func TestMean(t *testing.T) {
	low, high := slices.Repeat([]float64{0.2}, 50), slices.Repeat([]float64{0.6}, 50)
	low[0], low[1], high[1] = nan, nan, nan
	a, b := analysis.FromProbabilities(task.Cardinal(), low), analysis.FromProbabilities(task.Cardinal(), high)
	mean := analysis.Mean([]analysis.Behaviour{a, b})
	for i, want := range []float64{0.6, nan, 0.4} {
		near(t, "mean", mean.Accept[i], want, 1e-15)
	}
	near(t, "trials", mean.Trials[2], 2, 0)
	near(t, "misfit", analysis.Misfit(a, b), 0.4, 1e-14)
	other := analysis.FromProbabilities(task.Diagonal(), high)
	near(t, "mean of different tasks", analysis.Mean([]analysis.Behaviour{a, other}).Accuracy(), nan, 0)
	near(t, "misfit of different tasks", analysis.Misfit(a, other), nan, 0)
}

func TestTemperatures(t *testing.T) {
	grid := analysis.Temperatures()
	near(t, "count", float64(len(grid)), 20, 0)
	near(t, "first", grid[0], 0.004982, 1e-6)
	near(t, "the paper's best", grid[14], 2.603, 5e-4)
	near(t, "last", grid[19], 24.339, 1e-3)
}

func TestLogLikelihood(t *testing.T) {
	tally := analysis.NewTally(task.Cardinal())
	for _, accepted := range []bool{true, true, true, false} {
		tally.Add(task.Cardinal().At(0), accepted, false)
	}
	tally.Add(task.Cardinal().At(1), true, false)
	accept := make([]float64, 50)
	accept[0], accept[1] = 0.7, 1
	near(t, "likelihood", analysis.LogLikelihood(tally.Behaviour(), accept), 3*math.Log(0.7)+math.Log(0.3), 1e-14)
	accept[1] = 0
	if got := analysis.LogLikelihood(tally.Behaviour(), accept); !math.IsInf(got, -1) {
		t.Errorf("an impossible choice gave %v", got)
	}
	accept[1] = 2
	near(t, "not a probability", analysis.LogLikelihood(tally.Behaviour(), accept), nan, 0)
}

func TestNoDataGivesNaN(t *testing.T) {
	for name, b := range map[string]analysis.Behaviour{
		"zero value":   {},
		"empty group":  analysis.Mean(nil),
		"no trials":    analysis.NewTally(task.Cardinal()).Behaviour(),
		"short logits": analysis.FromLogits(task.Cardinal(), []float64{1}, 1),
		"short slices": {Design: task.Cardinal(), Accept: []float64{1}},
	} {
		relevant, _ := b.Profiles()
		f, l := b.Strategy()
		fit := b.Psychophysics()
		for _, got := range []float64{
			b.Accuracy(), b.Congruency(), relevant.Fit().Slope, relevant.Fit().At(0), f, l, fit.Bias, fit.Loss,
			analysis.Misfit(b, b), analysis.LogLikelihood(b, make([]float64, 50)),
		} {
			near(t, name, got, nan, 0)
		}
	}
}
