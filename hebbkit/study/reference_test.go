package study_test

import (
	"errors"
	"math"
	"testing"

	"github.com/go-gota/gota/dataframe"

	"hebbkit.local/hebbkit"
	"hebbkit.local/hebbkit/dataset"
	"hebbkit.local/hebbkit/internal/datatest"
	"hebbkit.local/hebbkit/internal/want"
	"hebbkit.local/hebbkit/stats"
)

// The reference values are means of 50 runs of the authors' code, with other seeds.
var freshSeed = hebbkit.Seed(20261231)

// agrees allows four standard errors of the difference between two 50-run
// means, plus half of the reference's last printed digit.
func agrees(t *testing.T, df dataframe.DataFrame, column string, expected, lastDigit float64) {
	t.Helper()
	if df.Err != nil {
		t.Fatal(df.Err)
	}
	d := stats.Describe(hebbkit.Numbers(df, column))
	if !(math.Abs(d.Mean-expected) <= 4*math.Sqrt2*d.SEM+lastDigit/2) {
		t.Errorf("%s is %.4g ± %.2g, want %g", column, d.Mean, d.SEM, expected)
	}
}

func TestNetworksAgreeWithTheAuthorsRuns(t *testing.T) {
	for _, c := range []struct {
		model                                        hebbkit.Model
		curriculum                                   hebbkit.Curriculum
		alpha                                        float64
		task1, task2, correlation, written, released float64
		grid, orthogonal, diagonal                   float64
	}{
		{hebbkit.Vanilla, hebbkit.Blocked, 0, 0.60, 1, -0.24, 0.7, 9, 1.46, -0.54, -0.53},
		{hebbkit.Vanilla, hebbkit.Interleaved, 0, 1, 1, -0.64, 8, 28, 0.42, 0.72, -0.32},
		{hebbkit.Vanilla, hebbkit.Interleaved, 0.9, 0.80, 0.80, 0.13, 5, 7, 0.38, -1.26, 1.18},
		{hebbkit.ManualGating, hebbkit.Blocked, 0, 1, 1, -1, 68, 42, 0, 0.87, 0.14},
		{hebbkit.Hebbian, hebbkit.Blocked, 0, 1, 1, -1, 54, 44, 0.01, 1, -0.02},
		{hebbkit.Hebbian, hebbkit.Interleaved, 0.9, 0.97, 0.97, -1, 12, 28, -0.16, 0.74, 0.41},
		{hebbkit.Hebbian, hebbkit.Interleaved, 0.95, 0.82, 0.80, -1, 0.2, 0.4, 0.22, -0.88, 1.34},
	} {
		t.Run(c.model.String()+" "+c.curriculum.String(), func(t *testing.T) {
			r := hebbkit.Train(c.model, c.curriculum, hebbkit.Alpha(c.alpha), freshSeed)
			summary, rsa := r.Summary(), r.RSA()
			agrees(t, summary, "accuracy_task1", c.task1, 0.01)
			agrees(t, summary, "accuracy_task2", c.task2, 0.01)
			agrees(t, summary, "cue_correlation", c.correlation, 0.01)
			agrees(t, summary, "selective", c.written, 1)
			agrees(t, hebbkit.Where(r.Selectivity(), "units", "agnostic"), "percent_released", 100-c.released, 1)
			agrees(t, rsa, "grid", c.grid, 0.01)
			agrees(t, rsa, "orthogonal", c.orthogonal, 0.01)
			agrees(t, rsa, "diagonal", c.diagonal, 0.01)
		})
	}
}

func TestBehaviourAgreesWithTheAuthorsRuns(t *testing.T) {
	for _, c := range []struct {
		result                                                         *hebbkit.Result
		accuracy, congruency, relevant, irrelevant, factorised, linear float64
	}{
		{hebbkit.Train(hebbkit.Hebbian, hebbkit.Blocked, freshSeed), 0.941, 0.035, 3.20, 0.114, 0.94, 0.11},
		{hebbkit.Train(hebbkit.SluggishHebbian, hebbkit.Interleaved, freshSeed), 0.888, 0.135, 2.26, 0.340, 0.71, 0.31},
		{hebbkit.Train(hebbkit.Vanilla, hebbkit.Blocked, freshSeed), 0.806, 0.475, 1.40, 1.02, 0.21, 0.40},
		{hebbkit.Train(hebbkit.Vanilla, hebbkit.Interleaved, freshSeed), 1, 0, 10, 0.07, 0.96, 0.06},
	} {
		df := c.result.Behaviour()
		agrees(t, df, "accuracy", c.accuracy, 0.001)
		agrees(t, df, "congruency", c.congruency, 0.001)
		agrees(t, df, "relevant_slope", c.relevant, 0.01)
		agrees(t, df, "irrelevant_slope", c.irrelevant, 0.01)
		agrees(t, df, "factorised", c.factorised, 0.01)
		agrees(t, df, "linear", c.linear, 0.01)
	}
	for length, expected := range map[int]float64{200: 0.947, 20: 0.948, 2: 0.776} {
		agrees(t, hebbkit.Train(hebbkit.SluggishHebbian, hebbkit.Blocks(length), freshSeed).Behaviour(),
			"accuracy", expected, 0.001)
	}
}

