package hebbkit

import (
	"cmp"
	"fmt"
	"slices"
	"sync"

	"github.com/go-gota/gota/dataframe"
	"gonum.org/v1/gonum/floats"

	"hebbkit.local/hebbkit/analysis"
	"hebbkit.local/hebbkit/internal/frame"
)

// The yardsticks of a ranking.
const (
	noiseCeiling = "ceiling"
	otherPeople  = "other people"
	rewardsOnly  = "rewards only"
)

// A Ranking says which learners best predict people whom they were not fitted
// to. As a [Study] it holds the people, and each model with the settings that
// fit all of them best.
type Ranking struct {
	Study
	people   *People
	networks *Result
	outcome  func() (*contest, error)
}

type contest struct {
	people []group
	// standings run from the best learner to the worst.
	standings []standing
}

// Rank scores models by the likelihood of held-out participants' test choices.
// Each group of people is predicted by the networks whose curriculum has its name.
//
// A model's free parameters are the settings swept for it, a temperature and a
// lapse rate. They are the same for all groups, and are chosen on four fifths
// of the people to predict the other fifth, five times over. Where a default
// depends on the curriculum, all groups take the one for blocked training.
//
// Three yardsticks join the ranking. "rewards only" takes the true rewards as
// its logits. "other people" predicts each person from the training folds of
// their group, and "ceiling" from the whole group, themselves included.
func Rank(people *People, networks ...*Result) *Ranking {
	joined := Join(networks...)
	r := &Ranking{people: people, networks: joined, outcome: sync.OnceValues(func() (*contest, error) { return holdContest(people, joined) })}
	r.Study = newStudy(naming{"learner", "group", "id"}, joined.published || people != nil && people.published, func() ([]group, error) {
		c, err := r.contest()
		if err != nil {
			return nil, err
		}
		return c.fitted(), nil
	})
	return r
}

// AsPublished ranks the models again under the paper's conventions; see [Study.AsPublished].
func (r *Ranking) AsPublished() *Ranking {
	if r == nil {
		return nil
	}
	return Rank(r.people.AsPublished(), r.networks)
}

func (r *Ranking) contest() (*contest, error) {
	if r == nil || r.outcome == nil {
		return nil, errUndeclared
	}
	return r.outcome()
}

func holdContest(people *People, networks *Result) (*contest, error) {
	planned, err := networks.planned()
	if err != nil {
		return nil, err
	}
	groups, err := people.targetsOf(networks)
	if err != nil {
		return nil, err
	}
	groups = slices.Clone(groups)
	for i, g := range groups {
		if groups[i], _ = g.answering(); len(groups[i].members) < folds {
			return nil, fmt.Errorf("group %q has %d participants who answered test trials, and ranking needs %d", g.name, len(groups[i].members), folds)
		}
	}
	candidates, err := candidatesFor(groups, planned.groups)
	if err != nil {
		return nil, err
	}
	for _, c := range candidates {
		if slices.Contains([]string{noiseCeiling, otherPeople, rewardsOnly, groups[0].learner}, c.model) {
			return nil, fmt.Errorf("a ranking has its own %q: give the rule another name", c.model)
		}
		if err := c.shareDefaults(); err != nil {
			return nil, err
		}
	}
	standings, err := crossValidateAll(groups, append(candidates, knowingRewards(groups[0].behaviour[0].Tasks, len(groups))))
	if err != nil {
		return nil, err
	}
	standings = append(standings, ceilings(groups)...)
	slices.SortStableFunc(standings, func(a, b standing) int { return cmp.Compare(floats.Sum(b.Scores), floats.Sum(a.Scores)) })
	return &contest{groups, standings}, nil
}

func (c *contest) fitted() []group {
	groups := slices.Clone(c.people)
	for _, s := range c.standings {
		for at, runs := range s.Logits {
			g := group{learner: s.Learner, name: c.people[at].name, draws: s.Draws[at]}
			for run, logits := range runs {
				g.members = append(g.members, run+1)
				g.behaviour = append(g.behaviour, analysis.FromProbabilities(c.people[at].behaviour[0].Tasks, s.Readout.Accept(logits)))
			}
			groups = append(groups, g)
		}
	}
	return groups
}

// gains is each participant's score under a learner, less that under the first one that matches.
func (c *contest) gains(s standing, reference func(standing) bool) []float64 {
	return floats.SubTo(make([]float64, len(s.Scores)), s.Scores, c.standings[slices.IndexFunc(c.standings, reference)].Scores)
}

func (r *Ranking) byLearner(columns []string, fill func(c *contest, s standing, add row)) dataframe.DataFrame {
	c, err := r.contest()
	if err != nil {
		return frame.Failed(err)
	}
	table := frame.NewTable(append([]string{"learner"}, columns...)...)
	for _, s := range c.standings {
		fill(c, s, func(values ...any) { table.Add(append([]any{s.Learner}, values...)...) })
	}
	return table.Frame()
}

// Summary has a row per learner, the best first. score is the held-out
// log-likelihood per choice, averaged over participants: 0 is perfect and
// −0.693 a coin toss. lead is the score less that of the best model. Each has a
// 95% bootstrap interval over participants, and the lead's is the one that
// says whether two learners differ.
func (r *Ranking) Summary() dataframe.DataFrame {
	const resamples, seed = 2000, 1
	return r.byLearner([]string{"score", "score_low", "score_high", "lead", "lead_low", "lead_high"}, func(c *contest, s standing, add row) {
		var values []any
		isModel := func(s standing) bool { return s.Candidates > 0 && s.Learner != rewardsOnly }
		for _, sample := range [][]float64{s.Scores, c.gains(s, isModel)} {
			low, high := analysis.Bootstrap(sample, resamples, seed)
			values = append(values, analysis.Describe(sample).Mean, low, high)
		}
		add(values...)
	})
}

// Scores has a row per learner and participant, with the held-out score and
// its gain over that of "rewards only".
func (r *Ranking) Scores() dataframe.DataFrame {
	return r.byLearner([]string{"group", "participant", "score", "gain"}, func(c *contest, s standing, add row) {
		gains, i := c.gains(s, func(s standing) bool { return s.Learner == rewardsOnly }), 0
		for _, g := range c.people {
			for _, id := range g.members {
				add(g.name, id, s.Scores[i], gains[i])
				i++
			}
		}
	})
}

// Settings has a row per model: how many candidates it had, how many of those
// diverged and were ruled out, and the swept settings, temperature and lapse
// that fit all the people best. The settings include any defaults that [Rank] shared.
func (r *Ranking) Settings() dataframe.DataFrame {
	return r.byLearner([]string{"candidates", "diverged", "settings", "temperature", "lapse"}, func(_ *contest, s standing, add row) {
		if s.Candidates > 0 {
			add(s.Candidates, s.Diverged, s.Settings, s.Readout.Temperature, s.Readout.Lapse)
		}
	})
}

// PlotScores draws each learner's gain over "rewards only".
func (r *Ranking) PlotScores() Chart {
	return Plot(r.Scores()).Means("learner", "gain").HLine(0).YLabel("gain in log-likelihood per choice")
}

func (r *Ranking) overview() []any { return []any{r.PlotScores(), r.Summary()} }
