package task

import (
	"cmp"
	"math"
	"slices"
)

// A Design crosses the levels of two features into stimuli, and shows each in
// every task. Treat its slices as read-only.
type Design struct {
	// X and Y are the features' levels, ascending, with the boundary at 0.
	X, Y []int
	// Angles has for each task the direction in which its reward grows, in degrees
	// anticlockwise from the x axis. The boundary is at a right angle to that.
	Angles []float64
	// Scale is how many of the levels' whole numbers make one unit of a feature, in a
	// design found from a user's trials. It is 0 in the kit's own, whose unit is 1.
	Scale float64
}

// Level returns one of X or Y in its feature's unit.
func (d Design) Level(level int) float64 { return float64(level) / cmp.Or(d.Scale, 1) }

var fiveLevels = []int{-2, -1, 0, 1, 2}

// Grid returns the paper's 5 × 5 stimuli in a task for each angle.
func Grid(angles ...float64) Design { return Design{X: fiveLevels, Y: fiveLevels, Angles: angles} }

// Cardinal returns the paper's design: the first task rewards x, the second y.
func Cardinal() Design { return Grid(0, 90) }

// Diagonal returns the design of experiments 1b and 2b: x + y, then y - x.
func Diagonal() Design { return Grid(45, 135) }

// Tasks is the number of tasks.
func (d Design) Tasks() int { return len(d.Angles) }

// Stimuli is the number of different stimuli, and of conditions in a task.
func (d Design) Stimuli() int { return len(d.X) * len(d.Y) }

// Conditions is the number of conditions in all the tasks together.
func (d Design) Conditions() int { return len(d.X) * len(d.Y) * len(d.Angles) }

// Reach is the size of the level furthest from the boundary.
func (d Design) Reach() int { return max(-d.X[0], -d.Y[0], d.X[len(d.X)-1], d.Y[len(d.Y)-1]) }

// Equal reports whether two designs have the same stimuli and tasks.
func (d Design) Equal(other Design) bool {
	return slices.Equal(d.X, other.X) && slices.Equal(d.Y, other.Y) &&
		slices.Equal(d.Angles, other.Angles) && d.Scale == other.Scale
}

// A Condition is one stimulus shown in one task. Tasks count from 1.
type Condition struct{ Task, X, Y int }

// At returns the condition with the given index.
func (d Design) At(index int) Condition {
	row := index / len(d.Y)
	return Condition{Task: row/len(d.X) + 1, X: d.X[row%len(d.X)], Y: d.Y[index%len(d.Y)]}
}

// Index is a condition's place in every per-condition slice of the kit: by
// task, then x, then y. It is -1 if the design has no such condition.
func (d Design) Index(c Condition) int {
	// It runs for every trial, so it calls no other method: each call would copy the design.
	if len(d.X) == 0 || len(d.Y) == 0 || c.Task < 1 || c.Task > len(d.Angles) {
		return -1
	}
	x, y := place(d.X, c.X), place(d.Y, c.Y)
	if x < 0 || y < 0 {
		return -1
	}
	return ((c.Task-1)*len(d.X)+x)*len(d.Y) + y
}

func place(levels []int, level int) int {
	if i := level - levels[0]; i >= 0 && i < len(levels) && levels[i] == level {
		return i // consecutive levels need no search
	}
	return slices.Index(levels, level)
}

// Direction returns the unit vector along which a task's reward grows.
func (d Design) Direction(task int) (dx, dy float64) {
	dy, dx = math.Sincos(d.Angles[task-1] * math.Pi / 180)
	return snap(dx), snap(dy)
}

// Rewards returns what accepting earns in every condition: the stimulus's
// projection on the task's direction, scaled so that the heavier feature has
// weight 1, and clipped to the design's reach. That is x at 0°, y at 90°, and at
// 45° the clipped x + y that people saw.
func (d Design) Rewards() []float64 {
	rewards := make([]float64, 0, d.Conditions())
	if d.Stimuli() == 0 {
		return rewards
	}
	reach := d.Level(d.Reach())
	for task := range d.Angles {
		dx, dy := d.Direction(task + 1)
		heavier := max(math.Abs(dx), math.Abs(dy))
		for _, x := range d.X {
			for _, y := range d.Y {
				projection := (dx*d.Level(x) + dy*d.Level(y)) / heavier
				rewards = append(rewards, max(-reach, min(reach, snap(projection))))
			}
		}
	}
	return rewards
}

// snap removes rounding error, so that a stimulus on the boundary earns exactly 0.
func snap(v float64) float64 {
	if whole := math.RoundToEven(v); math.Abs(v-whole) < 1e-9 {
		return whole + 0 // adding 0 turns -0 into 0
	}
	return v
}