func TestFitFindsThePapersAlphaAndTemperature(t *testing.T) {
	datatest.Use(t)
	people := hebbkit.Humans().Groups("interleaved")
	if err := people.Err(); errors.Is(err, dataset.ErrUnavailable) {
		t.Skip(err)
	}
	grid := hebbkit.Sweep(hebbkit.Hebbian, hebbkit.Interleaved, hebbkit.Alpha(hebbkit.Steps(0, 0.95, 20)...), freshSeed)
	best := hebbkit.Lowest(grid.Fit(people), "error")
	alpha, temperature := hebbkit.Mean(best, "alpha"), hebbkit.Mean(best, "temperature")
	if alpha != 0.9 || math.Abs(temperature-2.603) > 0.001 {
		t.Errorf("best fit at α %g, T %g", alpha, temperature)
	}
	diagonal := hebbkit.Train(hebbkit.Hebbian, hebbkit.Blocked, hebbkit.Angles(45, 135), hebbkit.Runs(1))
	want.Error(t, diagonal.Fit(people).Err, "Angles")
}

// Oja's rule ends at the first principal component, which is (1, −1)/√2 on the cues.
func TestOjaUnitFindsTheFirstComponent(t *testing.T) {
	end := hebbkit.Where(hebbkit.OjaUnit(hebbkit.Trials(400)), "trial", 400)
	loadings := hebbkit.InputPCA(hebbkit.CueScale(5)).Loadings
	for task, expected := range map[int]float64{1: math.Sqrt2 / 2, 2: -math.Sqrt2 / 2} {
		if got := hebbkit.Mean(hebbkit.Where(end, "task", task), "aligned_weight"); math.Abs(got-expected) > 0.02 {
			t.Errorf("task %d's weight is %g, want %g", task, got, expected)
		}
	}
	got := hebbkit.Mean(hebbkit.Where(loadings, "input", "cue 1"), "pc1")
	if math.Abs(math.Abs(got)-math.Sqrt2/2) > 1e-9 {
		t.Errorf("cue 1 loads %g", got)
	}
}

// The revision's reference values are from an independent implementation.
func TestTheRevisionAt400Trials(t *testing.T) {
	blocked := hebbkit.Temperature(0.6809)
	for _, c := range []struct {
		result                             *hebbkit.Result
		task1, task2, accuracy, congruency float64
	}{
		{
			hebbkit.Train(hebbkit.Vanilla, hebbkit.Blocked, hebbkit.Trials(400),
				hebbkit.CueScale(2), hebbkit.Rate(0.2), freshSeed),
			0.60,
			1,
			0.787,
			0.499,
		},
		{hebbkit.Train(hebbkit.AllInputOja, hebbkit.Blocked, blocked, freshSeed), 0.95, 1, 0.966, 0.075},
		{
			hebbkit.Train(hebbkit.AllInputOja, hebbkit.Blocked, blocked, hebbkit.Eta(0), freshSeed),
			0.73,
			1,
			0.873,
			0.308,
		},
		{
			hebbkit.Train(hebbkit.AllInputOja, hebbkit.Interleaved,
				hebbkit.Temperature(1.0647), hebbkit.Alpha(0.4259), freshSeed),
			0.98,
			0.98,
			0.920,
			0.146,
		},
	} {
		agrees(t, c.result.Summary(), "accuracy_task1", c.task1, 0.01)
		agrees(t, c.result.Summary(), "accuracy_task2", c.task2, 0.01)
		agrees(t, c.result.Behaviour(), "accuracy", c.accuracy, 0.001)
		agrees(t, c.result.Behaviour(), "congruency", c.congruency, 0.001)
	}
}

func TestTheRevisionOnTrees(t *testing.T) {
	datatest.Use(t)
	defaults := hebbkit.Train(hebbkit.Hebbian, hebbkit.Blocked, hebbkit.Trees, hebbkit.Runs(10))
	if err := defaults.Err(); errors.Is(err, dataset.ErrUnavailable) {
		t.Skip(err)
	}
	if kept := hebbkit.Mean(defaults.Summary(), "accuracy_task1"); kept < 0.95 {
		t.Errorf("with the defaults, task 1 ends at %g", kept)
	}
	// Their rewards are 25 times ours, and so our rates 25 times theirs.
	for _, c := range []struct{ cue, rate, eta, task1, task2 float64 }{
		{4, 0.00197, 0.00085, 0.90, 0.72}, {2, 0.002, 0.003, 0.94, 1}, {2, 0.002, 0, 0.63, 1},
	} {
		summary := hebbkit.Train(
			hebbkit.Hebbian, hebbkit.Blocked, hebbkit.Trees, hebbkit.InputScale(1),
			hebbkit.Layers(2), hebbkit.ReadoutSD(0.01),
			hebbkit.Trials(2500), hebbkit.CueScale(c.cue), hebbkit.Rate(25*c.rate), hebbkit.Eta(c.eta), freshSeed,
		).
			Summary()
		agrees(t, summary, "accuracy_task1", c.task1, 0.01)
		agrees(t, summary, "accuracy_task2", c.task2, 0.01)
	}
}
