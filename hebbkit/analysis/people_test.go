package analysis_test

import (
	"errors"
	"math"
	"testing"

	"hebbkit.local/hebbkit/analysis"
	"hebbkit.local/hebbkit/dataset"
	"hebbkit.local/hebbkit/internal/datatest"
	"hebbkit.local/hebbkit/internal/work"
	"hebbkit.local/hebbkit/stats"
)

// people returns the test behaviour of experiment 1a's two extreme groups, as published.
func people(t *testing.T) (blocked, interleaved []analysis.Behaviour) {
	t.Helper()
	blocked, interleaved = peopleByDefault(t)
	return work.Each(blocked, analysis.Behaviour.AsPublished), work.Each(interleaved, analysis.Behaviour.AsPublished)
}

func peopleByDefault(t *testing.T) (blocked, interleaved []analysis.Behaviour) {
	t.Helper()
	datatest.Use(t)
	experiment, err := dataset.Humans("1a")
	if errors.Is(err, dataset.ErrUnavailable) {
		t.Skip(err)
	}
	if err != nil {
		t.Fatal(err)
	}
	groups := map[string][]analysis.Behaviour{}
	for _, person := range experiment.Participants {
		tally := analysis.NewTally(experiment.Design)
		for _, trial := range person.Trials {
			if trial.Test {
				tally.Add(trial.Condition(), trial.Choice == dataset.Accept, trial.Choice == dataset.Missed)
			}
		}
		groups[person.Group] = append(groups[person.Group], tally.Behaviour())
	}
	return groups["blocked200"], groups["interleaved"]
}

func TestPeopleAgreeWithFigure5(t *testing.T) {
	blocked, interleaved := people(t)
	// The means and t come from an independent implementation, printed from the paper.
	for _, c := range []struct {
		name                             string
		f                                func(analysis.Behaviour) float64
		blocked, interleaved, t, printed float64
	}{
		{"accuracy", analysis.Behaviour.Accuracy, 0.9177, 0.8757, 2.3237, 2.32},
		{"congruency", analysis.Behaviour.Congruency, 0.0492, 0.1366, -2.7359, -2.74},
		{"relevant slope", func(b analysis.Behaviour) float64 {
			p, _ := b.Profiles()
			return p.Fit().Slope
		}, 4.8695, 3.6102, 2.4089, nan},
		{
			"factorised",
			func(b analysis.Behaviour) float64 { f, _ := b.Strategy(); return f },
			0.6613,
			0.5250,
			3.0699,
			3.07,
		},
		{
			"linear",
			func(b analysis.Behaviour) float64 { _, l := b.Strategy(); return l },
			0.0794,
			0.1794,
			-3.1153,
			-3.12,
		},
	} {
		test := stats.Student(work.Each(blocked, c.f), work.Each(interleaved, c.f))
		near(t, c.name+", blocked", test.MeanA, c.blocked, 5e-5)
		near(t, c.name+", interleaved", test.MeanB, c.interleaved, 5e-5)
		near(t, c.name+", t", test.T, c.t, 5e-5)
		near(t, c.name+", df", test.DF, 93, 0)
		if !math.IsNaN(c.printed) {
			near(t, c.name+", printed t", test.T, c.printed, 0.005)
		}
	}
}

// The printed t comes from an optimiser that never leaves its start for two
// people. The reference values are SciPy's curve_fit, called as the authors do.
func TestPeoplesIrrelevantSlope(t *testing.T) {
	blocked, interleaved := people(t)
	slopes := func(group []analysis.Behaviour, fit func(analysis.Profile) analysis.Sigmoid) []float64 {
		return work.Each(group, func(b analysis.Behaviour) float64 { _, p := b.Profiles(); return fit(p).Slope })
	}
	releasedFit := func(p analysis.Profile) analysis.Sigmoid { return p.AsReleased(p.Fit()) }
	released := stats.Student(slopes(blocked, releasedFit), slopes(interleaved, releasedFit))
	near(t, "blocked", released.MeanA, 0.11410, 5e-5)
	near(t, "interleaved", released.MeanB, 0.32470, 5e-5)
	near(t, "t", released.T, -2.7662, 5e-4)
	near(t, "printed t", released.T, -2.77, 0.005)
	near(t, "printed p", released.P, 0.0068, 5e-5)

	everyone, stalled := append(blocked, interleaved...), 0
	best := slopes(everyone, analysis.Profile.Fit)
	for i, slope := range slopes(everyone, releasedFit) {
		if slope != best[i] {
			stalled++
		}
	}
	converged := stats.Student(best[:len(blocked)], best[len(blocked):])
	t.Logf("converged fits give t = %.5f, p = %.4f", converged.T, converged.P)
	if stalled != 2 || !(converged.T < 0 && converged.P < 0.01) {
		t.Errorf("%d fits differ, want 2, and converged fits give %+v", stalled, converged)
	}
}

