package chart_test

import (
	"bytes"
	"math"
	"testing"

	"hebbkit.local/hebbkit"
	"hebbkit.local/hebbkit/chart"
	"hebbkit.local/hebbkit/internal/want"
)

// With two levels, an interval is that of the paired difference over √2.
func TestWithinPersonIntervalsAreThoseOfThePairedTest(t *testing.T) {
	table := hebbkit.NewTable("participant", "group", "cue", "rt")
	for person := range 10 {
		own := 10 * float64(person)
		table.Add(person, person/6, "a", own)
		table.Add(person, person/6, "b", own+1+math.Sin(own))
	}
	df := table.Frame()
	bars := hebbkit.Plot(df).Bars("cue", "rt").Colour("group").Within()
	paired := hebbkit.PairedBy(df, "rt", "cue", "group")
	var highs []float64
	for row, mean := range hebbkit.Numbers(bars.Numbers(), "rt") {
		margin := hebbkit.Numbers(paired, "ci_high")[row/2] - hebbkit.Numbers(paired, "difference")[row/2]
		highs = append(highs, mean+margin/math.Sqrt2)
	}
	want.Numbers(t, bars.Numbers(), "ci_high", 1e-9, highs...)

	svg, err := chart.Encode(bars.Legend("none"), ".svg")
	if err != nil || !bytes.Contains(svg, []byte("within learners")) {
		t.Errorf("the chart does not say what its intervals are: %v", err)
	}
	want.Error(t, hebbkit.Plot(df).Bars("group", "rt").Within().Err(), "same learners at every level")
	want.Error(t, hebbkit.Plot(hebbkit.Head(df, 19)).Bars("cue", "rt").Within().Err(), "same learners at every level")
	want.Error(t, hebbkit.Plot(df).Points("rt", "rt").Within().Err(), "Lines, Means or Bars")
}
