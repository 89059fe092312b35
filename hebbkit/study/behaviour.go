package study

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/go-gota/gota/dataframe"
	"github.com/go-gota/gota/series"

	"hebbkit.local/hebbkit/analysis"
	"hebbkit.local/hebbkit/fit"
	"hebbkit.local/hebbkit/frame"
	"hebbkit.local/hebbkit/internal/work"
	"hebbkit.local/hebbkit/sweep"
)

func behaviourMeasures() []string {
	return []string{"accuracy", "congruency", "relevant_slope", "irrelevant_slope", "factorised", "linear"}
}

const releasedSlope = "irrelevant_slope_released"

func psychophysicalMeasures() []string { return []string{"bias", "lapse", "slope", "offset", "loss"} }

// Behaviour has a row per learner, with the measures of the paper's Figure 5:
// accuracy, congruency, relevant_slope, irrelevant_slope, factorised and
// linear. A network's choices are its probabilities at its Temperature.
//
// irrelevant_slope_released is that slope as the authors' optimiser finds it,
// which stalls at 0 when there is no linear trend; it explains the paper's
// printed digits. missing_conditions counts the test conditions without an answer.
// If people's design cannot support a measure, a last column, note, says why.
func (s *Study) Behaviour() dataframe.DataFrame {
	return s.noted(behaviourMeasures(), s.measured(measurers...))
}

// A measurer works out some measures that share their work.
type measurer struct {
	names []string
	of    func(conduct) []any
}

// A conduct is one learner's behaviour. What several measurers need is worked out once.
type conduct struct {
	analysis.Behaviour
	profiles      func() (relevant, irrelevant analysis.Profile)
	irrelevantFit func() analysis.Sigmoid
}

func conductOf(b analysis.Behaviour) conduct {
	profiles := sync.OnceValues(b.Profiles)
	return conduct{b, profiles, sync.OnceValue(func() analysis.Sigmoid {
		_, irrelevant := profiles()
		return irrelevant.Fit()
	})}
}

var measurers = []measurer{
	{[]string{"accuracy"}, func(b conduct) []any { return []any{b.Accuracy()} }},
	{[]string{"congruency"}, func(b conduct) []any { return []any{b.Congruency()} }},
	{[]string{"relevant_slope", "irrelevant_slope"}, func(b conduct) []any {
		relevant, _ := b.profiles()
		return []any{relevant.Fit().Slope, b.irrelevantFit().Slope}
	}},
	{[]string{"factorised", "linear"}, func(b conduct) []any {
		factorised, linear := b.Strategy()
		return []any{factorised, linear}
	}},
	{[]string{releasedSlope, "missing_conditions"}, func(b conduct) []any {
		_, irrelevant := b.profiles()
		return []any{irrelevant.AsReleased(b.irrelevantFit()).Slope, b.Missing()}
	}},
}

func (s *Study) measured(all ...measurer) dataframe.DataFrame {
	var names []string
	for _, m := range all {
		names = append(names, m.names...)
	}
	return s.byMember(names, func(g *group, member int, add row) {
		b := conductOf(g.Behaviour[member])
		values := make([]any, 0, len(names))
		for _, m := range all {
			values = append(values, m.of(b)...)
		}
		add(values...)
	})
}

// noted adds to a frame with a row per learner why any of the measures is missing by design.
func (s *Study) noted(measures []string, df dataframe.DataFrame) dataframe.DataFrame {
	if df.Err != nil {
		return df
	}
	r, _ := s.learners() // the frame has carried any error
	var notes []string
	for _, g := range r.groups {
		var reasons []string
		for _, measure := range measures {
			reasons = append(reasons, g.unsupported[measure])
		}
		notes = append(notes, slices.Repeat([]string{strings.Join(work.Without(reasons, ""), "; ")}, len(g.Members))...)
	}
	if len(work.Without(notes, "")) == 0 {
		return df
	}
	return df.Mutate(series.New(notes, series.String, "note"))
}

