package main

import (
	"math"
	"testing"

	"hebbkit.local/hebbkit"
	"hebbkit.local/hebbkit/analysis"
	"hebbkit.local/hebbkit/stats"
	"hebbkit.local/hebbkit/study"
	"hebbkit.local/hebbkit/task"
)

// Two independent scripts gave these scores for these rounded values.
func TestTheFirstThreeTermsGiveTheReferenceScores(t *testing.T) {
	t.Setenv("HEBBKIT_OFFLINE", "1")
	t.Chdir("../..") // where the data folder is
	reference := analysis.Tracker{Half: 45.5, Lapse: 0.013, Correlation: 0.5, Terms: []analysis.Term{
		{Mean: 5.16, Spread: 3.3, Drift: 0.153, Growth: analysis.WhollyGrowing},
		{Mean: 0.58, Spread: 0.45, Drift: 0.057, Growth: analysis.GrowingMean},
		{Mean: 0.71, Spread: 0.53, Drift: 0.138},
	}}
	for _, c := range []struct {
		experiment string
		design     task.Design
		want       float64
	}{
		{"1a", task.Cardinal(), -0.3347},
		{"2a", task.Cardinal(), -0.4140},
		{"1b", task.Grid(45, 135), -0.4213},
	} {
		trials := hebbkit.Humans(c.experiment).Trials()
		if study.Unavailable(trials.Err) {
			t.Skip(trials.Err)
		}
		if got := stats.Mean(scores(reference, peopleIn(trials, c.design))); !(math.Abs(got-c.want) < 0.00005) {
			t.Errorf("%s scores %.5f, and not %.4f", c.experiment, got, c.want)
		}
	}
}
