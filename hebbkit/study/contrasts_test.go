package study_test

import (
	"math"
	"slices"
	"testing"

	"hebbkit.local/hebbkit"
	"hebbkit.local/hebbkit/internal/want"
)

func TestTestsPairsRunsThatShareTheirDraws(t *testing.T) {
	size := []hebbkit.Setting{hebbkit.Hebbian, hebbkit.Interleaved, hebbkit.Runs(6), hebbkit.Trials(300)}
	swept := hebbkit.Sweep(append(size, hebbkit.Alpha(0, 0.5))...)
	accuracy := hebbkit.Numbers(swept.Behaviour(), "accuracy")
	var sum, squares float64
	for run := range 6 {
		d := accuracy[run] - accuracy[6+run]
		sum, squares = sum+d, squares+d*d
	}
	tests := swept.Tests("accuracy")
	want.Numbers(t, tests, "t", 1e-6, sum/math.Sqrt((6*squares-sum*sum)/5))
	want.Text(t, tests, "note", "paired by run")
	want.Numbers(t, hebbkit.Sweep(append(size, hebbkit.Vanilla)...).Tests("accuracy"), "df", 0, 5)
	want.Numbers(t, hebbkit.Sweep(append(size, hebbkit.Seed(1, 2))...).Tests("accuracy"), "df", 0, 10)
	want.Numbers(t, hebbkit.Sweep(append(size, hebbkit.Blocked)...).Tests("accuracy"), "df", 0, 10)
}

func TestEveryBlockLengthHasTheSameDefaults(t *testing.T) {
	r := hebbkit.Sweep(hebbkit.AllInputOja, hebbkit.Blocks(1), hebbkit.Blocks(24), hebbkit.Blocks(25))
	want.Numbers(t, r.Settings(), "eta", 0, 0.00258, 0.00258, 0.00258)
	want.Numbers(t, r.Settings(), "cue_scale", 0, 3, 3, 3)
}

func TestFramesShowDefaultsThatDiffer(t *testing.T) {
	size := []hebbkit.Setting{hebbkit.Blocked, hebbkit.Interleaved, hebbkit.Runs(2), hebbkit.Trials(50)}
	r := hebbkit.Sweep(append(size, hebbkit.Vanilla)...)
	want.Numbers(t, r.Summary(), "rate", 0, 0.03, 0.03, 0.2, 0.2)
	want.Numbers(t, hebbkit.Compare(r).Behaviour(), "cue_scale", 0, 4, 4, 5, 5)
	want.Text(t, r.Tests("accuracy"), "note", "cue_scale 4 against 5; rate 0.03 against 0.2")
	want.Numbers(t, r.FitEach(r.Simulate(1)), "rate", 0, 0.03, 0.03, 0.2, 0.2)

	alike := hebbkit.Sweep(append(size, hebbkit.Hebbian)...).Summary()
	if slices.Contains(alike.Names(), "rate") {
		t.Errorf("the groups have one rate, but the frame has %v", alike.Names())
	}
	nan := math.NaN()
	want.Numbers(t, hebbkit.Concat(alike, r.Summary()), "rate", 0, nan, nan, nan, nan, 0.03, 0.03, 0.2, 0.2)
}

func TestARankedCandidateHasOneSetOfSettings(t *testing.T) {
	size := []hebbkit.Setting{
		hebbkit.Vanilla, hebbkit.Blocked, hebbkit.Interleaved, hebbkit.Runs(5), hebbkit.Trials(200),
	}
	people := hebbkit.Sweep(size...).Simulate(2)
	byDefault := hebbkit.Rank(people, hebbkit.Sweep(size...))
	spelt := hebbkit.Rank(people, hebbkit.Sweep(append(size, hebbkit.Rate(0.03), hebbkit.CueScale(4))...))
	want.Numbers(t, byDefault.Summary(), "score", 0, hebbkit.Numbers(spelt.Summary(), "score")...)
	want.Text(t, hebbkit.Where(byDefault.Settings(), "learner", "vanilla"), "settings", "cue_scale 4, rate 0.03")
}

func TestSimulatedPeopleHaveNoSwitchCost(t *testing.T) {
	people := hebbkit.Train(hebbkit.SluggishHebbian, hebbkit.Interleaved, hebbkit.Runs(200), hebbkit.Trials(400)).
		Simulate(4)
	costs := hebbkit.Where(people.SwitchCosts(), "phase", "test")
	want.Numbers(t, hebbkit.Average(costs), "n_switch", 2, 100)
	want.Numbers(t, hebbkit.OneSample(costs, "accuracy_cost", 0), "t", 3, 0)
}
