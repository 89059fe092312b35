package dataset

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"hebbkit.local/hebbkit/internal/memory"
	"hebbkit.local/hebbkit/internal/table"
)

// FromTable reads a row for each trial. It makes several experiments only if a
// column of that name tells people with one ID apart, as in what the kit saves.
func FromTable(t *table.Table, name string, o Options) ([]*Experiment, error) {
	s, err := newSheet(t, o)
	if err != nil {
		return nil, err
	}
	if err := s.keepTrials(o.Where); err != nil {
		return nil, err
	}
	if len(s.rows) == 0 {
		return nil, s.errorf("there are no trials below the header")
	}
	if len(s.rows) > maxTrials {
		return nil, s.errorf("there are more than the limit of %d trials; split them by participant", maxTrials)
	}
	names, parts := s.experiments()
	if names == nil {
		names = []string{name}
	}
	all := make([]*Experiment, len(parts))
	for i, part := range parts {
		if all[i], err = part.experiment(); err != nil {
			return nil, err
		}
		all[i].Name = names[i]
	}
	return all, nil
}

func newSheet(t *table.Table, o Options) (*sheet, error) {
	names, err := newNaming(o.Columns)
	if err != nil {
		return nil, err
	}
	s := &sheet{Table: t, rows: make([]int32, t.Rows)}
	for row := range s.rows {
		s.rows[row] = int32(row)
	}
	if s.columns, err = names.locate(t); err != nil && t.Files != nil {
		return nil, s.errorf("row %d: %w", t.Files[0].HeaderRow, err)
	} else if err != nil {
		return nil, err
	}
	for _, ours := range slices.Sorted(maps.Keys(o.Recode)) {
		of, err := roleNamed(ours)
		if err != nil {
			return nil, fmt.Errorf("cannot recode %q: %w", ours, err)
		}
		if s.columns[of] == nil {
			return nil, s.errorf("there is no column for %s to recode; map one, as in %[1]s=NAME", ours)
		}
		s.recode[of] = maps.Clone(o.Recode[ours])
	}
	return s, nil
}

func (s *sheet) errorf(format string, args ...any) error {
	if s.Files == nil {
		return fmt.Errorf(format, args...)
	}
	return fmt.Errorf("%s: %w", s.Files[0].Path, fmt.Errorf(format, args...))
}

func (s *sheet) experiments() (names []string, parts []*sheet) {
	at := slices.Index(s.Names(), "experiment")
	if at < 0 || slices.Contains(s.columns[:], s.Columns[at]) {
		return nil, []*sheet{s}
	}
	experiments, ids := s.valuesOf(s.Columns[at]), s.values(roleParticipant, "")
	home, shared := map[string]string{}, false
	for trial := range s.rows {
		id, name := ids.cells[ids.of[trial]].Text, experiments.cells[experiments.of[trial]].Text
		home[id] = cmp.Or(home[id], name)
		if shared = shared || home[id] != name; !slices.Contains(names, name) {
			names = append(names, name)
		}
		if name == "" || len(names) > 100 {
			return nil, []*sheet{s}
		}
	}
	if !shared {
		return nil, []*sheet{s}
	}
	for _, name := range names {
		part := *s
		part.keep(func(trial int) bool { return experiments.cells[experiments.of[trial]].Text == name })
		parts = append(parts, &part)
	}
	return names, parts
}

func (s *sheet) experiment() (*Experiment, error) {
	const mostTasks, mostLevels = 26, 40
	const level = "a number, or one of two names"
	tasks, errTask := s.scale(roleTask, fmt.Sprintf("a number, or one of up to %d names", mostTasks), mostTasks, mostTasks)
	xs, errX := s.scale(roleX, level, 2, mostLevels)
	ys, errY := s.scale(roleY, level, 2, mostLevels)
	choices, chosen, errChoice := s.choices(roleChoice)
	if err := cmp.Or(errTask, errX, errY, errChoice); err != nil {
		return nil, err
	}
	if err := s.checkGoNoGo(choices, chosen); err != nil {
		return nil, err
	}
	choice := func(trial int) Choice { return choices[chosen.of[trial]] }
	reward, errReward := s.rewards(choice)
	rt, errRT := s.reactionTimes()
	phases := s.values(rolePhase, "test")
	phaseOf, errPhase := parse(phases, "a phase", lookUp(phaseWords))
	e, members, errPeople := s.people()
	if err := cmp.Or(errPeople, errPhase, errReward, errRT); err != nil {
		return nil, err
	}
	counts, room := make([]int, len(e.Participants)), memory.Make[Trial](len(members))
	for _, member := range members {
		counts[member]++
	}
	for i, count := range counts {
		e.Participants[i].Trials, room = room[:0:count], room[count:]
	}
	for trial, member := range members {
		p := &e.Participants[member]
		p.Trials = append(p.Trials, Trial{
			Test: phaseOf[phases.of[trial]] == inTest, Task: int8(tasks.at(trial) + 1), X: xs.at(trial), Y: ys.at(trial),
			Choice: choice(trial), Reward: reward(trial), RT: rt(trial), Row: s.rows[trial],
		})
	}
	if err := s.checkStrayGroups(e); err != nil {
		return nil, err
	}
	sameBlock := s.sameBlock()
	for i := range e.Participants {
		p := &e.Participants[i]
		kept, blame, err := oneRowPerTrial(p.Trials)
		if err != nil {
			return nil, s.ErrorAt(int(p.Trials[blame].Row), s.columns[roleChoice], fmt.Errorf("participant %q: %w", p.ID, err))
		}
		for to, from := range kept {
			p.Trials[to] = p.Trials[from]
		}
		p.Trials = p.Trials[:len(kept)]
		Sequence(p.Trials, sameBlock)
	}
	own, err := e.findDesign(tasks, xs, ys)
	if blamed, ok := errors.AsType[*trialError](err); ok {
		return nil, s.ErrorAt(int(e.Participants[blamed.participant].Trials[blamed.trial].Row), cmp.Or(s.columns[roleReward], s.columns[roleAnswer], s.columns[roleCorrect]), blamed.error)
	} else if err != nil {
		return nil, err
	}
	e.Extras = s.extras(own, tasks.named || tasks.levels[0] != 1 || tasks.levels[len(tasks.levels)-1] != float64(len(tasks.levels)))
	return e, nil
}

