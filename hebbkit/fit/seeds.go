package fit

import (
	"cmp"
	"errors"
	"math"
	"slices"

	"hebbkit.local/hebbkit/network"
	"hebbkit.local/hebbkit/stats"
)

// otherSeeds is the number of times that a model is ranked again with other random draws.
const otherSeeds = 4

// A chooser makes each fold's choice under the n-th other seed.
type chooser func(j judge, n int) ([folds]choice, error)

var errCannotRetrain = errors.New("these networks cannot be trained again")

// reseeded is a model's mean held-out score under another seed.
func reseeded(j judge, again chooser, n int) (float64, error) {
	best, err := again(j, n)
	var scores []score
	if err == nil {
		scores, err = j.scores(best)
	}
	switch {
	case errors.Is(err, errCannotRetrain):
		return math.NaN(), nil
	case errors.Is(err, network.ErrDiverged):
		return math.Inf(-1), nil
	}
	return stats.Mean(overall(scores)), err
}

// again keeps a frozen choice.
func (c choice) again(_ judge, n int) (best [folds]choice, err error) {
	c.candidate, err = c.candidate.reseeded(n)
	return [folds]choice(slices.Repeat([]choice{c}, folds)), err
}

// shortlists has for each fold the best tenth of the candidates, from three
// to ten, as the other folds saw them. Trying them all again would take five times as long.
type shortlists [folds][]*candidate

func shortlistsOf(choices [][folds + 1]choice) (s shortlists) {
	for fold := range s {
		ranked := slices.SortedStableFunc(slices.Values(choices), func(a, b [folds + 1]choice) int {
			return cmp.Compare(b[fold].likelihood, a[fold].likelihood)
		})
		for _, own := range ranked[:min(len(ranked), 10, max(3, len(ranked)/10))] {
			s[fold] = append(s[fold], own[fold].candidate)
		}
	}
	return s
}

func (s shortlists) chooseAgain(j judge, n int) (best [folds]choice, err error) {
	tried := map[*candidate][folds + 1]choice{}
	for fold, candidates := range s {
		for _, c := range candidates {
			if _, done := tried[c]; !done {
				again, err := c.reseeded(n)
				if err == nil {
					tried[c], err = j.choices(again)
				}
				if err != nil && !errors.Is(err, network.ErrDiverged) {
					return best, err
				}
			}
			if tried[c][fold].candidate != nil {
				best[fold] = better(best[fold], tried[c][fold])
			}
		}
		if best[fold].candidate == nil {
			return best, network.ErrDiverged
		}
	}
	return best, nil
}

// reseeded returns the candidate with other random draws.
func (c *candidate) reseeded(n int) (*candidate, error) {
	again := *c
	again.networks = make([][]*Group, len(c.networks))
	for at, groups := range c.networks {
		for _, g := range groups {
			plan := g.Plan.Reseeded(n)
			if plan == nil {
				return nil, errCannotRetrain
			}
			again.networks[at] = append(again.networks[at], &Group{Plan: plan})
		}
	}
	return &again, nil
}
