package hebbkit

import (
	"errors"
	"fmt"
	"slices"
	"sync"

	"github.com/go-gota/gota/dataframe"

	"hebbkit.local/hebbkit/analysis"
	"hebbkit.local/hebbkit/dataset"
	"hebbkit.local/hebbkit/internal/frame"
	"hebbkit.local/hebbkit/network"
)

// A Study is groups of learners, whether people, networks or both. Each learner
// is its choices in the test conditions, so every analysis serves all of them.
type Study struct {
	naming naming
	roster func() (*roster, error)
}

// A Source is anything that holds learners: a [Result], [People] or a [Study].
type Source interface{ learners() (*roster, error) }

// Compare puts people and networks in one study. Its frames start with the
// columns learner (a model's name, or "people"), group and id.
//
// If the human data is not to be had, the rest is still analysed, and plots
// say how to get it.
func Compare(sources ...Source) *Study {
	sources = slices.Clone(sources)
	s := &Study{naming: naming{"learner", "group", "id"}}
	s.roster = sync.OnceValues(func() (*roster, error) {
		if len(sources) == 0 || slices.Contains(sources, nil) {
			return nil, errors.New("there is nothing to compare: give people or trained networks")
		}
		var groups []group
		var absent error
		for _, source := range sources {
			r, err := source.learners()
			if errors.Is(err, dataset.ErrUnavailable) {
				absent = err
				mention(err)
				continue
			} else if err != nil {
				return nil, err
			}
			if groups = append(groups, r.groups...); r.absent != nil {
				absent = r.absent
			}
		}
		if len(groups) == 0 {
			return nil, absent
		}
		r, err := newRoster(s.naming, groups)
		r.absent = absent
		return r, err
	})
	return s
}

func newStudy(n naming, load func() ([]group, error)) Study {
	return Study{naming: n, roster: sync.OnceValues(func() (*roster, error) {
		groups, err := load()
		if err != nil {
			return nil, err
		}
		return newRoster(n, groups)
	})}
}

var errUndeclared = errors.New("this result is empty: make one with Train, Sweep, Humans or Compare")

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

// naming gives the columns that identify a learner. People alone have no learner column.
type naming struct{ learner, group, member string }

// A group is learners who were trained alike.
type group struct {
	learner, name string
	members       []any // run numbers or participants' IDs
	behaviour     []analysis.Behaviour

	// Only networks have these.
	plan    *plan
	weights []network.Weights
	logits  [][]float64
}

// A roster is a study's groups, with the labels that tell them apart.
type roster struct {
	naming
	groups []group
	// settings are the label columns beyond the learner and the group.
	settings []string
	// absent says why people are missing from a comparison.
	absent error
}

func newRoster(n naming, groups []group) (*roster, error) {
	r := &roster{naming: n, groups: groups}
	if r.repeated() == nil {
		return r, nil
	}
	checked := map[string]bool{}
	for _, g := range groups {
		if g.plan == nil {
			continue
		}
		for _, name := range g.plan.given {
			if checked[name] || g.plan.settings[name] == nil {
				continue
			}
			checked[name] = true
			differs := func(other group) bool {
				return other.plan != nil && fmt.Sprint(other.plan.settings[name]) != fmt.Sprint(g.plan.settings[name])
			}
			if slices.ContainsFunc(groups, differs) {
				r.settings = append(r.settings, name)
			}
		}
	}
	return r, r.repeated()
}

func (r *roster) repeated() error {
	seen := map[string]bool{}
	for _, g := range r.groups {
		key := fmt.Sprintf("%#v", r.labels(g))
		if seen[key] {
			return fmt.Errorf("the group %q of %s is there twice, and its rows could not be told apart", g.name, g.learner)
		}
		seen[key] = true
	}
	return nil
}

func (r *roster) labelColumns() []string {
	if r.learner == "" {
		return []string{r.group}
	}
	return append([]string{r.learner, r.group}, r.settings...)
}

func (r *roster) labels(g group) []any {
	if r.learner == "" {
		return []any{g.name}
	}
	labels := []any{g.learner, g.name}
	for _, name := range r.settings {
		var value any
		if g.plan != nil {
			value = g.plan.settings[name]
		}
		if name == "angles" || name == "centring" {
			if value == nil {
				value = ""
			}
			value = fmt.Sprint(value)
		}
		labels = append(labels, value)
	}
	return labels
}

// varying returns the label columns that are not the same for every group.
func (r *roster) varying() []string {
	var columns []string
	for i, name := range r.labelColumns() {
		first := r.labels(r.groups[0])[i]
		if slices.ContainsFunc(r.groups, func(g group) bool { return r.labels(g)[i] != first }) {
			columns = append(columns, name)
		}
	}
	return columns
}

// A row adds one row to a frame, after the labels.
type row func(values ...any)

// byGroup builds a frame whose rows start with their group's labels.
func (r *roster) byGroup(columns []string, fill func(i int, g group, add row)) dataframe.DataFrame {
	table := frame.NewTable(append(r.labelColumns(), columns...)...)
	for i, g := range r.groups {
		labels := r.labels(g)
		scratch := slices.Grow(labels, len(columns))
		fill(i, g, func(values ...any) { table.Add(append(scratch[:len(labels)], values...)...) })
	}
	return table.Frame()
}

// byGroup is [roster.byGroup] for a study that may have failed.
func (s *Study) byGroup(columns []string, fill func(g group, add row)) dataframe.DataFrame {
	r, err := s.learners()
	if err != nil {
		return frame.Failed(err)
	}
	return r.byGroup(columns, func(_ int, g group, add row) { fill(g, add) })
}

// byMember builds a frame from the rows that each learner yields, on all cores.
func (s *Study) byMember(columns []string, rows func(g *group, member int) [][]any) dataframe.DataFrame {
	r, err := s.learners()
	if err != nil {
		return frame.Failed(err)
	}
	return r.byGroup(append([]string{r.member}, columns...), func(_ int, g group, add row) {
		for member, own := range mapAll(frame.Rows(len(g.members)), func(member int) [][]any { return rows(&g, member) }) {
			for _, values := range own {
				add(append([]any{r.id(g, member)}, values...)...)
			}
		}
	})
}

// id is text wherever people may be present, so that 007 stays 007.
func (r *roster) id(g group, member int) any {
	if r.member == "run" {
		return g.members[member]
	}
	return fmt.Sprint(g.members[member])
}
