// Package task defines what learners are asked to do: the 25 stimuli, the
// reward for accepting each one in each task, and the order of trials.
package task

import "math"

const (
	// MaxLevel bounds both features: x and y run from -MaxLevel to MaxLevel.
	MaxLevel = 2
	// Levels is the number of values that a feature takes.
	Levels = 2*MaxLevel + 1
	// Stimuli is the number of different stimuli, and of conditions in a task.
	Stimuli = Levels * Levels
)

// A Condition is one stimulus shown in one task. Tasks count from 1.
type Condition struct{ Task, X, Y int }

// At returns the condition with the given index.
func At(index int) Condition {
	return Condition{
		Task: index/Stimuli + 1,
		X:    index%Stimuli/Levels - MaxLevel,
		Y:    index%Levels - MaxLevel,
	}
}

// Index is 25(task-1) + 5(x+2) + (y+2), the condition's place in every
// per-condition slice of the kit.
func (c Condition) Index() int {
	return Stimuli*(c.Task-1) + Levels*(c.X+MaxLevel) + c.Y + MaxLevel
}

// A Set lists tasks by the direction in which each one's reward grows, in
// degrees anticlockwise from the x axis. The category boundary is at a right
// angle to that direction.
type Set []float64

// Cardinal returns the paper's tasks: the first rewards x, the second y.
func Cardinal() Set { return Set{0, 90} }

// Diagonal returns the tasks of experiments 1b and 2b: x + y, then y - x.
func Diagonal() Set { return Set{45, 135} }

// Conditions is the number of conditions in all the tasks together.
func (s Set) Conditions() int { return Stimuli * len(s) }

// Direction returns the unit vector along which a task's reward grows.
func (s Set) Direction(task int) (dx, dy float64) {
	dy, dx = math.Sincos(s[task-1] * math.Pi / 180)
	return snap(dx), snap(dy)
}

// Reward is what accepting the stimulus earns: its projection on the task's
// direction, scaled so that the heavier feature has weight 1, and clipped to
// ±2. That is x at 0°, y at 90°, and at 45° the clipped x + y that people saw.
func (s Set) Reward(c Condition) float64 {
	dx, dy := s.Direction(c.Task)
	projection := (dx*float64(c.X) + dy*float64(c.Y)) / max(math.Abs(dx), math.Abs(dy))
	return max(-MaxLevel, min(MaxLevel, snap(projection)))
}

// Rewards returns the reward of every condition, by index.
func (s Set) Rewards() []float64 {
	rewards := make([]float64, s.Conditions())
	for i := range rewards {
		rewards[i] = s.Reward(At(i))
	}
	return rewards
}

// snap removes rounding error, so that a stimulus on the boundary earns exactly 0.
func snap(v float64) float64 {
	if whole := math.Round(v); math.Abs(v-whole) < 1e-9 {
		return whole + 0 // adding 0 turns -0 into 0
	}
	return v
}
