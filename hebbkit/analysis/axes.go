package analysis

import (
	"math"

	"hebbkit.local/hebbkit/task"
)

// An axis is a direction in the plane of the two features.
type axis struct{ x, y float64 }

// level projects a stimulus on the axis. It is rounded, so that stimuli at
// the same level compare equal and those on the boundary are exactly 0.
func (a axis) level(design task.Design, c task.Condition) float64 {
	const grain = 1 << 32
	return math.RoundToEven((a.x*design.Level(c.X)+a.y*design.Level(c.Y))*grain)/grain + 0
}

// covariance is that of the stimuli's levels on two axes. The features are crossed, and so uncorrelated.
func (a axis) covariance(b axis, design task.Design) float64 {
	_, x := moments(design.X)
	_, y := moments(design.Y)
	return (a.x*b.x*x + a.y*b.y*y) * design.Level(1) * design.Level(1)
}

func moments(levels []int) (mean, variance float64) {
	sum, squares, n := 0, 0, len(levels)
	for _, level := range levels {
		sum, squares = sum+level, squares+level*level
	}
	return float64(sum) / float64(n), float64(n*squares-sum*sum) / float64(n*n)
}

func relevantAxis(design task.Design, t int) axis {
	x, y := design.Direction(t)
	return axis{x, y}
}

// irrelevantSide is +1 if the other tasks lie anticlockwise of task t, or on
// neither side, and -1 if they lie clockwise.
func irrelevantSide(design task.Design, t int) float64 {
	own, shared := relevantAxis(design, t), sharedAxis(design)
	if own.x*shared.y-own.y*shared.x < -1e-9 {
		return -1
	}
	return 1
}

func irrelevantAxis(design task.Design, t int) axis {
	own := relevantAxis(design, t)
	side := irrelevantSide(design, t)
	return axis{-side * own.y, side * own.x}
}

// sharedAxis is the tasks' mean direction, or zero if they cancel.
func sharedAxis(design task.Design) axis {
	var sum axis
	for t := range design.Tasks() {
		own := relevantAxis(design, t+1)
		sum = axis{sum.x + own.x, sum.y + own.y}
	}
	length := math.Hypot(sum.x, sum.y)
	if length < 1e-9 {
		return axis{}
	}
	return axis{sum.x / length, sum.y / length}
}

// Levels returns each condition's level on its task's relevant and irrelevant axis.
func Levels(design task.Design) (relevant, irrelevant []float64) {
	for t := range design.Tasks() {
		along := relevantAxis(design, t+1)
		across := irrelevantAxis(design, t+1)
		for stimulus := range design.Stimuli() {
			c := design.At(stimulus)
			relevant, irrelevant = append(relevant, along.level(design, c)), append(irrelevant, across.level(design, c))
		}
	}
	return relevant, irrelevant
}
