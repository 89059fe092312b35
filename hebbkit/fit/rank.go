package fit

import (
	"cmp"
	"fmt"
	"slices"

	"hebbkit.local/hebbkit/stats"
	"hebbkit.local/hebbkit/sweep"
)

// A Method says what a contest predicts, and through which readout.
type Method int

// The first predicts a group's test choices. The others predict every choice, and the last follows each person.
const (
	ByGroup Method = iota
	ByTrial
	Tracked
)

// A Contest is the outcome of [Rank] or [RankByTrial].
type Contest struct {
	people []Group
	method Method
	// standings run from the best learner to the worst.
	standings []standing
}

// Rank cross-validates networks, which need only be planned, on the test choices of groups of people.
// Given an earlier contest of the same networks, it fits nothing, and takes the best fit there.
func Rank(groups, networks []Group, frozen *Contest) (*Contest, error) {
	p, err := panelOf(groups, ByGroup)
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
	return newContest(p, ByGroup, standings, curves, j.fromPeople()), err
}

// RankByTrial is [Rank] for every choice, with networks that get each person's own trials.
func RankByTrial(groups []Group, plans []*sweep.Plan, method Method, frozen *Contest) (*Contest, error) {
	p, err := panelOf(groups, method)
	if err != nil {
		return nil, err
	}
	candidates, err := onOwnTrials(p, plans)
	if err != nil {
		return nil, err
	}
	j, design := newByTrial(p, false), p.design()
	if method == Tracked {
		standings, err := stand(tracking{j}, len(groups),
			append(candidates, trackedYardsticks(design)...), frozen.fits())
		return newContest(p, method, standings), err
	}
	candidates = append(candidates, knowingRewardsByTrial(design), curve(design))
	standings, err := stand(j, len(groups), append(candidates, learningCurves(design)...), frozen.fits())
	return newContest(p, method, standings, []standing{j.ceiling()}), err
}

// onOwnTrials makes a candidate of each plan, with a network for each person.
func onOwnTrials(p panel, plans []*sweep.Plan) ([]*candidate, error) {
	if len(plans) == 0 {
		return nil, nil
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
	for _, c := range candidates {
		for at := range c.networks { // a sweep of several curricula repeats each candidate
			seen := map[string]bool{}
			c.networks[at] = slices.DeleteFunc(c.networks[at], func(g *Group) (repeated bool) {
				repeated, seen[g.Plan.Network.Seed] = seen[g.Plan.Network.Seed], true
				return repeated
			})
		}
	}
	return candidates, err
}

// panelOf leaves out those who answered no test trial. By trial, it keeps those who had only training.
func panelOf(groups []Group, method Method) (panel, error) {
	groups = slices.Clone(groups)
	for i, g := range groups {
		groups[i], _ = g.only(func(member int) bool {
			return g.answeredTest(member) || method != ByGroup && g.onlyTrained(member)
		})
		if len(groups[i].Members) < folds {
			return panel{}, fmt.Errorf("group %q has %d participants with choices to predict, and ranking needs %d",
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

func newContest(p panel, method Method, parts ...[]standing) *Contest {
	standings := slices.Concat(parts...)
	slices.SortStableFunc(standings, func(a, b standing) int { return cmp.Compare(b.under(0), a.under(0)) })
	return &Contest{p.groups, method, standings}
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
