package study

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"hebbkit.local/hebbkit/analysis"
	"hebbkit.local/hebbkit/dataset"
	"hebbkit.local/hebbkit/fit"
	"hebbkit.local/hebbkit/internal/work"
	"hebbkit.local/hebbkit/sweep"
)

// People are the participants of an experiment. [People.Trials] is their tidy
// table of trials, and the analyses of a [Study] apply to their test phase.
// Their frames start with the columns group, experiment if there are several, and participant.
type People struct {
	Study
	all []*dataset.Experiment
}

// Humans returns the participants of Flesch, Balaguer, Dekker, Nili and Summerfield
// (2018): experiment "1a", or any of "1a", "1b", "2a" and "2b".
// The details are at hebbkit.Humans.
func Humans(names ...string) *People {
	if len(names) == 0 {
		names = []string{"1a"}
	}
	var all []*dataset.Experiment
	for _, name := range names {
		if slices.ContainsFunc(all, func(e *dataset.Experiment) bool { return strings.EqualFold(e.Name, name) }) {
			continue
		}
		e, err := dataset.Humans(name)
		if err != nil {
			return noPeople(err)
		}
		all = append(all, nameTheSilent(e))
	}
	return newPeople(false, all)
}

// nameTheSilent tells the user who has no measures for want of a single answer.
func nameTheSilent(e *dataset.Experiment) *dataset.Experiment {
	const named = 20
	var silent []string
	for _, person := range e.Participants {
		if person.Silent(true) {
			silent = append(silent, strconv.Quote(person.ID))
		}
	}
	if len(silent) > named {
		silent = append(silent[:named], fmt.Sprintf("and %d more", len(silent)-named))
	}
	if silent != nil {
		work.Watch.Notice(
			fmt.Sprintf("In %s, these participants answered no test trial, "+
				"so they have no measures and enter no test: %s.", e.Name, strings.Join(silent, ", ")),
		)
	}
	return e
}

// AsPublished returns the same people under the paper's conventions; see [Study.AsPublished].
func (p *People) AsPublished() *People {
	all, err := p.experiments()
	if err != nil {
		return noPeople(err)
	}
	return newPeople(true, all)
}

var ofPeople = naming{group: "group", member: "participant"}

func newPeople(published bool, experiments []*dataset.Experiment) *People {
	r := &roster{naming: ofPeople, settings: experimentColumn(experiments)}
	for _, e := range experiments {
		unsupported := analysis.Unsupported(e.Design)
		for _, members := range groupsOf(e) {
			r.groups = append(r.groups, tallied(e, members))
			r.groups[len(r.groups)-1].unsupported = unsupported
		}
	}
	p := &People{Study: Study{naming: ofPeople, published: published}, all: experiments}
	p.settle(r, nil)
	return p
}

// noPeople carries an error in their place.
func noPeople(err error) *People {
	p := &People{Study: Study{naming: ofPeople}}
	p.settle(nil, err)
	return p
}

// experimentColumn is the label that frames need if there are several experiments.
func experimentColumn(experiments []*dataset.Experiment) []string {
	if len(experiments) > 1 {
		return []string{"experiment"}
	}
	return nil
}

func tallied(e *dataset.Experiment, members []dataset.Participant) group {
	g := group{Group: fit.Group{Name: members[0].Group}, learner: "people", experiment: e.Name}
	for _, person := range members {
		tally := analysis.NewTally(e.Design)
		for _, t := range person.Trials {
			if t.Test {
				tally.Add(t.Condition(), t.Choice == dataset.Accept, t.Choice == dataset.Missed)
			}
		}
		g.Members, g.Behaviour = append(g.Members, person.ID), append(g.Behaviour, tally.Behaviour())
	}
	return g
}

func (p *People) experiments() ([]*dataset.Experiment, error) {
	if err := p.Err(); err != nil {
		return nil, err
	}
	return p.all, nil
}

// experiment serves what sets people beside networks, which have one set of tasks.
func (p *People) experiment() (*dataset.Experiment, error) {
	all, err := p.experiments()
	if err != nil {
		return nil, err
	}
	if len(all) > 1 {
		return nil, fmt.Errorf("these people are from %d experiments: give networks one at a time, such as Humans(%q)",
			len(all), all[0].Name)
	}
	return all[0], nil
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

// OwnTrials is a curriculum that gives each run the training trials of one
// member of a group, in their order. It sets Runs to the size of the group,
// so that run k belongs to its k-th participant, and Angles to their tasks.
func (p *People) OwnTrials(group string) sweep.Curriculum {
	script, err := p.Groups(group).trainingTrials()
	return sweep.Given(dataset.GroupName(group), script, err)
}

func (p *People) trainingTrials() (script sweep.Script, err error) {
	e, err := p.experiment()
	if err != nil {
		return script, err
	}
	if e.Design.Scale > 1 {
		return script, errors.New("networks see levels that are whole numbers, and these people saw others")
	}
	for _, person := range e.Participants {
		training := inPhase(person.Trials, false)
		script.Orders = append(script.Orders, work.Map(training, dataset.Trial.Condition))
		if len(training) == 0 {
			return script, fmt.Errorf("participant %q has no training trials", person.ID)
		}
	}
	script.Angles = e.Design.Angles
	return script, nil
}

// ConditionCount is the size of the design of people from one experiment, and otherwise 0.
func ConditionCount(p *People) int {
	e, err := p.experiment()
	if err != nil {
		return 0
	}
	return e.Design.Conditions()
}
