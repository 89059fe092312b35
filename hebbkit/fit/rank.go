package fit

import (
	"cmp"
	"fmt"
	"slices"

	"hebbkit.local/hebbkit/stats"
	"hebbkit.local/hebbkit/sweep"
)

// A Contest is the outcome of [Rank] or [RankByTrial].
type Contest struct {
	people  []Group
	byTrial bool
	// standings run from the best learner to the worst.
	standings []standing
}

// Rank cross-validates networks, which need only be planned, on the test choices of groups of people.
// Given an earlier contest of the same networks, it fits nothing, and takes the best fit there.
func Rank(groups, networks []Group, frozen *Contest) (*Contest, error) {
	p, err := panelOf(groups)
	if err != nil {
		return nil, err
	}
	candidates, err := rivals(p, networks)
	for i := 0; err == nil && i < len(candidates); i++ {
		err = candidates[i].shareDefaults()
	}
	if err != nil {
		return nil, err
	}
	j := newByGroup(p)
	standings, err := stand(j, len(groups), append(candidates, j.knowingRewards()), frozen.fits())
	if err != nil {
		return nil, err
	}
	curves, err := stand(newByTrial(p, true), len(groups),
		append(p.learningCurvesAtTest(frozen != nil), curve(p.design())), frozen.fits())
	return newContest(p, false, standings, curves, j.fromPeople()), err
}

// RankByTrial is [Rank] for every choice, with networks that get each person's own trials.
func RankByTrial(groups []Group, plans []*sweep.Plan, frozen *Contest) (*Contest, error) {
	p, err := panelOf(groups)
	if err != nil {
		return nil, err
	}
	var networks []Group
	for _, g := range p.groups {
		own := ownTrials(g)
		for _, plan := range plans {
			on, err := plan.On(own)
			if err != nil {
				return nil, err
			}
			networks = append(networks, Group{Name: g.Name, Plan: on})
		}
	}
	candidates, err := rivals(p, networks)
	if err != nil {
		return nil, err
	}
	for _, c := range candidates {
		for at := range c.networks { // a sweep of several curricula repeats each candidate
			seen := map[string]bool{}
			c.networks[at] = slices.DeleteFunc(c.networks[at], func(g *Group) (repeated bool) {
				repeated, seen[g.Plan.Network.Seed] = seen[g.Plan.Network.Seed], true
				return repeated
			})
		}
	}
	j, design := newByTrial(p, false), p.design()
	candidates = append(candidates, fixed(rewardsOnly, design.Rewards(), make([]float64, design.Conditions())),
		curve(design))
	standings, err := stand(j, len(groups), append(candidates, learningCurves(design)...), frozen.fits())
	return newContest(p, true, standings, []standing{j.ceiling()}), err
}

func panelOf(groups []Group) (panel, error) {
	groups = slices.Clone(groups)
	for i, g := range groups {
		groups[i], _ = g.answering()
		if len(groups[i].Members) < folds {
			return panel{}, fmt.Errorf("group %q has %d participants who answered test trials, and ranking needs %d",
				g.Name, len(groups[i].Members), folds)
		}
	}
	return newPanel(groups), nil
}

func rivals(p panel, networks []Group) ([]*candidate, error) {
	candidates, err := candidatesFor(p.groups, networks)
	for _, c := range candidates {
		if slices.Contains([]string{ceiling, otherPeople, rewardsOnly, plainCurve, learningCurve, "people"}, c.model) {
			return nil, fmt.Errorf("a ranking has its own %q: give the rule another name", c.model)
		}
	}
	return candidates, err
}

func newContest(p panel, byTrial bool, parts ...[]standing) *Contest {
	standings := slices.Concat(parts...)
	slices.SortStableFunc(standings, func(a, b standing) int { return cmp.Compare(b.under(0), a.under(0)) })
	return &Contest{p.groups, byTrial, standings}
}

func (c *Contest) fits() []standing {
	if c == nil {
		return nil
	}
	return c.standings
}

// under is the mean score under a seed, of which 0 is the one that was asked for.
func (s standing) under(seed int) float64 {
	if seed == 0 || s.Yardstick {
		return stats.Mean(overall(s.Scores))
	}
	return s.Reseeded[seed-1]
}
