package fit

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/go-gota/gota/dataframe"
	"gonum.org/v1/gonum/floats"

	"hebbkit.local/hebbkit/analysis"
	"hebbkit.local/hebbkit/frame"
	"hebbkit.local/hebbkit/stats"
)

// The yardsticks of a ranking.
const (
	noiseCeiling = "ceiling"
	otherPeople  = "other people"
	rewardsOnly  = "rewards only"
)

// A Contest is the outcome of [Rank].
type Contest struct {
	people []Group
	// standings run from the best learner to the worst.
	standings []standing
}

// Rank cross-validates networks, which need only be planned, on groups of people.
func Rank(groups, networks []Group) (*Contest, error) {
	groups = slices.Clone(groups)
	for i, g := range groups {
		if groups[i], _ = g.answering(); len(groups[i].Members) < folds {
			return nil, fmt.Errorf("group %q has %d participants who answered test trials, and ranking needs %d", g.Name, len(groups[i].Members), folds)
		}
	}
	candidates, err := candidatesFor(groups, networks)
	if err != nil {
		return nil, err
	}
	for _, c := range candidates {
		if slices.Contains([]string{noiseCeiling, otherPeople, rewardsOnly, "people"}, c.model) {
			return nil, fmt.Errorf("a ranking has its own %q: give the rule another name", c.model)
		}
		if err := c.shareDefaults(); err != nil {
			return nil, err
		}
	}
	standings, err := crossValidateAll(groups, append(candidates, knowingRewards(groups[0].Behaviour[0].Design, len(groups))))
	if err != nil {
		return nil, err
	}
	standings = append(standings, ceilings(groups)...)
	slices.SortStableFunc(standings, func(a, b standing) int { return cmp.Compare(floats.Sum(b.Scores), floats.Sum(a.Scores)) })
	return &Contest{groups, standings}, nil
}

// Fitted visits each model's networks for each group, with the settings that fit
// everybody best. Groups with equal draws share their random numbers.
func (c *Contest) Fitted(visit func(model, draws string, g Group)) {
	for _, s := range c.standings {
		for at, runs := range s.Logits {
			g := Group{Name: c.people[at].Name}
			for run, logits := range runs {
				g.Members = append(g.Members, run+1)
				g.Behaviour = append(g.Behaviour, analysis.FromProbabilities(c.people[at].Behaviour[0].Design, s.Readout.Accept(logits)))
			}
			visit(s.Learner, s.Draws[at], g)
		}
	}
}

// gains is each participant's score under a learner, less that under the first one that matches.
func (c *Contest) gains(s standing, reference func(standing) bool) []float64 {
	return floats.SubTo(make([]float64, len(s.Scores)), s.Scores, c.standings[slices.IndexFunc(c.standings, reference)].Scores)
}

func (c *Contest) byLearner(columns []string, fill func(s standing, add func(...any))) dataframe.DataFrame {
	table := frame.NewTable(append([]string{"learner"}, columns...)...)
	for _, s := range c.standings {
		fill(s, func(values ...any) { table.Add(append([]any{s.Learner}, values...)...) })
	}
	return table.Frame()
}

// Summary is study.Ranking.Summary.
func (c *Contest) Summary() dataframe.DataFrame {
	const resamples, seed = 2000, 1
	return c.byLearner([]string{"score", "score_low", "score_high", "lead", "lead_low", "lead_high"}, func(s standing, add func(...any)) {
		var values []any
		isModel := func(s standing) bool { return s.Candidates > 0 && s.Learner != rewardsOnly }
		for _, sample := range [][]float64{s.Scores, c.gains(s, isModel)} {
			low, high := stats.Bootstrap(sample, resamples, seed)
			values = append(values, stats.Describe(sample).Mean, low, high)
		}
		add(values...)
	})
}

// Scores is study.Ranking.Scores.
func (c *Contest) Scores() dataframe.DataFrame {
	return c.byLearner([]string{"group", "participant", "score", "gain"}, func(s standing, add func(...any)) {
		gains, i := c.gains(s, func(s standing) bool { return s.Learner == rewardsOnly }), 0
		for _, g := range c.people {
			for _, id := range g.Members {
				add(g.Name, id, s.Scores[i], gains[i])
				i++
			}
		}
	})
}

// Settings is study.Ranking.Settings.
func (c *Contest) Settings() dataframe.DataFrame {
	return c.byLearner([]string{"candidates", "diverged", "settings", "temperature", "lapse"}, func(s standing, add func(...any)) {
		if s.Candidates > 0 {
			add(s.Candidates, s.Diverged, s.Settings, s.Readout.Temperature, s.Readout.Lapse)
		}
	})
}
