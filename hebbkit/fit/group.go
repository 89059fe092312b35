package fit

import (
	"fmt"
	"slices"

	"hebbkit.local/hebbkit/analysis"
	"hebbkit.local/hebbkit/internal/cache"
	"hebbkit.local/hebbkit/internal/work"
	"hebbkit.local/hebbkit/sweep"
)

var code = cache.CodeOf("fit")

// A Group is learners who were trained alike. Only networks have a plan and logits.
type Group struct {
	Name      string
	Members   []any // run numbers or participants' IDs
	Behaviour []analysis.Behaviour
	// Choices has each person's trials in order, where they are to be predicted.
	Choices [][]analysis.Choice
	Plan    *sweep.Plan
	Logits  [][]float64
}

// Psychophysics fits each learner of a group, from one start only if asked.
func Psychophysics(g Group, oneStart bool) []analysis.Psychophysical {
	each := analysis.Behaviour.Psychophysics
	if oneStart {
		each = analysis.Behaviour.PsychophysicsFromOneStart
	}
	fits, _ := cache.Of(code, func() ([]analysis.Psychophysical, error) {
		return work.Map(g.Behaviour, each), nil
	}, oneStart, g.Behaviour)
	return fits
}

// CheckTasks refuses to set networks beside people who had other tasks.
func CheckTasks(networks *sweep.Plan, people Group) error {
	if theirs := people.Behaviour[0].Design; !theirs.Equal(networks.Network.Design) {
		if slices.Equal(theirs.Angles, networks.Angles) {
			return fmt.Errorf("the stimuli %q have other levels than those of the rest", networks.Stimuli)
		}
		return fmt.Errorf("the people's tasks are at %v and the networks' at %v: set Angles to match",
			sweep.Degrees(theirs.Angles), networks.Angles)
	}
	return nil
}
