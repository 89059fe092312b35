package analysis

import (
	"hebbkit.local/hebbkit/task"
)

// A Tally counts one person's choices, trial by trial.
type Tally struct {
	design task.Design
	counts []struct{ accepted, rejected, missed float64 }
}

// NewTally returns an empty tally.
func NewTally(design task.Design) *Tally {
	return &Tally{
		design: design,
		counts: make([]struct{ accepted, rejected, missed float64 }, design.Conditions()),
	}
}

// Add counts a trial. A missed one is wrong in accuracy and left out of the
// choices, whatever accepted says. A condition that the design lacks is left out.
func (t *Tally) Add(c task.Condition, accepted, missed bool) {
	i := t.design.Index(c)
	switch {
	case i < 0:
	case missed:
		t.counts[i].missed++
	case accepted:
		t.counts[i].accepted++
	default:
		t.counts[i].rejected++
	}
}

// Behaviour returns the proportions so far. Without a single answer there are
// none: an accuracy of 0 would measure absence, not skill.
func (t *Tally) Behaviour() Behaviour {
	b := unseen(t.design)
	for i, reward := range t.design.Rewards() {
		count := t.counts[i]
		b.Trials[i] = count.accepted + count.rejected
		b.Shown[i] = b.Trials[i] + count.missed
		b.Accept[i] = count.accepted / b.Trials[i]
		if reward > 0 {
			b.Correct[i] = count.accepted / b.Shown[i]
		} else if reward < 0 {
			b.Correct[i] = count.rejected / b.Shown[i]
		}
	}
	if b.Missing() == len(b.Trials) {
		return unseen(t.design)
	}
	return b
}
