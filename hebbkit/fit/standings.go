package fit

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/go-gota/gota/dataframe"
	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"hebbkit.local/hebbkit/analysis"
	"hebbkit.local/hebbkit/frame"
	"hebbkit.local/hebbkit/internal/work"
	"hebbkit.local/hebbkit/stats"
)

// Fitted visits each model's networks for each group, with the settings that fit
// everybody best. Groups with equal draws share their random numbers.
func (c *Contest) Fitted(visit func(model, draws string, g Group)) {
	design := c.people[0].Behaviour[0].Design
	for _, s := range c.standings {
		for at, runs := range s.Logits {
			g := Group{Name: c.people[at].Name}
			for run, logits := range runs {
				g.Members = append(g.Members, run+1)
				g.Behaviour = append(g.Behaviour,
					analysis.FromProbabilities(design, s.Curve.Accept(design.Conditions(), logits)))
			}
			if len(runs) > 0 {
				visit(s.Learner, s.Draws[at], g)
			}
		}
	}
}

// gains is each participant's score under a learner, less that under the first one that matches, or else the best.
func (c *Contest) gains(s standing, reference func(standing) bool) []float64 {
	gains := overall(s.Scores)
	floats.Sub(gains, overall(c.standings[max(0, slices.IndexFunc(c.standings, reference))].Scores))
	return gains
}

func (c *Contest) byLearner(columns []string, fill func(s standing, add func(...any))) dataframe.DataFrame {
	table := frame.NewTable(append([]string{"learner"}, columns...)...)
	for _, s := range c.standings {
		fill(s, func(values ...any) { table.Add(append([]any{s.Learner}, values...)...) })
	}
	return table.Frame()
}

// place is a model's among the models under a seed. It is missing for a yardstick, or without a score.
func (c *Contest) place(s standing, seed int) any {
	if s.Yardstick || math.IsNaN(s.under(seed)) {
		return nil
	}
	place := 1
	for _, other := range c.standings {
		if !other.Yardstick && other.under(seed) > s.under(seed) {
			place++
		}
	}
	return place
}

func resampledMean(values []float64) stats.Resampled {
	picked := make([]float64, len(values))
	mean := func(drawn []int) float64 {
		for i, at := range drawn {
			picked[i] = values[at]
		}
		return stats.Mean(picked)
	}
	return stats.Bootstrap([][]int{frame.Rows(len(values))}, mean, func(mean float64) float64 { return mean })
}

// Summary is study.Ranking.Summary.
func (c *Contest) Summary() dataframe.DataFrame {
	return c.byLearner([]string{
		"score", "score_low", "score_high", "lead", "lead_low", "lead_high", "seed_sd", "places",
	}, func(s standing, add func(...any)) {
		var values []any
		for _, sample := range [][]float64{
			overall(s.Scores), c.gains(s, func(s standing) bool { return !s.Yardstick }),
		} {
			mean := resampledMean(sample)
			values = append(values, stats.Mean(sample), mean.Low, mean.High)
		}
		if c.place(s, 1) == nil {
			add(append(values, nil, "")...)
			return
		}
		seeds := frame.Rows(1 + otherSeeds)
		places := work.Each(seeds, func(seed int) int { return c.place(s, seed).(int) })
		span := fmt.Sprint(slices.Min(places))
		if slices.Max(places) > slices.Min(places) {
			span += fmt.Sprint(" to ", slices.Max(places))
		}
		add(append(values, stat.StdDev(work.Each(seeds, s.under), nil), span)...)
	})
}

// Seeds is study.Ranking.Seeds.
func (c *Contest) Seeds() dataframe.DataFrame {
	return c.byLearner([]string{"draw", "score", "place"}, func(s standing, add func(...any)) {
		for seed := 0; !s.Yardstick && seed <= otherSeeds; seed++ {
			add(seed+1, s.under(seed), c.place(s, seed))
		}
	})
}

// Scores is study.Ranking.Scores.
func (c *Contest) Scores() dataframe.DataFrame {
	columns := []string{"group", "participant", "score", "gain", "score_train", "score_test"}
	if c.method == ByGroup {
		columns = columns[:4]
	}
	return c.byLearner(columns, func(s standing, add func(...any)) {
		gains, i := c.gains(s, isLearner(rewardsOnly)), 0
		for _, g := range c.people {
			for _, id := range g.Members {
				add([]any{g.Name, id, s.Scores[i].All, gains[i], s.Scores[i].Train, s.Scores[i].Test}[:len(columns)]...)
				i++
			}
		}
	})
}

// Settings is study.Ranking.Settings.
func (c *Contest) Settings() dataframe.DataFrame {
	columns := []string{"candidates", "diverged", "settings", "temperature", "lapse", "bias"}
	if c.method == Tracked {
		columns = append(columns, trackerColumns()...)
	}
	return c.byLearner(columns, func(s standing, add func(...any)) {
		var more []any
		if c.method == Tracked {
			more = s.trackerValues(c.people[0].Behaviour[0].Design.Tasks())
		} else if s.Learner == plainCurve || s.Learner == learningCurve {
			s.Settings = strings.TrimPrefix(fmt.Sprintf("%s, intrusion %.2f", s.Settings, s.Curve.Intrusion), ", ")
		}
		if s.Candidates > 0 {
			add(append([]any{s.Candidates, s.Diverged, s.Settings, s.Curve.Temperature, s.Curve.Lapse, s.Curve.Bias},
				more...)...)
		}
	})
}
