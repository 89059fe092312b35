package fit_test

import (
	"math"
	"testing"

	"hebbkit.local/hebbkit"
)

func TestSimulatedChoicesFollowTheNetworks(t *testing.T) {
	const repeats = 20_000
	networks := hebbkit.Train(hebbkit.Hebbian, hebbkit.Blocked, hebbkit.Runs(2), hebbkit.Angles(45, 135))
	expected := hebbkit.Numbers(networks.Choices(), "accept")
	got := hebbkit.Numbers(networks.Simulate(repeats).Choices(), "accept")
	if len(got) != 100 {
		t.Fatalf("%d conditions, want 50 for each of two people", len(got))
	}
	for i, p := range expected {
		if math.Abs(got[i]-p) > 4*math.Sqrt(p*(1-p)/repeats)+1.0/repeats {
			t.Errorf("row %d: %g of the choices accept, and the network's probability is %g", i, got[i], p)
		}
	}
}

func TestFitEachRecoversWhatCanBeIdentified(t *testing.T) {
	both := func(settings ...hebbkit.Setting) *hebbkit.Result {
		return hebbkit.Sweep(append(settings, hebbkit.Hebbian,
			hebbkit.Blocked, hebbkit.Interleaved, hebbkit.Runs(12))...)
	}
	people := both(hebbkit.Alpha(0.95), hebbkit.Temperature(2), hebbkit.Seed(2)).Simulate(4)
	fits := both(hebbkit.Alpha(0, 0.5, 0.95)).FitEach(people)
	for _, c := range []struct {
		group, column       string
		expected, tolerance float64
	}{
		{"interleaved", "alpha", 0.95, 1e-9},
		{"interleaved", "plausible", 1.0 / 3, 1e-9},
		{"interleaved", "temperature", 2, 0.4},
		{"blocked", "temperature", 2, 0.4},
		{"blocked", "plausible", 1, 0.1}, // one switch of task leaves no trace of α
	} {
		got := hebbkit.Mean(hebbkit.Where(fits, "group", c.group), c.column)
		if !(math.Abs(got-c.expected) <= c.tolerance) {
			t.Errorf("%s %s = %g, want %g", c.group, c.column, got, c.expected)
		}
	}
}

func TestOwnOrderFindsAnEffectOnlyWhereThereIsOne(t *testing.T) {
	own := hebbkit.ReadTrials("../../data/example_trials.csv").OwnTrials("blocked")
	networks := hebbkit.Sweep(hebbkit.AllInputOja, own, hebbkit.Seed(1, 2, 3, 4))

	shaped := hebbkit.Train(hebbkit.AllInputOja, own, hebbkit.Seed(5)).Simulate(4)
	if p := hebbkit.Mean(networks.OwnOrder(shaped), "p"); !(p < 0.001) {
		t.Errorf("p = %g for people who learned from those very orders", p)
	}
	// Seeds 1 to 4 would give each of them their predictor's initial weights.
	unrelated := hebbkit.Train(hebbkit.AllInputOja, hebbkit.Blocked, hebbkit.Runs(16), hebbkit.Seed(6)).Simulate(4)
	if p := hebbkit.Mean(networks.OwnOrder(unrelated), "p"); !(p > 0.01) {
		t.Errorf("p = %g for people who learned from other orders", p)
	}
}