func TestPeoplesPsychophysics(t *testing.T) {
	type fit = analysis.Psychophysical
	blocked, interleaved := people(t)
	a := work.Each(blocked, analysis.Behaviour.Psychophysics)
	b := work.Each(interleaved, analysis.Behaviour.Psychophysics)
	compare := func(f func(fit) float64) stats.Test { return stats.Student(work.Each(a, f), work.Each(b, f)) }

	// An independent implementation reaches these losses from 16 starts.
	loss := compare(func(p fit) float64 { return p.Loss })
	if loss.DF != 93 || loss.MeanA > 4.947 || loss.MeanB > 6.798 {
		t.Errorf("mean losses are too high: %+v", loss)
	}
	// Lower losses move the parameters a little, most of all the slope, to
	// which the loss is nearly blind once the boundary is sharp.
	bias, slope := compare(func(p fit) float64 { return p.Bias }), compare(func(p fit) float64 { return p.Slope })
	near(t, "bias, blocked", bias.MeanA, 2.0, 0.2)
	near(t, "bias, interleaved", bias.MeanB, 13.1, 0.2)
	near(t, "bias, t", bias.T, -2.98, 0.05)
	near(t, "slope, blocked", slope.MeanA, 15.9, 1)
	near(t, "slope, interleaved", slope.MeanB, 10.8, 1)
	lapse, offset := compare(func(p fit) float64 { return p.Lapse }), compare(func(p fit) float64 { return p.Offset })
	if !(bias.P < 0.05 && slope.P < 0.05 && lapse.P > 0.05 && offset.P > 0.05) {
		t.Errorf("p = %v, %v, %v, %v: only bias and slope differ in the paper", bias.P, slope.P, lapse.P, offset.P)
	}

	short := 0
	for i, single := range work.Each(append(blocked, interleaved...), analysis.Behaviour.PsychophysicsFromOneStart) {
		gap := single.Loss - append(a, b...)[i].Loss
		if !(gap > -1e-4) {
			t.Errorf("one start beat the search by %v", -gap)
		}
		if gap > 0.01 {
			short++
		}
	}
	t.Logf("one start stops short for %d people", short)
	if short == 0 {
		t.Error("one start should sometimes stop short")
	}
}

// The values are those of independent implementations: for the fits, SciPy's L-BFGS-B from 60 starts a person.
func TestPeopleByTheDefaultConventions(t *testing.T) {
	blocked, interleaved := peopleByDefault(t)
	compare := func(f func(analysis.Behaviour) float64) stats.Test {
		return stats.Student(work.Each(blocked, f), work.Each(interleaved, f))
	}
	near(t, "accuracy, t", compare(analysis.Behaviour.Accuracy).T, 2.3237, 5e-5)
	congruency := compare(analysis.Behaviour.Congruency)
	near(t, "congruency, blocked", congruency.MeanA, 0.04727, 5e-6)
	near(t, "congruency, interleaved", congruency.MeanB, 0.13656, 5e-6)
	near(t, "congruency, t", congruency.T, -2.7822, 5e-5)
	near(t, "slope, t", compare(func(b analysis.Behaviour) float64 { return b.Psychophysics().Slope }).T, 2.95276, 5e-5)
	near(t, "lapse, t", compare(func(b analysis.Behaviour) float64 { return b.Psychophysics().Lapse }).T, 0.51865, 5e-5)
}
