package fit

import (
	"fmt"
	"slices"
	"strings"

	"gonum.org/v1/gonum/floats"

	"hebbkit.local/hebbkit/analysis"
	"hebbkit.local/hebbkit/frame"
	"hebbkit.local/hebbkit/internal/work"
	"hebbkit.local/hebbkit/sweep"
)

// A candidate is a model with one value of each setting that the user gave,
// offered as an account of every group of people.
type candidate struct {
	model string
	// names are the settings that the user gave, and plan holds their values.
	names []string
	plan  *sweep.Plan
	// shared are the defaults that were made the same for all groups.
	shared []string
	// networks holds, for each group of people, the networks trained as they were.
	networks [][]*Group
	// A candidate without networks is a formula, and this describes its settings.
	formula formula
	label   string
}

func (c *candidate) String() string {
	return c.label + strings.Join(work.Map(c.names, func(name string) string {
		return fmt.Sprint(name, " ", c.plan.Value(name))
	}), ", ")
}

// differences describes the settings in which c is unlike any of the others, and its shared defaults.
func (c *candidate) differences(others []*candidate) string {
	swept := *c
	swept.names = slices.DeleteFunc(slices.Clone(c.names), func(name string) bool {
		return !slices.ContainsFunc(others, func(other *candidate) bool {
			return other.plan.Value(name) != c.plan.Value(name)
		})
	})
	swept.names = append(swept.names, c.shared...)
	return swept.String()
}

// logits pools the runs that stand for a group of people.
func (c *candidate) logits(people int) (runs [][]float64) {
	for _, g := range c.networks[people] {
		runs = append(runs, g.Logits...)
	}
	return runs
}

// draws names the random draws behind [candidate.logits].
func (c *candidate) draws(people int) (seeds string) {
	for _, g := range c.networks[people] {
		seeds += g.Plan.Network.Seed
	}
	return seeds
}

// candidatesFor pairs groups of people with the networks whose curriculum has
// their name. Runs that differ only in their seed are pooled, never chosen among.
func candidatesFor(people, networks []Group) ([]*candidate, error) {
	var candidates []*candidate
	known := map[string]*candidate{}
	for _, g := range networks {
		at := slices.IndexFunc(people, func(p Group) bool { return strings.EqualFold(p.Name, g.Name) })
		if at < 0 {
			continue
		}
		if err := CheckTasks(g.Plan, people[at]); err != nil {
			return nil, err
		}
		c := &candidate{model: g.Plan.Model.String(), plan: g.Plan, networks: make([][]*Group, len(people))}
		c.names = slices.DeleteFunc(slices.Sorted(slices.Values(g.Plan.Given)), func(name string) bool {
			return c.plan.Value(name) == nil ||
				slices.Contains([]string{"seed", "runs", "checkpoints", "temperature", "angles"}, name)
		})
		key := fmt.Sprintf("%q %s", c.model, c)
		if known[key] == nil {
			known[key], candidates = c, append(candidates, c)
		}
		known[key].networks[at] = append(known[key].networks[at], &g)
	}
	for at, p := range people {
		if len(candidates) == 0 {
			return nil, fmt.Errorf("no network had a curriculum named %q, like the people's group", p.Name)
		}
		for _, c := range candidates {
			if c.networks[at] == nil {
				return nil, fmt.Errorf("%s was not trained on a curriculum named %q: "+
					"every group of people needs networks with the same settings",
					strings.TrimSuffix(c.model+", "+c.String(), ", "), p.Name)
			}
		}
	}
	return candidates, nil
}

func (g Group) answeredTest(member int) bool { return floats.Sum(g.Behaviour[member].Trials) > 0 }

// onlyTrained is true of someone who had no test, and answered in training.
func (g Group) onlyTrained(member int) bool {
	return !slices.ContainsFunc(g.Choices[member], func(c analysis.Choice) bool { return c.Test }) &&
		slices.ContainsFunc(g.Choices[member], func(c analysis.Choice) bool { return !c.Missed })
}

// answering returns the group without those who answered no test trial, and where the rest stood in it.
func (g Group) answering() (Group, []int) { return g.only(g.answeredTest) }

func (g Group) only(keep func(member int) bool) (Group, []int) {
	places := slices.DeleteFunc(frame.Rows(len(g.Members)), func(member int) bool { return !keep(member) })
	g.Members, g.Behaviour = frame.At(g.Members, places), frame.At(g.Behaviour, places)
	if g.Choices != nil {
		g.Choices = frame.At(g.Choices, places)
	}
	return g, places
}

// unshared names the defaults that differ between the candidate's groups.
func (c *candidate) unshared() []string {
	all := slices.Concat(c.networks...)
	return slices.DeleteFunc([]string{"cue_scale", "rate", "eta"}, func(name string) bool {
		return !slices.ContainsFunc(all, func(g *Group) bool { return g.Plan.Value(name) != all[0].Plan.Value(name) })
	})
}

// shareDefaults gives a candidate the same settings in every group: those for
// blocked training, if its defaults would differ.
func (c *candidate) shareDefaults() (err error) {
	c.shared = c.unshared()
	if len(c.shared) == 0 {
		return nil
	}
	for _, g := range slices.Concat(c.networks...) {
		g.Plan, err = g.Plan.AsBlocked()
		if err != nil {
			return err
		}
		c.plan = g.Plan
	}
	return nil
}
