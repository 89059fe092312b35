package study

import (
	"fmt"
	"slices"

	"github.com/go-gota/gota/dataframe"

	"hebbkit.local/hebbkit/chart"
	"hebbkit.local/hebbkit/fit"
	"hebbkit.local/hebbkit/frame"
)

// A Ranking says which learners best predict people whom they were not fitted
// to. As a [Study] it holds the people, and each model with the settings that
// fit all of them best.
type Ranking struct {
	Study
	people  *People
	models  *Result
	method  fit.Method
	frozen  *Ranking
	outcome *fit.Contest
}

// Rank scores models by the likelihood of held-out participants' test choices.
// The details are at hebbkit.Rank.
func Rank(people *People, networks ...*Result) *Ranking {
	return newRanking(people, Join(networks...), fit.ByGroup, nil)
}

// RankByTrial is [Rank] for every choice.
// The details are at hebbkit.RankByTrial.
func RankByTrial(people *People, models ...*Result) *Ranking {
	return newRanking(people, Join(models...), fit.ByTrial, nil)
}

// Track is [RankByTrial] through a readout that follows each person.
// The details are at hebbkit.Track.
func Track(people *People, models ...*Result) *Ranking {
	if len(models) == 0 {
		return newRanking(people, &Result{}, fit.Tracked, nil)
	}
	return newRanking(people, Join(models...), fit.Tracked, nil)
}

func newRanking(people *People, models *Result, method fit.Method, frozen *Ranking) *Ranking {
	r := &Ranking{people: people, models: models, method: method, frozen: frozen}
	r.naming = naming{"learner", "group", "id"}
	r.published = models.published || people != nil && people.published
	r.settle(r.hold())
	return r
}

// hold holds the contest, and returns the people with the networks that fit them best.
func (r *Ranking) hold() (*roster, error) {
	if r.models.planErr != nil {
		return nil, fmt.Errorf("the models to rank: %w", r.models.planErr)
	}
	groups, err := r.people.targetsOf(r.models)
	if err != nil {
		return nil, err
	}
	r.outcome, err = r.contest(plain(groups))
	if err != nil {
		return nil, err
	}
	groups = slices.Clip(groups)
	r.outcome.Fitted(func(model, draws string, g fit.Group) {
		groups = append(groups, group{Group: g, learner: model, draws: draws})
	})
	return newRoster(r.naming, groups)
}

func (r *Ranking) contest(people []fit.Group) (*fit.Contest, error) {
	var frozen *fit.Contest
	if r.frozen != nil {
		if err := r.frozen.Err(); err != nil {
			return nil, err
		}
		frozen = r.frozen.outcome
	}
	if r.method != fit.ByGroup {
		return fit.RankByTrial(people, r.models.plans, r.method, frozen)
	}
	planned, err := r.models.planned()
	if err != nil {
		return nil, err
	}
	return fit.Rank(people, plain(planned.groups), frozen)
}

// On scores other people with nothing fitted to them: each learner keeps the
// settings and the readout that fit this ranking's people best.
func (r *Ranking) On(people *People) *Ranking {
	if r == nil || r.found == nil {
		return nil
	}
	return newRanking(people, r.models, r.method, r)
}

// AsPublished ranks the models again under the paper's conventions; see [Study.AsPublished].
func (r *Ranking) AsPublished() *Ranking {
	if r == nil || r.found == nil {
		return nil
	}
	return newRanking(r.people.AsPublished(), r.models, r.method, r.frozen.AsPublished())
}

func (r *Ranking) frame(of func(*fit.Contest) dataframe.DataFrame) dataframe.DataFrame {
	if err := r.Err(); err != nil {
		return frame.Failed(err)
	}
	return of(r.outcome)
}

// Summary has a row per learner, the best first. score is the held-out
// log-likelihood per choice, averaged over participants: 0 is perfect and
// −0.693 a coin toss. lead is the score less that of the best model, if there is one. Each has a
// 95% bootstrap interval over participants, and the lead's is the one that
// says whether two learners differ. seed_sd and places sum up [Ranking.Seeds].
func (r *Ranking) Summary() dataframe.DataFrame { return r.frame((*fit.Contest).Summary) }

// Seeds shows how far the order depends on the networks' random draws. It has
// five rows per model: the score as ranked, and with its best candidates trained
// and chosen among four more times. place is the model's among the models in that draw.
func (r *Ranking) Seeds() dataframe.DataFrame { return r.frame((*fit.Contest).Seeds) }

// Scores has a row per learner and participant, with the held-out score and
// its gain over that of "rewards only". By trial, it also has each phase's score.
func (r *Ranking) Scores() dataframe.DataFrame { return r.frame((*fit.Contest).Scores) }

// Settings has a row per model: how many candidates it had, how many of those
// diverged and were ruled out, and the swept settings, temperature, lapse and bias
// that fit all the people best. The settings include any defaults that Rank shared.
// After [Track], the tracker's other numbers follow.
func (r *Ranking) Settings() dataframe.DataFrame { return r.frame((*fit.Contest).Settings) }

// PlotScores draws each learner's gain over "rewards only". By trial it leaves out the ceiling, which is far above.
func (r *Ranking) PlotScores() chart.Chart {
	scores := r.Scores()
	if r != nil && r.method == fit.ByTrial {
		scores = frame.Where(scores, "learner", func(learner string) bool { return learner != "ceiling" })
	}
	return Plot(scores).Means("learner", "gain").HLine(0).YLabel("gain in log-likelihood per choice")
}

// Weights follows each person of a ranking made by [Track], under the learning curve. It has a row for each trial,
// each task, and each weight of that task: relevant, irrelevant and bias. A weight is in log odds per level.
//
// known is the estimate from the choices before the trial, and smoothed the one from all the person's choices.
// Each has a standard error. shown is true for the trial's own task, and met is "1st task" for the one that
// the person began with. The tracker's own numbers were fitted to the other folds.
func (r *Ranking) Weights() dataframe.DataFrame { return r.frame((*fit.Contest).Weights) }

// Predictions has a row for each trial of a ranking made by [Track]. Its column accept is the probability
// that the learning curve gave to accepting, from the person's earlier choices.
func (r *Ranking) Predictions() dataframe.DataFrame { return r.frame((*fit.Contest).Predictions) }

// PlotWeights draws each group's mean smoothed weights over the trials, for the tasks in the order of meeting them.
func (r *Ranking) PlotWeights() chart.Figure {
	weights := frame.Pick(r.Weights(), "group", "participant", "trial", "met", "weight", "smoothed")
	row := func(weight, label string) chart.Chart {
		return Plot(frame.Where(weights, "weight", weight)).Lines("trial", "smoothed").
			Colour("group").Facet("met").HLine(0).YLabel(label).Size(230, 100)
	}
	return chart.Above(
		row("relevant", "relevant weight"),
		row("irrelevant", "irrelevant weight").Legend("none"),
		row("bias", "bias").Legend("none"),
	)
}
