package dataset

import (
	"cmp"
	"fmt"
	"slices"
)

const (
	// significant is the number of digits of a feature's range that count.
	significant = 7
	// mostConditions is a limit because Strategy compares every pair.
	mostConditions = 2600
)

// findDesign takes trials whose X and Y count levels from 0, and moves them into a design that explains
// their rewards. It proposes the paper's first, if the trials could be a sample of it, and then one
// learnt from the trials. own is true of the latter.
func (e *Experiment) findDesign(tasks, xs, ys scale) (own bool, err error) {
	seen := e.countConditions(len(tasks.levels), len(xs.levels), len(ys.levels))
	stimuli := len(xs.levels) * len(ys.levels)
	conditions := len(tasks.levels) * stimuli
	x, y := paperLevels(xs), paperLevels(ys)
	couldBeSample := seen < conditions || stimuli == grid.Stimuli()
	var asPaper error
	if x != nil && y != nil && len(tasks.levels) == grid.Tasks() && couldBeSample {
		attempt := Experiment{Participants: e.placed(x, y)}
		blamed := attempt.align(papersProposal())
		if blamed == nil {
			e.Design, e.Participants = attempt.Design, attempt.Participants
			return false, nil
		}
		asPaper = blamed
		if 2*seen < conditions { // Too little is known to learn another design.
			return false, asPaper
		}
	}
	if err := cmp.Or(tasks.checkStrays(), xs.checkStrays(), ys.checkStrays()); err != nil {
		return false, cmp.Or(asPaper, err)
	}
	if err := checkGrid(tasks, xs, ys, seen); err != nil {
		return false, err
	}
	learnt, levels, blamed := e.learnProposal(len(tasks.levels), xs.levels, ys.levels)
	if blamed == nil {
		e.Participants = e.placed(levels.X, levels.Y)
		blamed = e.align(learnt)
	}
	if blamed != nil {
		return false, cmp.Or(asPaper, error(blamed))
	}
	return true, nil
}

// countConditions counts those that the trials have, given the numbers of tasks and levels.
func (e *Experiment) countConditions(tasks, xs, ys int) (count int) {
	seen := make([]bool, tasks*xs*ys)
	for _, p := range e.Participants {
		for _, t := range p.Trials {
			if at := (int(t.Task-1)*xs+int(t.X))*ys + int(t.Y); !seen[at] {
				seen[at] = true
				count++
			}
		}
	}
	return count
}

// checkGrid refuses levels that make no design, given how many of their conditions the trials have.
func checkGrid(tasks, xs, ys scale, seen int) error {
	conditions := len(tasks.levels) * len(xs.levels) * len(ys.levels)
	if 5*seen < conditions {
		return xs.sheet.errorf("x has the levels %v and y %v, but the trials have only %d of their %d "+
			"combinations with the tasks; is one mistyped?", xs.levels, ys.levels, seen, conditions)
	}
	if conditions > mostConditions {
		return xs.sheet.errorf("%d tasks and %d × %d levels make %d conditions, and the limit is %d",
			len(tasks.levels), len(xs.levels), len(ys.levels), conditions, mostConditions)
	}
	for _, feature := range []scale{xs, ys} {
		if len(feature.levels) < 2 {
			only := feature.levels[0]
			return feature.blame(0, fmt.Errorf("a feature needs two or more levels, and this has only %v", only))
		}
	}
	return nil
}

// paperLevels is nil unless a feature clearly runs from 1 to 5 or from -2 to 2.
func paperLevels(feature scale) (levels []int) {
	shift := 0.0
	if slices.Max(feature.levels) > float64(grid.Reach()) {
		shift = float64(middleLevel)
	} else if feature.levels[0] > 0 {
		return nil
	}
	for _, v := range feature.levels {
		if !isWhole(v-shift, float64(grid.X[0]), float64(grid.Reach())) {
			return nil
		}
		levels = append(levels, int(v-shift))
	}
	return levels
}

// placed copies the participants, with the given levels in place of their numbers.
func (e *Experiment) placed(x, y []int) []Participant {
	people := slices.Clone(e.Participants)
	for i := range people {
		people[i].Trials = slices.Clone(people[i].Trials)
		for j, t := range people[i].Trials {
			people[i].Trials[j].X, people[i].Trials[j].Y = int32(x[t.X]), int32(y[t.Y])
		}
	}
	return people
}
