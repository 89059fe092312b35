package study

import (
	"slices"
	"sync"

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
	outcome func() (*fit.Contest, error)
}

// Rank is hebbkit.Rank.
func Rank(people *People, networks ...*Result) *Ranking {
	r := &Ranking{people: people, models: Join(networks...)}
	targets := sync.OnceValues(func() ([]group, error) { return people.targetsOf(r.models) })
	r.outcome = sync.OnceValues(func() (*fit.Contest, error) {
		planned, err := r.models.planned()
		if err != nil {
			return nil, err
		}
		groups, err := targets()
		if err != nil {
			return nil, err
		}
		return fit.Rank(plain(groups), plain(planned.groups))
	})
	r.Study = newStudy(naming{"learner", "group", "id"}, r.models.published || people != nil && people.published, func() ([]group, error) {
		c, err := r.outcome()
		if err != nil {
			return nil, err
		}
		groups, err := targets()
		groups = slices.Clip(groups)
		c.Fitted(func(model, draws string, g fit.Group) {
			groups = append(groups, group{Group: g, learner: model, draws: draws})
		})
		return groups, err
	})
	return r
}

// AsPublished ranks the models again under the paper's conventions; see [Study.AsPublished].
func (r *Ranking) AsPublished() *Ranking {
	if r == nil {
		return nil
	}
	return Rank(r.people.AsPublished(), r.models)
}

func (r *Ranking) frame(of func(*fit.Contest) dataframe.DataFrame) dataframe.DataFrame {
	if err := r.Err(); err != nil {
		return frame.Failed(err)
	}
	c, _ := r.outcome()
	return of(c)
}

// Summary has a row per learner, the best first. score is the held-out
// log-likelihood per choice, averaged over participants: 0 is perfect and
// −0.693 a coin toss. lead is the score less that of the best model. Each has a
// 95% bootstrap interval over participants, and the lead's is the one that
// says whether two learners differ.
func (r *Ranking) Summary() dataframe.DataFrame { return r.frame((*fit.Contest).Summary) }

// Scores has a row per learner and participant, with the held-out score and
// its gain over that of "rewards only".
func (r *Ranking) Scores() dataframe.DataFrame { return r.frame((*fit.Contest).Scores) }

// Settings has a row per model: how many candidates it had, how many of those
// diverged and were ruled out, and the swept settings, temperature and lapse
// that fit all the people best. The settings include any defaults that Rank shared.
func (r *Ranking) Settings() dataframe.DataFrame { return r.frame((*fit.Contest).Settings) }

// PlotScores draws each learner's gain over "rewards only".
func (r *Ranking) PlotScores() chart.Chart {
	return Plot(r.Scores()).Means("learner", "gain").HLine(0).YLabel("gain in log-likelihood per choice")
}
