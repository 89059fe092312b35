package dataset

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"hebbkit.local/hebbkit/frame"
	"hebbkit.local/hebbkit/internal/memory"
	"hebbkit.local/hebbkit/internal/work"
)

// This file puts the columns of a table together as trials.

const maxTrials = 5_000_000

func fromSheet(trials frame.Sheet, name string, o Options) ([]*Experiment, error) {
	s, err := newSheet(trials, o)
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
	var all []*Experiment
	// These stay among the other columns, since the kit's own trials do not show them as they were written.
	kept := []role{roleAnswer, roleCorrect, roleBlock}
	for i, part := range parts {
		e, renumbered, err := part.experiment()
		if err != nil {
			return nil, err
		}
		e.Name = names[i]
		all, kept = append(all, e), append(kept, renumbered...)
	}
	extras := s.Pick(s.otherColumns(kept))
	for _, e := range all {
		e.Extras = extras
	}
	return all, nil
}

// otherColumns are those with a name that have no role, or one of the kept roles, or that name the files.
func (s *sheet) otherColumns(kept []role) (columns []int) {
	for column, name := range s.Names {
		of := slices.Index(s.columns[:], column)
		if name != "" && (of < 0 || slices.Contains(kept, role(of)) || column == fileColumn(s.Sheet)) {
			columns = append(columns, column)
		}
	}
	return columns
}

// experiment also returns the roles whose values it numbers afresh.
func (s *sheet) experiment() (e *Experiment, renumbered []role, err error) {
	const mostTasks, mostLevels = 26, 40
	const level = "a number, or one of two names"
	tasks, errTask := s.scale(roleTask, fmt.Sprintf("a number, or one of up to %d names", mostTasks),
		mostTasks, mostTasks)
	xs, errX := s.scale(roleX, level, 2, mostLevels)
	ys, errY := s.scale(roleY, level, 2, mostLevels)
	if err := cmp.Or(errTask, errX, errY); err != nil {
		return nil, nil, err
	}
	participants, err := s.participants(&tasks, &xs, &ys)
	if err != nil {
		return nil, nil, err
	}
	if err := cmp.Or(s.checkStrayGroups(participants), s.sequence(participants)); err != nil {
		return nil, nil, err
	}
	e = &Experiment{Participants: participants}
	own, err := e.findDesign(tasks, xs, ys)
	if blamed, ok := errors.AsType[*trialError](err); ok {
		row := participants[blamed.participant].Trials[blamed.trial].Row
		column := max(s.columns[roleReward], s.columns[roleAnswer], s.columns[roleCorrect]) // Only one is there.
		return nil, nil, s.errorAt(row, column, blamed.error)
	}
	if own {
		renumbered = append(renumbered, roleX, roleY)
	}
	if !tasks.countsFromOne() {
		renumbered = append(renumbered, roleTask)
	}
	return e, renumbered, err
}

// participants gives everyone a trial for each of their rows, whose X and Y count levels from 0.
func (s *sheet) participants(tasks, xs, ys *scale) ([]Participant, error) {
	choices, chosen, err := s.choices(roleChoice)
	if err != nil {
		return nil, err
	}
	if err := s.checkGoNoGo(choices, chosen); err != nil {
		return nil, err
	}
	choice := func(trial int) Choice { return choices[chosen.of[trial]] }
	participants, members, errPeople := s.people()
	phaseOf, errPhase := s.phases()
	reward, errReward := s.rewards(choice)
	rt, errRT := s.reactionTimes()
	if err := cmp.Or(errPeople, errPhase, errReward, errRT); err != nil {
		return nil, err
	}
	counts, room := make([]int, len(participants)), memory.Make[Trial](len(members))
	for _, member := range members {
		counts[member]++
	}
	for i, count := range counts {
		participants[i].Trials = room[:0:count]
		room = room[count:]
	}
	for trial, member := range members {
		p := &participants[member]
		p.Trials = append(p.Trials, Trial{
			Test:   phaseOf(trial) == inTest,
			Task:   int8(tasks.at(trial) + 1),
			X:      xs.at(trial),
			Y:      ys.at(trial),
			Choice: choice(trial),
			Reward: reward(trial),
			RT:     rt(trial),
			Row:    s.rows[trial],
		})
	}
	return participants, nil
}

// sequence keeps one row for each trial, and numbers the trials.
func (s *sheet) sequence(participants []Participant) error {
	sameBlock := s.sameBlock()
	each, err := work.Parallel(len(participants), func(i int) (dropped []int, err error) {
		p := &participants[i]
		kept, blame, err := oneRowPerTrial(p.Trials)
		if err != nil {
			err = fmt.Errorf("participant %q: %w", p.ID, err)
			return nil, s.errorAt(p.Trials[blame].Row, s.columns[roleChoice], err)
		}
		if len(kept) < len(p.Trials) {
			for at, t := range p.Trials {
				if _, found := slices.BinarySearch(kept, at); !found {
					dropped = append(dropped, int(t.Row))
				}
			}
			p.Trials = frame.At(p.Trials, kept)
		}
		Sequence(p.Trials, sameBlock)
		return dropped, nil
	})
	if err != nil {
		return err
	}
	dropped := slices.Concat(each...)
	slices.Sort(dropped)
	s.noteDropped(dropped, "passed over, as the other screens of a trial.")
	return nil
}

// sameBlock tells whether two trials are of one block and one file.
func (s *sheet) sameBlock() func(a, b Trial) bool {
	var codes [][]int32
	for _, column := range []int{s.columns[roleBlock], fileColumn(s.Sheet)} {
		if column != absent {
			codes = append(codes, s.inAllRows(column).of)
		}
	}
	if codes == nil {
		return nil
	}
	return func(a, b Trial) bool {
		return !slices.ContainsFunc(codes, func(byRow []int32) bool { return byRow[a.Row] != byRow[b.Row] })
	}
}
