package hebbkit

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"

	"hebbkit.local/hebbkit/analysis"
	"hebbkit.local/hebbkit/dataset"
	"hebbkit.local/hebbkit/task"
)

// People are the participants of an experiment. [People.Trials] is their tidy
// table of trials, and the analyses of a [Study] apply to their test phase.
// Their frames start with the columns group and participant.
type People struct {
	Study
	load func() (*dataset.Experiment, error)
}

// Humans returns the participants of Flesch, Balaguer, Dekker, Nili and
// Summerfield (2018): experiment "1a" unless "1b", "2a" or "2b" is named. The
// groups are blocked200, blocked20, blocked2 and interleaved.
//
// The authors' file is read from the folder HEBBKIT_DATA, by default data, and
// downloaded to it once unless HEBBKIT_OFFLINE is set.
func Humans(experiment ...string) *People {
	name := "1a"
	if len(experiment) > 0 {
		name = strings.Join(experiment, ", ")
	}
	return newPeople(func() (*dataset.Experiment, error) { return dataset.Humans(name) })
}

// Columns maps the kit's name for a column of trials to the name in a file.
type Columns map[string]string

// ReadTrials returns the participants in a table with the columns participant,
// group, phase, task, x, y, reward, choice and optionally rt, or in one of the
// authors' MAT-files.
func ReadTrials(path string, names ...Columns) *People {
	merged := Columns{}
	for _, more := range names {
		maps.Copy(merged, more)
	}
	return newPeople(func() (*dataset.Experiment, error) { return dataset.Read(path, merged) })
}

func newPeople(load func() (*dataset.Experiment, error)) *People {
	p := &People{load: sync.OnceValues(load)}
	p.Study = newStudy(naming{group: "group", member: "participant"}, func() ([]group, error) {
		e, err := p.experiment()
		if err != nil {
			return nil, err
		}
		var groups []group
		for _, members := range groupsOf(e) {
			g := group{learner: "people", name: members[0].Group}
			for _, person := range members {
				tally := analysis.NewTally(e.Tasks)
				for _, t := range person.Trials {
					if t.Test {
						tally.Add(t.Condition(), t.Choice == dataset.Accept, t.Choice == dataset.Missed)
					}
				}
				g.members, g.behaviour = append(g.members, person.ID), append(g.behaviour, tally.Behaviour())
			}
			groups = append(groups, g)
		}
		return groups, nil
	})
	return p
}

func (p *People) experiment() (*dataset.Experiment, error) {
	if p == nil || p.load == nil {
		return nil, errUndeclared
	}
	return p.load()
}

// groupsOf splits participants by group: the paper's groups from the longest
// blocks to none, then any others as they come.
func groupsOf(e *dataset.Experiment) [][]dataset.Participant {
	index := map[string]int{"blocked": 0, "blocked200": 1, "blocked20": 2, "blocked2": 3, "interleaved": 4}
	groups := make([][]dataset.Participant, len(index))
	for _, person := range e.Participants {
		if _, ok := index[person.Group]; !ok {
			index[person.Group], groups = len(groups), append(groups, nil)
		}
		groups[index[person.Group]] = append(groups[index[person.Group]], person)
	}
	return slices.DeleteFunc(groups, func(g []dataset.Participant) bool { return g == nil })
}

// Groups keeps only the named groups.
func (p *People) Groups(names ...string) *People {
	names = slices.Clone(names)
	return newPeople(func() (*dataset.Experiment, error) { return p.subset(names, names) })
}

// BlockedAndInterleaved keeps the two groups that the paper compares, with
// blocked200 renamed blocked to match the networks.
func (p *People) BlockedAndInterleaved() *People {
	return newPeople(func() (*dataset.Experiment, error) {
		names := []string{Blocked.name, Interleaved.name}
		if e, err := p.subset(names, names); err == nil {
			return e, nil
		}
		return p.subset([]string{"blocked200", Interleaved.name}, names)
	})
}

func (p *People) subset(names, newNames []string) (*dataset.Experiment, error) {
	e, err := p.experiment()
	if err != nil {
		return nil, err
	}
	if len(names) == 0 {
		return nil, errors.New("name at least one group to keep")
	}
	kept := &dataset.Experiment{Name: e.Name, Tasks: e.Tasks}
	groups := groupsOf(e)
	known := mapAll(groups, func(g []dataset.Participant) string { return g[0].Group })
	for i, name := range names {
		if !slices.Contains(known, name) {
			return nil, fmt.Errorf("no group %q; the groups are %s", name, strings.Join(known, ", "))
		}
		if slices.Contains(names[:i], name) {
			continue
		}
		for _, person := range groups[slices.Index(known, name)] {
			person.Group = newNames[i]
			kept.Participants = append(kept.Participants, person)
		}
	}
	return kept, nil
}

// OwnTrials is a curriculum that gives each run the training trials of one
// member of a group, in their order. It sets [Runs] to the size of the group,
// so that run k belongs to its k-th participant, and [Angles] to their tasks.
func (p *People) OwnTrials(group string) Curriculum {
	return Curriculum{name: group, load: func() (task.Curriculum, values, error) {
		e, err := p.subset([]string{group}, []string{group})
		if err != nil {
			return task.Curriculum{}, nil, err
		}
		var orders [][]int
		for _, person := range e.Participants {
			var order []int
			for _, t := range person.Trials {
				if !t.Test {
					order = append(order, t.Condition().Index())
				}
			}
			if order == nil {
				return task.Curriculum{}, nil, fmt.Errorf("participant %q has no training trials", person.ID)
			}
			orders = append(orders, order)
		}
		return task.Curriculum{Orders: orders}, values{"runs": len(orders), "angles": angles(e.Tasks)}, nil
	}}
}
