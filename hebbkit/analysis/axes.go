package analysis

import (
	"math"

	"hebbkit.local/hebbkit/task"
)

// An axis is a direction in the plane of the two features.
type axis struct{ x, y float64 }

// level projects a stimulus on the axis. It is rounded, so that stimuli at
// the same level compare equal and those on the boundary are exactly 0.
func (a axis) level(c task.Condition) float64 {
	const grain = 1 << 32
	return math.Round((a.x*float64(c.X)+a.y*float64(c.Y))*grain)/grain + 0
}

func relevantAxis(tasks task.Set, t int) axis {
	x, y := tasks.Direction(t)
	return axis{x, y}
}

// irrelevantSide is +1 if the other tasks lie anticlockwise of task t, or on
// neither side, and -1 if they lie clockwise.
func irrelevantSide(tasks task.Set, t int) float64 {
	own, shared := relevantAxis(tasks, t), sharedAxis(tasks)
	if own.x*shared.y-own.y*shared.x < -1e-9 {
		return -1
	}
	return 1
}

func irrelevantAxis(tasks task.Set, t int) axis {
	own, side := relevantAxis(tasks, t), irrelevantSide(tasks, t)
	return axis{-side * own.y, side * own.x}
}

// sharedAxis is the tasks' mean direction, or zero if they cancel.
func sharedAxis(tasks task.Set) axis {
	var sum axis
	for t := range tasks {
		own := relevantAxis(tasks, t+1)
		sum = axis{sum.x + own.x, sum.y + own.y}
	}
	length := math.Hypot(sum.x, sum.y)
	if length < 1e-9 {
		return axis{}
	}
	return axis{sum.x / length, sum.y / length}
}
