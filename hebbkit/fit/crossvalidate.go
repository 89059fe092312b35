package fit

import (
	"errors"
	"fmt"
	"slices"

	"hebbkit.local/hebbkit/analysis"
	"hebbkit.local/hebbkit/internal/cache"
	"hebbkit.local/hebbkit/internal/work"
	"hebbkit.local/hebbkit/network"
)

// folds is the number of parts into which each group is dealt, in turn.
const folds = 5

// A panel is the people to be predicted.
type panel struct {
	groups []Group
	fold   [][]int // by group, then member
}

// newPanel keeps someone who is in several groups in one fold.
func newPanel(groups []Group) panel {
	p, dealt := panel{groups: groups}, map[any]int{}
	for _, g := range groups {
		fold := make([]int, len(g.Members))
		for member, id := range g.Members {
			if _, seen := dealt[id]; !seen {
				dealt[id] = member % folds
			}
			fold[member] = dealt[id]
		}
		p.fold = append(p.fold, fold)
	}
	return p
}

// A judge scores candidates on a panel. Its errors may be [network.ErrDiverged].
type judge interface {
	// choices returns the best readout when each fold is left out, and last when none is.
	choices(c *candidate) ([folds + 1]choice, error)
	// scores has one for each person, group after group, under the choice for their fold.
	scores(best [folds]choice) ([]score, error)
	// logits returns the test logits of a group's runs, or nil if there are none.
	logits(best choice, group int) ([][]float64, error)
	// recipe lists the data that the rest depends on.
	recipe() any
}

// A score is a log-likelihood per choice: of all that are scored, and of each phase's.
type score struct{ All, Train, Test float64 }

// A choice is the best candidate and readout for some of the people.
type choice struct {
	candidate  *candidate
	curve      analysis.Curve
	tracker    analysis.Tracker // if the readout follows each person
	likelihood float64
}

func better(a, b choice) choice {
	if a.candidate == nil || b.likelihood > a.likelihood {
		return b
	}
	return a
}

// A standing is one learner's part in a ranking. Its fields are exported for the disk cache.
type standing struct {
	Learner   string
	Yardstick bool
	// Scores are held out. Reseeded has their mean under each of the other seeds.
	Scores               []score
	Reseeded             []float64
	Candidates, Diverged int
	// The rest describes the best fit to everybody. Logits is indexed by group, then run.
	Best     int
	Settings string
	Curve    analysis.Curve
	Logits   [][][]float64
	Draws    []string
	// Trackers has the one of each fold, and last the one of everybody.
	Trackers [folds + 1]analysis.Tracker
}

func isLearner(name string) func(standing) bool {
	return func(s standing) bool { return s.Learner == name }
}

// stand returns a standing for each model: cross-validated, or with its best fit
// among some earlier standings. It caches those and not the networks, whose
// weights would run to gigabytes in a wide search.
func stand(j judge, groups int, candidates []*candidate, frozen []standing) ([]standing, error) {
	advance, done := work.Watch.Start("Ranking", len(candidates))
	defer done()
	var standings []standing
	for _, first := range candidates {
		isOwn := isLearner(first.model)
		if slices.ContainsFunc(standings, isOwn) {
			continue
		}
		own := slices.DeleteFunc(slices.Clone(candidates), func(c *candidate) bool { return c.model != first.model })
		recipes, cacheable := recipesOf(own)
		left := len(own)
		compute := func() (standing, error) {
			left = 0
			return crossValidate(j, groups, own, advance)
		}
		if at := slices.IndexFunc(frozen, isOwn); at >= 0 {
			s := frozen[at]
			recipes = append(recipes, s.Best, s.Curve, s.Trackers[folds])
			compute = func() (standing, error) {
				fixed := choice{candidate: own[s.Best], curve: s.Curve, tracker: s.Trackers[folds]}
				return s.completed(j, groups, [folds + 1]choice(slices.Repeat([]choice{fixed}, folds+1)), fixed.again)
			}
		}
		var s standing
		var err error
		if cacheable {
			s, err = cache.Of(code, compute, first.model, recipes, j.recipe())
		} else {
			s, err = compute()
		}
		if err != nil {
			return nil, err
		}
		standings = append(standings, s)
		advance(left)
	}
	return standings, nil
}

// recipesOf lists all that decides the candidates' logits, if it can.
func recipesOf(candidates []*candidate) (recipes []any, cacheable bool) {
	cacheable = true
	for _, c := range candidates {
		recipes = append(recipes, c.String())
		for at, groups := range c.networks {
			for _, g := range groups {
				if g.Plan != nil {
					recipes = append(recipes, at, g.Plan.Recipe(), g.Plan.Runs)
					cacheable = cacheable && g.Plan.Cacheable()
				}
			}
		}
	}
	return recipes, cacheable
}

// crossValidate rules out a candidate that diverges, as the corners of a wide search are expected to.
func crossValidate(j judge, groups int, candidates []*candidate, advance func(int)) (standing, error) {
	choices, err := work.Parallel(len(candidates), func(i int) ([folds + 1]choice, error) {
		defer advance(1)
		own, err := j.choices(candidates[i])
		if errors.Is(err, network.ErrDiverged) {
			return [folds + 1]choice{}, nil
		}
		return own, err
	})
	if err != nil {
		return standing{}, err
	}
	choices = slices.DeleteFunc(choices, func(own [folds + 1]choice) bool { return own[0].candidate == nil })
	if len(choices) == 0 {
		return standing{}, fmt.Errorf("%s diverged with every setting: lower Rate, Eta or CueScale",
			candidates[0].model)
	}
	var best [folds + 1]choice
	for _, own := range choices {
		for fold := range best {
			best[fold] = better(best[fold], own[fold])
		}
	}
	overall := best[folds].candidate
	return standing{
		Learner:    overall.model,
		Yardstick:  overall.plan == nil,
		Candidates: len(candidates),
		Diverged:   len(candidates) - len(choices),
		Best:       slices.Index(candidates, overall),
		Settings:   overall.differences(candidates),
		Curve:      best[folds].curve,
	}.completed(j, groups, best, shortlistsOf(choices).chooseAgain)
}

// completed fills in what follows from the choices.
func (s standing) completed(j judge, groups int, best [folds + 1]choice, again chooser) (_ standing, err error) {
	s.Scores, err = j.scores([folds]choice(best[:folds]))
	if err != nil {
		return s, err
	}
	for fold, c := range best {
		s.Trackers[fold] = c.tracker
	}
	s.Logits = make([][][]float64, groups)
	s.Draws = make([]string, groups)
	for at := range groups {
		s.Logits[at], err = j.logits(best[folds], at)
		if err != nil {
			return s, err
		}
		s.Draws[at] = s.Learner
		if !s.Yardstick { // a yardstick is the same in every group
			s.Draws[at] = best[folds].candidate.draws(at)
		}
	}
	if s.Yardstick {
		return s, nil
	}
	s.Reseeded, err = work.Parallel(otherSeeds, func(n int) (float64, error) { return reseeded(j, again, n+1) })
	return s, err
}

func overall(scores []score) []float64 {
	return work.Each(scores, func(s score) float64 { return s.All })
}
