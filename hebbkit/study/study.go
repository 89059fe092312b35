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
	naming    naming
	published bool
	// plans lists the networks that the study trains and keeps, unless planErr says why there are none.
	plans   []*sweep.Plan
	planErr error
	// A comparison has parts, and a study under the paper's conventions may have an original.
	parts    []*Study
	original *Study
	found    *found
}

// found holds a study's learners. Built-in networks are trained when they are first needed, since
// nothing but their plans decides them. All else is done when the study is made.
type found struct {
	// find is a function, and not a case to tell apart, so that a cell links only the engine that it uses.
	find   func(*Study) (*roster, error)
	once   sync.Once
	roster *roster
	err    error
}

// A Source is anything that holds learners: a [Result], [People] or a [Study].
type Source interface{ study() *Study }

func (s *Study) study() *Study { return s }

// Compare puts people and networks in one study.
// The details are at hebbkit.Compare.
func Compare(sources ...Source) *Study {
	s := &Study{naming: naming{"learner", "group", "id"}, found: &found{find: gatherParts}}
	for _, source := range sources {
		if source == nil || source.study() == nil {
			return failedStudy(errNothingToCompare)
		}
		part := source.study()
		s.parts = append(s.parts, part)
		s.plans = append(s.plans, part.plans...)
		s.published = s.published || part.published
	}
	if len(sources) == 0 {
		return failedStudy(errNothingToCompare)
	}
	if err := sweep.CheckMemory(s.plans); err != nil {
		return failedStudy(err)
	}
	return s
}

var errNothingToCompare = errors.New("there is nothing to compare: give people or trained networks")

func failedStudy(err error) *Study {
	s := &Study{}
	s.settle(nil, err)
	return s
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
			groups = append(groups, renamed(r.groups, groups)...)
			absent = cmp.Or(r.absent, absent)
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
		return g.experiment != "" && slices.ContainsFunc(earlier, func(e group) bool {
			return e.experiment == g.experiment && e.Name == g.Name
		})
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
	return &Study{naming: s.naming, published: true, plans: s.plans, original: s, found: &found{find: takeOriginals}}
}

// settle gives a study its learners.
func (s *Study) settle(r *roster, err error) {
	s.found = &found{}
	s.found.once.Do(func() { s.found.roster, s.found.err = s.underConventions(r), err })
}

// underConventions returns the learners as the paper saw them, if the study is as published.
func (s *Study) underConventions(r *roster) *roster {
	if r == nil || !s.published {
		return r
	}
	changed := *r
	changed.groups = slices.Clone(r.groups)
	for i, g := range r.groups {
		changed.groups[i].Behaviour = work.Map(g.Behaviour, analysis.Behaviour.AsPublished)
	}
	return &changed
}

var errUndeclared = errors.New("this result is empty: make one with Train, Sweep, Continual, Humans or Compare")

func (s *Study) learners() (*roster, error) {
	if s == nil || s.found == nil {
		return nil, errUndeclared
	}
	s.found.once.Do(func() {
		r, err := s.found.find(s)
		s.found.roster, s.found.err = s.underConventions(r), err
	})
	return s.found.roster, s.found.err
}

func takeOriginals(s *Study) (*roster, error) { return s.original.learners() }

func gatherParts(s *Study) (*roster, error) { return gatherRoster(s.naming, s.parts) }

func trainByTrial(s *Study) (*roster, error) {
	planned, err := s.planned()
	if err != nil {
		return nil, err
	}
	return planned, planned.train()
}

func trainByMinibatch(s *Study) (*roster, error) {
	planned, err := s.planned()
	if err != nil {
		return nil, err
	}
	return planned, planned.trainMinibatches()
}

// Err does the work, if it is not yet done, and reports why it failed, if it did.
func (s *Study) Err() error {
	_, err := s.learners()
	return err
}