// sameBlock tells whether two trials are of one block and one file.
func (s *sheet) sameBlock() func(a, b Trial) bool {
	var codes [][]int32 // by row
	for _, column := range []*table.Column{s.columns[roleBlock], s.Origin} {
		if column == nil {
			continue
		}
		byRow := make([]int32, s.Rows)
		for trial, code := range s.valuesOf(column).of {
			byRow[s.rows[trial]] = code
		}
		codes = append(codes, byRow)
	}
	return func(a, b Trial) bool {
		return !slices.ContainsFunc(codes, func(byRow []int32) bool { return byRow[a.Row] != byRow[b.Row] })
	}
}

// checkStrayGroups tells a mistyped group from a second condition.
func (s *sheet) checkStrayGroups(e *Experiment) error {
	most := map[string]int{}
	for _, p := range e.Participants {
		most[p.ID] = max(most[p.ID], len(p.Trials))
	}
	for _, p := range e.Participants {
		if stray(len(p.Trials), most[p.ID]) {
			return s.ErrorAt(int(p.Trials[0].Row), s.columns[roleGroup], fmt.Errorf("participant %q has %d trials in %s, and %d in another group; correct it, or leave its rows out", p.ID, len(p.Trials), table.Quote(p.Group), most[p.ID]))
		}
	}
	return nil
}

// extras also keeps the tasks and levels as written, where ours may hide them.
func (s *sheet) extras(levels, tasks bool) *table.Table {
	used := s.columns
	used[roleAnswer], used[roleCorrect], used[roleBlock] = nil, nil, nil
	if levels {
		used[roleX], used[roleY] = nil, nil
	}
	if tasks {
		used[roleTask] = nil
	}
	extras := *s.Table
	extras.Columns = slices.DeleteFunc(slices.Clone(s.Columns), func(c *table.Column) bool {
		return c.Name == "" || c != s.Origin && slices.Contains(used[:], c)
	})
	return &extras
}

// people returns the participants without their trials, and whose each trial is.
// Someone who is in two groups is a participant in each.
func (s *sheet) people() (*Experiment, []int32, error) {
	ids, groups := s.values(roleParticipant, ""), s.values(roleGroup, "all")
	idOf, errID := parse(ids, "a name", name)
	groupOf, errGroup := parse(groups, "a name", name)
	if err := cmp.Or(errID, errGroup); err != nil {
		return nil, nil, err
	}
	spellings := map[string]string{}
	for i, id := range idOf {
		if ids.column == s.Origin {
			idOf[i] = strings.TrimSuffix(id, path.Ext(id))
		}
		key := strings.ToLower(idOf[i])
		if spellings[key] = cmp.Or(spellings[key], idOf[i]); spellings[key] != idOf[i] {
			return nil, nil, ids.blame(i, fmt.Errorf("%s differs only in case from %s; spell them alike, or tell them apart", table.Quote(id), table.Quote(spellings[key])))
		}
	}
	clear(spellings)
	for i, group := range groupOf {
		key := strings.ToLower(group)
		spellings[key] = cmp.Or(spellings[key], GroupName(group))
		groupOf[i] = spellings[key]
	}
	e, members, index := &Experiment{}, make([]int32, len(s.rows)), map[[2]string]int32{}
	for trial := range members {
		if trial > 0 && ids.of[trial] == ids.of[trial-1] && groups.of[trial] == groups.of[trial-1] {
			members[trial] = members[trial-1]
			continue
		}
		key := [2]string{idOf[ids.of[trial]], groupOf[groups.of[trial]]}
		if _, seen := index[key]; !seen {
			index[key], e.Participants = int32(len(index)), append(e.Participants, Participant{ID: key[0], Group: key[1]})
		}
		if members[trial] = index[key]; len(index) > maxParticipants {
			return nil, nil, s.errorf("there are more than the limit of %d participants", maxParticipants)
		}
	}
	return e, members, nil
}
