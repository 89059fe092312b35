package fit

import (
	"errors"
	"fmt"
	"slices"

	"gonum.org/v1/gonum/floats"

	"hebbkit.local/hebbkit/analysis"
	"hebbkit.local/hebbkit/internal/cache"
	"hebbkit.local/hebbkit/internal/work"
	"hebbkit.local/hebbkit/network"
)

// folds is the number of parts into which each group is dealt, in turn.
const folds = 5

// A standing is one learner's part in a ranking. Its fields are exported for the disk cache.
type standing struct {
	Learner string
	// Scores holds each participant's held-out log-likelihood per choice, group after group.
	Scores               []float64
	Candidates, Diverged int
	// The rest describes the best fit to everybody. Logits is indexed by group, then run.
	Settings string
	Readout  analysis.Readout
	Logits   [][][]float64
	Draws    []string
}

// crossValidateAll returns a standing for each model. It caches those and not
// the networks, whose weights would run to gigabytes in a wide search.
func crossValidateAll(people []Group, candidates []*candidate) ([]standing, error) {
	advance, done := work.Watch.Start("Ranking", len(candidates))
	defer done()
	var standings []standing
	for _, first := range candidates {
		if slices.ContainsFunc(standings, func(s standing) bool { return s.Learner == first.model }) {
			continue
		}
		own := slices.DeleteFunc(slices.Clone(candidates), func(c *candidate) bool { return c.model != first.model })
		left := len(own)
		compute := func() (standing, error) {
			left = 0
			return crossValidate(people, own, advance)
		}
		var s standing
		var err error
		if recipes, custom := recipesOf(own); custom {
			s, err = compute()
		} else {
			s, err = cache.Of(code, compute, first.model, recipes, work.Map(people, func(g Group) []analysis.Behaviour { return g.Behaviour }))
		}
		if err != nil {
			return nil, err
		}
		standings = append(standings, s)
		advance(left)
	}
	return standings, nil
}

// recipesOf lists all that decides the candidates' logits, unless a rule of the user's has a part.
func recipesOf(candidates []*candidate) (recipes []any, custom bool) {
	for _, c := range candidates {
		recipes = append(recipes, c.String())
		for at, groups := range c.networks {
			for _, g := range groups {
				if g.Plan != nil {
					recipes, custom = append(recipes, at, g.Plan.Network, g.Plan.Runs), custom || g.Plan.Model.Custom()
				}
			}
		}
	}
	return recipes, custom
}

// A choice is the best candidate and readout for some of the people.
type choice struct {
	candidate  *candidate
	readout    analysis.Readout
	likelihood float64
}

func better(a, b choice) choice {
	if a.candidate == nil || b.likelihood > a.likelihood {
		return b
	}
	return a
}

func crossValidate(people []Group, candidates []*candidate, advance func(int)) (standing, error) {
	pools := work.Map(people, func(g Group) (pools []analysis.Behaviour) {
		for fold := range folds {
			pools = append(pools, pooled(g, func(f int) bool { return f == fold }))
		}
		return pools
	})
	choices, err := work.Parallel(len(candidates), func(i int) (choices [folds + 1]choice, err error) {
		defer advance(1)
		if diverged, err := candidates[i].train(); diverged || err != nil {
			return choices, err
		}
		return candidates[i].choices(pools), nil
	})
	if err != nil {
		return standing{}, err
	}
	choices = slices.DeleteFunc(choices, func(own [folds + 1]choice) bool { return own[0].candidate == nil })
	if len(choices) == 0 {
		return standing{}, fmt.Errorf("%s diverged with every setting: lower Rate, Eta or CueScale", candidates[0].model)
	}
	var best [folds + 1]choice
	for _, own := range choices {
		for fold := range best {
			best[fold] = better(best[fold], own[fold])
		}
	}
	overall := best[folds]
	s := standing{
		Learner: overall.candidate.model, Candidates: len(candidates), Diverged: len(candidates) - len(choices),
		Settings: overall.candidate.differences(candidates), Readout: overall.readout,
	}
	for at, g := range people {
		s.Logits, s.Draws = append(s.Logits, overall.candidate.logits(at)), append(s.Draws, overall.candidate.draws(at))
		s.Scores = append(s.Scores, scored(g, func(fold int) []float64 { return best[fold].readout.Accept(best[fold].candidate.logits(at)...) })...)
	}
	return s, nil
}

// train keeps only the networks' logits. Divergence is no error, since the
// corners of a wide search are expected to diverge.
func (c *candidate) train() (diverged bool, err error) {
	for _, g := range slices.Concat(c.networks...) {
		for run := len(g.Logits); g.Plan != nil && run < g.Plan.Runs; run++ {
			w, err := g.Plan.Train(run, nil, nil)
			if errors.Is(err, network.ErrDiverged) {
				return true, nil
			} else if err != nil {
				return false, err
			}
			g.Logits = append(g.Logits, g.Plan.Respond(w).Logits)
		}
	}
	return false, nil
}

// choices returns the best readout when each fold is left out, and last when none is.
func (c *candidate) choices(pools [][]analysis.Behaviour) (best [folds + 1]choice) {
	readouts := readoutsWithLapses()
	byFold := make([][folds + 1]float64, len(readouts))
	for at := range pools {
		for k, likelihoods := range analysis.LogLikelihoods(c.logits(at), readouts, pools[at]) {
			floats.Add(byFold[k][:folds], likelihoods)
		}
	}
	for k, readout := range readouts {
		for fold, heldOut := range byFold[k] {
			best[fold] = better(best[fold], choice{c, readout, floats.Sum(byFold[k][:]) - heldOut})
		}
	}
	return best
}

func pooled(g Group, keep func(fold int) bool) analysis.Behaviour {
	var kept []analysis.Behaviour
	for member, b := range g.Behaviour {
		if keep(member % folds) {
			kept = append(kept, b)
		}
	}
	return analysis.Pool(kept)
}

// scored scores each member of a group by the prediction for their fold.
func scored(g Group, predict func(fold int) []float64) []float64 {
	scores := make([]float64, len(g.Behaviour))
	for fold := range folds {
		accept := predict(fold)
		for member := fold; member < len(scores); member += folds {
			scores[member] = perChoice(g.Behaviour[member], accept)
		}
	}
	return scores
}

// ceilings bracket the best score open to any prediction that is the same for a whole group.
func ceilings(people []Group) []standing {
	upper, lower := standing{Learner: noiseCeiling}, standing{Learner: otherPeople}
	for _, g := range people {
		everyone := analysis.Pool(g.Behaviour)
		upper.Scores = append(upper.Scores, scored(g, func(int) []float64 { return everyone.Accept })...)
		lower.Scores = append(lower.Scores, scored(g, func(fold int) []float64 {
			others := pooled(g, func(f int) bool { return f != fold })
			accept := make([]float64, len(others.Trials))
			for i, n := range others.Trials {
				// Half a trial each way, so that a unanimous group rules nothing out.
				if accept[i] = 0.5; n > 0 {
					accept[i] = (n*others.Accept[i] + 0.5) / (n + 1)
				}
			}
			return accept
		})...)
	}
	return []standing{upper, lower}
}
