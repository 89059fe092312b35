package dataset

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"hebbkit.local/hebbkit/task"
)

const (
	significant    = 7    // digits of a feature's range
	mostConditions = 2600 // since Strategy compares every pair
)

// findDesign takes trials whose X and Y count levels from 0, and moves them into a
// design that explains their rewards. own is false for the paper's, which comes
// first where the data could be a sample of it.
func (e *Experiment) findDesign(tasks, xs, ys scale) (own bool, err error) {
	seen := map[task.Condition]bool{}
	for _, p := range e.Participants {
		for _, t := range p.Trials {
			seen[t.Condition()] = true
		}
	}
	stimuli := len(xs.levels) * len(ys.levels)
	conditions := len(tasks.levels) * stimuli
	var asPaper error
	if x, y := paperLevels(xs), paperLevels(ys); x != nil && y != nil && len(tasks.levels) == grid.Tasks() && (len(seen) < conditions || stimuli == grid.Stimuli()) {
		trial := Experiment{Participants: e.placed(x, y)}
		blamed := trial.align()
		if blamed == nil {
			e.Design, e.Participants = trial.Design, trial.Participants
			return false, nil
		}
		if asPaper = blamed; 2*len(seen) < conditions {
			return false, asPaper
		}
	}
	if err := cmp.Or(tasks.checkStrays(), xs.checkStrays(), ys.checkStrays()); err != nil {
		return false, cmp.Or(asPaper, err)
	}
	if 5*len(seen) < conditions {
		return false, xs.sheet.errorf("x has the levels %v and y %v, but the trials have only %d of their %d combinations with the tasks; is one mistyped?", xs.levels, ys.levels, len(seen), conditions)
	}
	if conditions > mostConditions {
		return false, xs.sheet.errorf("%d tasks and %d × %d levels make %d conditions, and the limit is %d", len(tasks.levels), len(xs.levels), len(ys.levels), conditions, mostConditions)
	}
	for _, feature := range []scale{xs, ys} {
		if len(feature.levels) < 2 {
			return false, feature.blame(0, fmt.Errorf("a feature needs two or more levels, and this has only %v", feature.levels[0]))
		}
	}
	if blamed := e.alignOwn(len(tasks.levels), xs.levels, ys.levels); blamed != nil {
		return false, cmp.Or(asPaper, error(blamed))
	}
	return true, nil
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

// centres lists where a feature's boundary could lie, the likeliest first.
func centres(levels []float64) []float64 {
	n := len(levels)
	all := []float64{(levels[0] + levels[n-1]) / 2, (levels[(n-1)/2] + levels[n/2]) / 2}
	if levels[0] < 0 && levels[n-1] > 0 {
		all = slices.Insert(all, 0, 0)
	}
	for i, level := range levels {
		all = append(all, level, (level+levels[min(i+1, n-1)])/2)
	}
	return all
}

// measured returns a feature's levels from its boundary. They keep their unit,
// unless they are even steps that do not already count from 0, or five of those.
func measured(levels []float64, centre float64) []float64 {
	n := len(levels)
	step, even := (levels[n-1]-levels[0])/float64(n-1), true
	from := make([]float64, n)
	for i, level := range levels {
		from[i], even = level-centre, even && math.Abs(level-levels[0]-float64(i)*step) < 1e-5*step
	}
	if !even || centre == 0 && (n != len(grid.X) || from[n/2] != 0) {
		return from
	}
	if first := from[0] / step; math.Abs(first-math.Round(first)) > 0.25 {
		step /= 2 // so that two levels are -1 and 1
	}
	for i := range from {
		from[i] = math.Round(from[i]/step*1e4) / 1e4
	}
	return from
}

func reach(levels []float64) float64 { return max(-levels[0], levels[len(levels)-1]) }

// stimuliAt returns a design without its tasks.
func stimuliAt(x, y []float64) task.Design {
	// Measures pool the two features, which must then be in like units.
	if a, b := reach(x), reach(y); max(a, b) > 3*min(a, b) || max(a, b) > 1e6 || min(a, b) < 1e-3 {
		x, y = slices.Clone(x), slices.Clone(y)
		for i := range x {
			x[i] *= 2 / a
		}
		for i := range y {
			y[i] *= 2 / b
		}
	}
	d := task.Design{Scale: 1}
	rough := func(v float64) bool { return math.Abs(v*d.Scale-math.Round(v*d.Scale)) > 1e-6 }
	for slices.ContainsFunc(slices.Concat(x, y), rough) && d.Scale*max(x[len(x)-1]-x[0], y[len(y)-1]-y[0]) < math.Pow10(significant-1) {
		d.Scale *= 10
	}
	whole := func(levels []float64) (ints []int) {
		for i, v := range levels {
			if ints = append(ints, int(math.Round(v*d.Scale))); i > 0 {
				ints[i] = max(ints[i], ints[i-1]+1)
			}
		}
		return ints
	}
	if d.X, d.Y = whole(x), whole(y); d.Scale == 1 && slices.Equal(d.X, grid.X) && slices.Equal(d.Y, grid.Y) {
		return task.Grid()
	}
	return d
}
