package dataset

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"hebbkit.local/hebbkit/internal/table"
	"hebbkit.local/hebbkit/internal/work"
)

// This file decides which rows of a table are trials.

type phase int

const (
	inTraining phase = iota
	inTest
	inPractice
)

var phaseWords = map[string]phase{
	"train": inTraining, "training": inTraining, "test": inTest, "testing": inTest,
	"practice": inPractice, "practise": inPractice, "prac": inPractice,
}

func phaseNamed(cell string) (phase, bool) {
	p, known := phaseWords[strings.ToLower(cell)]
	return p, known
}

// keepTrials drops the rows that the user does not want, those for instructions and breaks, and practice.
func (s *sheet) keepTrials(where map[string][]string) error {
	if err := s.keepWhere(where); err != nil {
		return err
	}
	hasStimulus, hasChoice := s.anyOf(roleX, roleY, roleReward), s.anyOf(roleChoice)
	hasPlace := s.anyOf(roleTask, rolePhase)
	empty := s.keep(func(trial int) bool {
		row := s.rows[trial]
		return hasStimulus(row) || hasChoice(row) && hasPlace(row)
	})
	s.noteDropped(empty, "passed over, as instructions or breaks with no stimulus.")
	for of, recode := range s.recode {
		if recode == nil || len(s.rows) == 0 {
			continue
		}
		if err := s.valuesOf(s.columns[of]).mustHave(slices.Sorted(maps.Keys(recode))); err != nil {
			return err
		}
	}
	return s.dropPractice()
}

func (s *sheet) keepWhere(where map[string][]string) error {
	unwanted := make([]bool, len(s.rows))
	for _, name := range slices.Sorted(maps.Keys(where)) {
		found := columnsCalled(name, s.Names, true)
		if len(found) != 1 {
			return fmt.Errorf("to choose rows by %q, there must be one such column among %s", name, table.List(s.Names))
		}
		v := s.valuesOf(found[0])
		if err := v.mustHave(where[name]); err != nil {
			return err
		}
		wanted := work.Each(v.cells, func(cell string) bool {
			return slices.ContainsFunc(where[name], func(text string) bool { return v.is(cell, text) })
		})
		for trial, cell := range v.of {
			unwanted[trial] = unwanted[trial] || !wanted[cell]
		}
	}
	if len(where) > 0 {
		s.keep(func(trial int) bool { return !unwanted[trial] })
	}
	return nil
}

// anyOf returns a test for the rows that have a value in any of some roles.
func (s *sheet) anyOf(some ...role) func(row int32) bool {
	var codes [][]int32
	var missing [][]bool
	for _, of := range some {
		if s.has(of) {
			v := s.inAllRows(s.columns[of])
			codes, missing = append(codes, v.of), append(missing, work.Each(v.cells, table.IsMissing))
		}
	}
	return func(row int32) bool {
		for i, of := range codes {
			if !missing[i][of[row]] {
				return true
			}
		}
		return false
	}
}

func (s *sheet) dropPractice() error {
	opposite := func(ours string) string {
		if p, known := phaseNamed(ours); known && p != inPractice {
			return []string{inTraining: "test", inTest: "train"}[p]
		}
		return ""
	}
	s.recodeTheOther(rolePhase, opposite, func(other string) bool {
		_, known := phaseNamed(other)
		return !known
	})
	phaseOf, err := s.phases()
	if err != nil {
		return err
	}
	practice := s.keep(func(trial int) bool { return phaseOf(trial) != inPractice })
	s.noteDropped(practice, "passed over, as practice. To keep such trials, recode their phase as train.")
	return nil
}

func (s *sheet) phases() (func(trial int) phase, error) {
	const want = "train, test or practice; say what it stands for by recoding it, as in phase:2=test"
	v := s.values(rolePhase, "test")
	meanings, err := parse(v, want, phaseNamed)
	return func(trial int) phase { return meanings[v.of[trial]] }, err
}

// recodeTheOther completes a recoding that says what one side is, if only one value is left for the other.
// opposite gives the other side of one of our words, or "", and open is true of a value that could be it.
func (s *sheet) recodeTheOther(of role, opposite func(ours string) string, open func(other string) bool) {
	sides := work.Without(work.Each(slices.Collect(maps.Values(s.recode[of])), opposite), "")
	slices.Sort(sides)
	if len(slices.Compact(sides)) != 1 {
		return
	}
	recoded := slices.Collect(maps.Keys(s.recode[of]))
	others := slices.DeleteFunc(s.valuesOf(s.columns[of]).texts(), func(text string) bool {
		return !open(text) || slices.ContainsFunc(recoded, func(theirs string) bool { return table.Same(text, theirs) })
	})
	if len(others) == 1 {
		s.recode[of][others[0]] = sides[0]
	}
}
