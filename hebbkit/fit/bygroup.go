package fit

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"hebbkit.local/hebbkit/analysis"
	"hebbkit.local/hebbkit/internal/work"
	"hebbkit.local/hebbkit/task"
)

// byGroup judges test choices, by one prediction for a whole group.
type byGroup struct {
	panel
	pools [][]analysis.Behaviour // by group, then fold
}

func newByGroup(p panel) byGroup {
	j := byGroup{panel: p, pools: make([][]analysis.Behaviour, len(p.groups))}
	for at := range p.groups {
		for fold := range folds {
			j.pools[at] = append(j.pools[at], p.pooled(at, func(f int) bool { return f == fold }))
		}
	}
	return j
}

func (p panel) design() task.Design { return p.groups[0].Behaviour[0].Design }

func (p panel) pooled(group int, keep func(fold int) bool) analysis.Behaviour {
	kept := []analysis.Behaviour{analysis.NewTally(p.design()).Behaviour()} // a fold may have nobody of a group
	for member, b := range p.groups[group].Behaviour {
		if keep(p.fold[group][member]) {
			kept = append(kept, b)
		}
	}
	return analysis.Pool(kept)
}

func (j byGroup) recipe() any {
	return []any{j.fold, work.Each(j.groups, func(g Group) []analysis.Behaviour { return g.Behaviour })}
}

// train keeps only the networks' logits.
func (c *candidate) train() error {
	for _, g := range slices.Concat(c.networks...) {
		for run := len(g.Logits); g.Plan != nil && run < g.Plan.Runs; run++ {
			w, err := g.Plan.Trained(run)
			if err != nil {
				return err
			}
			g.Logits = append(g.Logits, g.Plan.Respond(run, w).Logits)
		}
	}
	return nil
}

func (j byGroup) choices(c *candidate) (best [folds + 1]choice, err error) {
	if err := c.train(); err != nil {
		return best, err
	}
	readouts := readoutsWithLapses()
	byFold := make([][folds + 1]float64, len(readouts))
	for at := range j.pools {
		for k, likelihoods := range analysis.LogLikelihoods(c.logits(at), readouts, j.pools[at]) {
			floats.Add(byFold[k][:folds], likelihoods)
		}
	}
	for k, readout := range readouts {
		total := floats.Sum(byFold[k][:])
		for fold, heldOut := range byFold[k] {
			best[fold] = better(best[fold],
				choice{candidate: c, curve: analysis.Curve{Readout: readout}, likelihood: total - heldOut})
		}
	}
	return best, nil
}

func (j byGroup) scores(best [folds]choice) ([]score, error) {
	for _, c := range best {
		if err := c.candidate.train(); err != nil {
			return nil, err
		}
	}
	return j.scored(func(group, fold int) []float64 {
		return best[fold].curve.Accept(j.design().Conditions(), best[fold].candidate.logits(group)...)
	}), nil
}

func (j byGroup) logits(best choice, group int) ([][]float64, error) {
	return best.candidate.logits(group), nil
}

// scored scores each person by the prediction for their group and fold.
func (p panel) scored(predict func(group, fold int) []float64) (scores []score) {
	for at, g := range p.groups {
		var accept [folds][]float64
		for fold := range accept {
			accept[fold] = predict(at, fold)
		}
		for member, b := range g.Behaviour {
			value := perChoice(b, accept[p.fold[at][member]])
			scores = append(scores, score{value, math.NaN(), value})
		}
	}
	return scores
}

// perChoice is the mean log-likelihood of a person's choices.
func perChoice(person analysis.Behaviour, accept []float64) float64 {
	return analysis.LogLikelihood(person, accept) / floats.Sum(person.Trials)
}

// readoutsWithLapses is the search that every learner gets on top of its own settings.
func readoutsWithLapses() []analysis.Readout {
	return analysis.Readouts(6, 0, 0.01, 0.02, 0.035, 0.05, 0.065, 0.08, 0.1, 0.125, 0.15, 0.2, 0.25)
}

// knowingRewards is a candidate that never had to learn: its logits are the rewards.
func (j byGroup) knowingRewards() *candidate {
	ideal := []*Group{{Logits: [][]float64{j.design().Rewards()}}}
	return &candidate{model: rewardsOnly, networks: slices.Repeat([][]*Group{ideal}, len(j.groups))}
}

// fromPeople returns the yardsticks that predict people from their own group.
func (j byGroup) fromPeople() []standing {
	// A score counts every person alike, so the best prediction weighs their choices by 1 over their number.
	best := work.Each(j.groups, func(g Group) []float64 {
		return analysis.Pool(work.Each(g.Behaviour, func(b analysis.Behaviour) analysis.Behaviour {
			b.Trials = floats.ScaleTo(make([]float64, len(b.Trials)), 1/floats.Sum(b.Trials), b.Trials)
			return b
		})).Accept
	})
	return []standing{
		{Learner: ceiling, Yardstick: true, Scores: j.scored(func(group, _ int) []float64 { return best[group] })},
		{Learner: otherPeople, Yardstick: true, Scores: j.scored(func(group, fold int) []float64 {
			others := j.pooled(group, func(f int) bool { return f != fold })
			accept := make([]float64, len(others.Trials))
			for i, n := range others.Trials {
				// Half a trial each way, so that a unanimous group rules nothing out.
				accept[i] = 0.5
				if n > 0 {
					accept[i] = (n*others.Accept[i] + 0.5) / (n + 1)
				}
			}
			return accept
		})},
	}
}