// Choices has a row per learner and test condition: task, x, y, reward, and
// accept, the probability of accepting.
func (s *Study) Choices() dataframe.DataFrame {
	return s.byMember([]string{"task", "x", "y", "reward", "accept"}, func(g *group, member int, add row) {
		b := g.Behaviour[member]
		for index, reward := range b.Design.Rewards() {
			c := b.Design.At(index)
			add(c.Task, level(b.Design, c.X), level(b.Design, c.Y), reward, b.Accept[index])
		}
	})
}

func dimensions(b analysis.Behaviour, visit func(name string, p analysis.Profile)) {
	relevant, irrelevant := b.Profiles()
	visit("relevant", relevant)
	visit("irrelevant", irrelevant)
}

// Profiles gives each learner's probability to accept at each level of the
// relevant and of the irrelevant dimension.
func (s *Study) Profiles() dataframe.DataFrame {
	return s.byMember([]string{"dimension", "level", "accept"}, func(g *group, member int, add row) {
		dimensions(g.Behaviour[member], func(name string, p analysis.Profile) {
			for i, level := range p.Levels {
				add(name, level, p.Accept[i])
			}
		})
	})
}

// Sigmoids traces the sigmoid that best fits each group's mean profile, in the
// columns of [Study.Profiles].
func (s *Study) Sigmoids() dataframe.DataFrame {
	return s.byGroup([]string{"dimension", "level", "accept"}, func(g group, add row) {
		dimensions(analysis.Mean(g.Behaviour), func(name string, p analysis.Profile) {
			if len(p.Levels) == 0 {
				return
			}
			fit := p.Fit()
			for _, level := range sweep.Steps(p.Levels[0], p.Levels[len(p.Levels)-1], 41) {
				add(name, level, fit.At(level))
			}
		})
	})
}

// Psychophysics fits the five-parameter model of the paper's Figure 6 to each
// learner. Its columns are bias (degrees towards the irrelevant dimension),
// lapse, slope, offset and the fit's loss. It maximises the likelihood, with a
// weak prior on people's slopes; [Study.AsPublished] selects the paper's loss.
func (s *Study) Psychophysics() dataframe.DataFrame { return s.psychophysics(false) }

// PsychophysicsFromOneStart is [Study.Psychophysics] from a single starting
// point, as in the paper. It often stops short of the best fit, and is here to show that.
func (s *Study) PsychophysicsFromOneStart() dataframe.DataFrame { return s.psychophysics(true) }

func (s *Study) psychophysics(oneStart bool) dataframe.DataFrame {
	r, err := s.learners()
	if err != nil {
		return frame.Failed(err)
	}
	advance, done := work.Watch.Start("Fitting", len(r.groups))
	defer done()
	return s.noted(
		psychophysicalMeasures(),
		r.byGroup(append([]string{r.member}, psychophysicalMeasures()...), func(_ int, g group, add row) {
			for member, p := range fit.Psychophysics(g.Group, oneStart) {
				add(r.id(g, member), p.Bias, p.Lapse, p.Slope, p.Offset, p.Loss)
			}
			advance(1)
		}),
	)
}

// measurements returns a look-up of the frame that has a measure's column.
// Measures that share a frame share its fits.
func (s *Study) measurements() func(measure string) dataframe.DataFrame {
	frames := map[string]func() dataframe.DataFrame{}
	offer := func(names []string, compute func() dataframe.DataFrame) {
		once := sync.OnceValue(compute)
		for _, name := range names {
			frames[name] = once
		}
	}
	offer(psychophysicalMeasures(), s.Psychophysics)
	for _, m := range measurers {
		offer(work.Without(m.names, "missing_conditions"), func() dataframe.DataFrame {
			return s.noted(m.names, s.measured(m))
		})
	}
	return func(measure string) dataframe.DataFrame {
		if compute := frames[measure]; compute != nil {
			return compute()
		}
		known := strings.Join(append(behaviourMeasures(), psychophysicalMeasures()...), ", ")
		return frame.Failed(cmp.Or(s.Err(), fmt.Errorf("unknown measure %q: choose from %s", measure, known)))
	}
}
