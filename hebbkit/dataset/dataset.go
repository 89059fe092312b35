package dataset

import (
	"fmt"
	"slices"
	"strings"

	"github.com/go-gota/gota/dataframe"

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
	Missed // There was no response, or none in time.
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
	// Test is false in training.
	Test bool
	// Task counts from 1.
	Task int8
	// After is the task of the trial before, whether or not that is still kept, or 0 if this opens a phase or a block.
	After  int8
	Choice Choice
	// X and Y are levels of the design.
	X, Y int32
	// Reward is on offer for accepting, and is rescaled to run from -2 to 2.
	Reward float32
	// RT is in seconds. It is NaN if it is unknown or a clock fault.
	RT float32
	// Number is the place among the participant's trials, from 1.
	Number int32
	// Row is the trial's in the experiment's Extras.
	Row int32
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
	lower := strings.ToLower(name)
	if lower == "interleaved" || strings.TrimRight(lower, "0123456789") == "blocked" {
		return lower
	}
	return name
}

// An Experiment lists its participants in the order of its file.
type Experiment struct {
	Name         string
	Design       task.Design
	Participants []Participant
	// Extras has the table's other columns, in all its rows. It is the zero frame if there are none.
	Extras dataframe.DataFrame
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
