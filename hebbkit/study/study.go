package study

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"sync"

	"hebbkit.local/hebbkit/analysis"
	"hebbkit.local/hebbkit/dataset"
	"hebbkit.local/hebbkit/internal/work"
	"hebbkit.local/hebbkit/sweep"
)

// A Study is groups of learners, whether people, networks or both. Each learner
// is its choices in the test conditions, so every analysis serves all of them.
type Study struct {
	naming naming
	roster func() (*roster, error)
	// plans lists the networks that the study trains and keeps. It is nil if there are none.
	plans     func() ([]*sweep.Plan, error)
	published bool
}

// A Source is anything that holds learners: a [Result], [People] or a [Study].
type Source interface{ study() *Study }

func (s *Study) study() *Study { return s }

// Compare is hebbkit.Compare.
func Compare(sources ...Source) *Study {
	s := &Study{naming: naming{"learner", "group", "id"}}
	var studies []*Study
	for _, source := range sources {
		if source == nil || source.study() == nil {
			return failedStudy(errNothingToCompare)
		}
		studies, s.published = append(studies, source.study()), s.published || source.study().published
	}
	s.plans = func() ([]*sweep.Plan, error) { return plansOf(studies) }
	s.setRoster(func() (*roster, error) {
		if _, err := s.plans(); err != nil {
			return nil, err
		}
		return gatherRoster(s.naming, studies)
	})
	return s
}

var errNothingToCompare = errors.New("there is nothing to compare: give people or trained networks")

func failedStudy(err error) *Study {
	return &Study{roster: func() (*roster, error) { return nil, err }}
}

// plansOf refuses studies that would not fit in memory together. Any other
// fault is left for the study's own roster to report.
func plansOf(studies []*Study) (all []*sweep.Plan, err error) {
	for _, s := range studies {
		if s.plans == nil {
			continue
		}
		if plans, err := s.plans(); err == nil {
			all = append(all, plans...)
		}
	}
	return all, sweep.CheckMemory(all)
}

func gatherRoster(n naming, studies []*Study) (*roster, error) {
	var groups []group
	absent := errNothingToCompare
	for i, s := range studies {
		r, err := s.learners()
		switch {
		case errors.Is(err, dataset.ErrUnavailable):
			absent = err
			work.Watch.Absent(err)
		case err != nil:
			return nil, err
		case slices.Contains(studies[:i], s):
			groups = append(groups, r.groups...) // for newRoster to refuse
		default:
			groups, absent = append(groups, renamed(r.groups, groups)...), cmp.Or(r.absent, absent)
		}
	}
	if len(groups) == 0 {
		return nil, absent
	}
	r, err := newRoster(n, groups)
	if errors.Is(absent, dataset.ErrUnavailable) {
		r.absent = absent
	}
	return r, err
}

// renamed numbers an experiment whose groups could be taken for earlier ones, as when two files have one name.
func renamed(groups, earlier []group) []group {
	taken := func(g group) bool {
		return g.experiment != "" && slices.ContainsFunc(earlier, func(e group) bool { return e.experiment == g.experiment && e.Name == g.Name })
	}
	numbered := slices.Clone(groups)
	for n := 2; slices.ContainsFunc(numbered, taken); n++ {
		for i, g := range groups {
			if g.experiment != "" {
				numbered[i].experiment = fmt.Sprintf("%s (%d)", g.experiment, n)
			}
		}
	}
	return numbered
}

// AsPublished returns the study under the paper's two conventions, for checking
// its numbers: a missed trial counts as a rejection in choices, and
// [Study.Psychophysics] minimises the paper's loss. Both bias results.
func (s *Study) AsPublished() *Study {
	if s == nil {
		return nil
	}
	published := &Study{naming: s.naming, plans: s.plans, published: true}
	published.setRoster(s.learners)
	return published
}

func (s *Study) setRoster(load func() (*roster, error)) {
	published := s.published
	s.roster = sync.OnceValues(func() (*roster, error) {
		r, err := load()
		if err != nil || !published {
			return r, err
		}
		changed := *r
		changed.groups = slices.Clone(r.groups)
		for i, g := range r.groups {
			changed.groups[i].Behaviour = work.Map(g.Behaviour, analysis.Behaviour.AsPublished)
		}
		return &changed, nil
	})
}

func newStudy(n naming, published bool, load func() ([]group, error)) Study {
	s := Study{naming: n, published: published}
	s.setRoster(func() (*roster, error) {
		groups, err := load()
		if err != nil {
			return nil, err
		}
		return newRoster(n, groups)
	})
	return s
}

var errUndeclared = errors.New("this result is empty: make one with Train, Sweep, Continual, Humans or Compare")

func (s *Study) learners() (*roster, error) {
	if s == nil || s.roster == nil {
		return nil, errUndeclared
	}
	return s.roster()
}

// Err does the work, if it is not yet done, and reports why it failed, if it did.
func (s *Study) Err() error {
	_, err := s.learners()
	return err
}
