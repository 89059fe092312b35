package dataset

import (
	"fmt"
	"slices"
	"strings"

	"hebbkit.local/hebbkit/internal/table"
	"hebbkit.local/hebbkit/task"
)

// grid has the paper's levels and number of tasks.
var grid = task.Cardinal()

// A Choice is what a participant did on a trial.
type Choice int8

// A missed trial counts as wrong in accuracy, and is left out of choices.
const (
	Reject Choice = iota
	Accept
	Missed // no response, or a time-out
)

// String returns "reject", "accept" or "missed".
func (c Choice) String() string {
	switch c {
	case Reject:
		return "reject"
	case Accept:
		return "accept"
	case Missed:
		return "missed"
	}
	return fmt.Sprintf("Choice(%d)", int8(c))
}

// A Trial is one stimulus and the response to it, in the aligned frame.
type Trial struct {
	Test   bool // false in training
	Task   int8 // from 1
	After  int8 // the task of the trial before, whether or not that is still kept; 0 if this opens a phase or a block
	Choice Choice
	X, Y   int32   // levels of the design
	Reward float32 // on offer for accepting, rescaled to -2 to 2
	RT     float32 // seconds; NaN if unknown or a clock fault
	Number int32   // among the participant's trials, from 1
	Row    int32   // in the experiment's Extras
}

// Condition is the trial's task and stimulus.
func (t Trial) Condition() task.Condition {
	return task.Condition{Task: int(t.Task), X: int(t.X), Y: int(t.Y)}
}

// A Participant's trials are in the order in which they were run.
type Participant struct {
	ID, Group string
	Trials    []Trial
}

// Sequence sets Number and After in all of a participant's trials, before any are selected.
// If sameBlock is nil, the only break is between the phases.
func Sequence(trials []Trial, sameBlock func(a, b Trial) bool) {
	for i := range trials {
		t := &trials[i]
		t.Number, t.After = int32(i+1), 0
		if i == 0 {
			continue
		}
		if before := trials[i-1]; before.Test == t.Test && (sameBlock == nil || sameBlock(before, *t)) {
			t.After = before.Task
		}
	}
}

// Silent reports whether a participant had trials in the test, or else in training, and answered none.
func (p Participant) Silent(test bool) bool {
	return slices.ContainsFunc(p.Trials, func(t Trial) bool { return t.Test == test }) &&
		!slices.ContainsFunc(p.Trials, func(t Trial) bool { return t.Test == test && t.Choice != Missed })
}

// GroupName spells a group that is named after a curriculum as the kit does, in lower case.
func GroupName(name string) string {
	if lower := strings.ToLower(name); lower == "interleaved" || strings.TrimRight(lower, "0123456789") == "blocked" {
		return lower
	}
	return name
}

// An Experiment lists its participants in the order of its file.
type Experiment struct {
	Name         string
	Design       task.Design
	Participants []Participant
	Extras       *table.Table // the file's other columns; nil if it was no table
}

// Untested returns the conditions in which a participant has no test trial.
func (e *Experiment) Untested(p Participant) []task.Condition {
	tested := make([]bool, e.Design.Conditions())
	for _, t := range p.Trials {
		if t.Test {
			tested[e.Design.Index(t.Condition())] = true
		}
	}
	var untested []task.Condition
	for i, seen := range tested {
		if !seen {
			untested = append(untested, e.Design.At(i))
		}
	}
	return untested
}
