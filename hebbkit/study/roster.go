package study

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/go-gota/gota/dataframe"

	"hebbkit.local/hebbkit/continual"
	"hebbkit.local/hebbkit/fit"
	"hebbkit.local/hebbkit/frame"
	"hebbkit.local/hebbkit/internal/work"
	"hebbkit.local/hebbkit/network"
	"hebbkit.local/hebbkit/sweep"
)

// naming gives the columns that identify a learner. People alone have no learner
// column, and minibatch networks no group.
type naming struct{ learner, group, member string }

// A group is learners who were trained alike.
type group struct {
	fit.Group
	learner     string
	experiment  string            // of people
	unsupported map[string]string // why their design lacks a measure
	// draws is the same for networks whose runs, one by one, started from the same weights and met the same trials.
	draws   string
	weights []network.Weights // of trial-by-trial networks
	runs    []*continual.Run  // of minibatch networks
}

// A roster is a study's groups, with the labels that tell them apart.
type roster struct {
	naming
	groups []group
	// settings are the label columns beyond the learner and the group, and shown
	// the other settings that differ between groups.
	settings, shown []string
	// absent says why people are missing from a comparison.
	absent error
}

// setting is nil if the group has none of that name.
func (g group) setting(name string) any {
	if name == "experiment" && g.experiment != "" {
		return g.experiment
	}
	return g.Plan.Value(name)
}

// differing returns those of the settings that have more than one value among the groups that have them.
func differing(groups []group, names []string) (found []string) {
	for _, name := range names {
		var first any
		for _, g := range groups {
			if value := g.setting(name); first == nil {
				first = value
			} else if value != nil && value != first {
				found = append(found, name)
				break
			}
		}
	}
	return found
}

// decisive are the settings that bear on what a learner does.
func decisive(groups ...group) []string {
	return append(work.Without(Theme.Settings, "runs", "checkpoints"), sweep.ParamNames(plansIn(groups)...)...)
}

func newRoster(n naming, groups []group) (*roster, error) {
	r := &roster{naming: n, groups: groups}
	given := []string{"experiment", "benchmark"}
	custom := map[string]bool{}
	for _, g := range groups {
		if g.Plan == nil {
			continue
		}
		if own, seen := custom[g.learner]; seen && own != g.Plan.Model.Custom() {
			return r, fmt.Errorf("your rule and a built-in model are both named %q: give WithRule another name",
				g.learner)
		}
		custom[g.learner] = g.Plan.Model.Custom()
		for _, name := range g.Plan.Given {
			if !slices.Contains(given, name) {
				given = append(given, name)
			}
		}
	}
	if r.repeated() != nil {
		r.settings = differing(groups, work.Without(given, n.member))
	}
	r.shown = slices.DeleteFunc(differing(groups, decisive(groups...)), func(name string) bool {
		return slices.Contains(r.settings, name) || name == n.member
	})
	return r, r.repeated()
}

func (r *roster) repeated() error {
	seen := map[string]bool{}
	for _, g := range r.groups {
		key := fmt.Sprintf("%#v", r.labels(g))
		if r.member == "seed" {
			key += fmt.Sprint(g.Members[0])
		}
		if seen[key] {
			return fmt.Errorf("the group %q of %s is there twice, and its rows could not be told apart",
				cmp.Or(g.Name, fmt.Sprint(g.setting("benchmark"))), g.learner)
		}
		seen[key] = true
	}
	return nil
}

// labelColumns tell the groups apart.
func (r *roster) labelColumns() []string {
	return append(work.Without([]string{r.learner, r.group}, ""), r.settings...)
}

func (r *roster) labels(g group) []any {
	labels := []any{g.learner, g.Name}
	if r.learner == "" {
		labels = labels[1:]
	} else if r.group == "" {
		labels = labels[:1]
	}
	return append(labels, g.settings(r.settings)...)
}

func (g group) settings(names []string) []any {
	values := make([]any, len(names))
	for i, name := range names {
		values[i] = g.setting(name)
	}
	return values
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

// byGroup builds a frame whose rows start with their group's labels and shown settings.
func (r *roster) byGroup(columns []string, fill func(i int, g group, add row)) dataframe.DataFrame {
	shown := work.Without(r.shown, columns...)
	table := frame.NewTable(slices.Concat(r.labelColumns(), shown, columns)...)
	for i, g := range r.groups {
		labels := append(r.labels(g), g.settings(shown)...)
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

// byMember builds a frame from the rows that each learner adds, on all cores.
func (s *Study) byMember(columns []string, fill func(g *group, member int, add row)) dataframe.DataFrame {
	r, err := s.learners()
	if err != nil {
		return frame.Failed(err)
	}
	var places [][2]int
	labelled := *r
	labelled.shown = work.Without(r.shown, columns...)
	labels := labelled.byGroup([]string{r.member}, func(i int, g group, add row) {
		for member := range g.Members {
			add(r.id(g, member))
			places = append(places, [2]int{i, member})
		}
	})
	return frame.Expand(labels, work.Map(places, func(place [2]int) *frame.Table {
		table := frame.NewTable(columns...)
		fill(&r.groups[place[0]], place[1], table.Add)
		return table
	}))
}

// id is text wherever people may be present, so that 007 stays 007.
func (r *roster) id(g group, member int) any {
	if r.member == "run" || r.member == "seed" {
		return g.Members[member]
	}
	return fmt.Sprint(g.Members[member])
}

// planned returns the groups of some plans without training them.
func planned(n naming, plans []*sweep.Plan) (*roster, error) {
	groups := make([]group, len(plans))
	for i, p := range plans {
		if err := p.Complete(); err != nil {
			return nil, err
		}
		groups[i] = group{
			Group:   fit.Group{Name: p.Curriculum.String(), Plan: p},
			learner: p.Model.String(),
			draws:   p.Network.Seed,
		}
		for run := range p.Runs {
			groups[i].Members = append(groups[i].Members, run+1)
			if p.Seeds != nil {
				groups[i].Members[run] = p.Seeds[run]
			}
		}
	}
	return newRoster(n, groups)
}

func (r *roster) plans() []*sweep.Plan { return plansIn(r.groups) }

func plansIn(groups []group) (plans []*sweep.Plan) {
	for _, g := range groups {
		plans = append(plans, g.Plan)
	}
	return plans
}
