package study

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/go-gota/gota/dataframe"

	"hebbkit.local/hebbkit/dataset"
	"hebbkit.local/hebbkit/frame"
	"hebbkit.local/hebbkit/internal/work"
	"hebbkit.local/hebbkit/sweep"
	"hebbkit.local/hebbkit/task"
)

// Groups keeps only the named groups, in any letter case.
func (p *People) Groups(names ...string) *People {
	return p.changed(func(e *dataset.Experiment) (*dataset.Experiment, error) { return keepGroups(e, names...) })
}

// BlockedAndInterleaved keeps the two groups that the paper compares, with
// blocked200 renamed blocked to match the networks.
func (p *People) BlockedAndInterleaved() *People {
	return p.changed(func(e *dataset.Experiment) (*dataset.Experiment, error) {
		if kept, err := keepGroups(e, sweep.Blocked.String(), sweep.Interleaved.String()); err == nil {
			return kept, nil
		}
		kept, err := keepGroups(e, "blocked200", sweep.Interleaved.String())
		for i := 0; err == nil && kept.Participants[i].Group != sweep.Interleaved.String(); i++ {
			kept.Participants[i].Group = sweep.Blocked.String()
		}
		return kept, err
	})
}

func (p *People) changed(change func(*dataset.Experiment) (*dataset.Experiment, error)) *People {
	all, err := p.experiments()
	if err == nil {
		all, err = work.Parallel(len(all), func(i int) (*dataset.Experiment, error) { return change(p.all[i]) })
	}
	if err != nil {
		return noPeople(err)
	}
	return newPeople(p.published, all)
}

func keepGroups(e *dataset.Experiment, names ...string) (*dataset.Experiment, error) {
	if len(names) == 0 {
		return nil, errors.New("name at least one group to keep")
	}
	kept := &dataset.Experiment{Name: e.Name, Design: e.Design, Extras: e.Extras}
	groups := groupsOf(e)
	known := work.Map(groups, func(g []dataset.Participant) string { return g[0].Group })
	for _, name := range names {
		at := slices.IndexFunc(known, func(group string) bool { return strings.EqualFold(group, name) })
		if at < 0 {
			return nil, fmt.Errorf("no group %q; the groups are %s", name, strings.Join(known, ", "))
		}
		kept.Participants, groups[at] = append(kept.Participants, groups[at]...), nil
	}
	return kept, nil
}

// Where keeps the trials that hebbkit.Where would keep of [People.Trials], and the people who have any.
func (p *People) Where(column string, values ...any) *People {
	return p.regrouped(func(trials dataframe.DataFrame) ([]string, error) {
		rows, err := frame.Matching(trials, column, values...)
		groups, errGroups := frame.Columns(trials, "group")
		err = cmp.Or(err, errGroups)
		if err != nil {
			return nil, err
		}
		if len(rows) == 0 {
			return nil, fmt.Errorf("no trial has such a %s", column)
		}
		kept := make([]string, trials.Nrow())
		for _, row := range rows {
			kept[row] = groups[0].Text[row]
		}
		return kept, nil
	})
}

// GroupBy makes a group of each combination of values in columns of
// [People.Trials]. Someone whose trials have several, as with a session, is in
// each of those groups, and [Study.Tests] pairs them.
func (p *People) GroupBy(columns ...string) *People {
	return p.regrouped(func(trials dataframe.DataFrame) ([]string, error) {
		keys, err := frame.Columns(trials, columns...)
		if err != nil {
			return nil, err
		}
		groups := make([]string, trials.Nrow())
		for _, rows := range frame.Split(frame.Rows(len(groups)), keys...) {
			var words []string
			for _, key := range keys {
				words = append(words, cmp.Or(key.Pick(rows[:1]).Strings()[0], "n/a"))
			}
			name := dataset.GroupName(cmp.Or(strings.Join(words, ", "), "all"))
			for _, row := range rows {
				groups[row] = name
			}
		}
		return groups, nil
	})
}

// regrouped takes a new group for each row of [People.Trials], or "" to drop it.
func (p *People) regrouped(assign func(trials dataframe.DataFrame) ([]string, error)) *People {
	groups, err := assign(p.Trials())
	if err != nil {
		return noPeople(err)
	}
	var all []*dataset.Experiment
	for _, old := range p.all {
		e := &dataset.Experiment{Name: old.Name, Design: old.Design, Extras: old.Extras}
		index := map[[2]string]int{}
		for _, person := range slices.Concat(groupsOf(old)...) {
			for _, t := range person.Trials {
				key := [2]string{person.ID, groups[0]}
				groups = groups[1:]
				if key[1] == "" {
					continue
				}
				if _, seen := index[key]; !seen {
					index[key] = len(index)
					e.Participants = append(e.Participants, dataset.Participant{ID: key[0], Group: key[1]})
				}
				e.Participants[index[key]].Trials = append(e.Participants[index[key]].Trials, t)
			}
		}
		if e.Participants != nil {
			all = append(all, e)
		}
	}
	return newPeople(p.published, all)
}

// among sets people among the networks' stimuli, which theirs must be some of.
func (p *People) among(levels task.Design) *People {
	return p.changed(func(e *dataset.Experiment) (*dataset.Experiment, error) {
		moved := *e
		moved.Design = task.Design{X: levels.X, Y: levels.Y, Angles: e.Design.Angles}
		outside := func(theirs, ours []int) bool {
			return slices.ContainsFunc(theirs, func(level int) bool { return !slices.Contains(ours, level) })
		}
		if e.Design.Scale > 1 || outside(e.Design.X, levels.X) || outside(e.Design.Y, levels.Y) {
			return nil, fmt.Errorf("networks see the levels %v by %v, and these people saw others: %d × %d, up to %v",
				levels.X, levels.Y, len(e.Design.X), len(e.Design.Y), e.Design.Level(e.Design.Reach()))
		}
		return &moved, nil
	})
}
