package analysis

import (
	"math"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"hebbkit.local/hebbkit/stats"
	"hebbkit.local/hebbkit/task"
)

// Sums holds Σh, Σh·x, Σh·y and Σh² of one unit's activity h over the stimuli
// of one task: all that its regression on the features needs.
type Sums struct{ H, HX, HY, HH float64 }

// A Selector applies the rule of [Selectivity] to running sums, without allocating.
type Selector struct {
	directions               []axis
	mean, precision          axis // each feature's mean, and 1 over its sum of squares
	perStimulus, significant float64
}

// NewSelector returns a selector for a design.
func NewSelector(design task.Design) Selector {
	n := float64(design.Stimuli())
	meanX, varianceX := moments(design.X)
	meanY, varianceY := moments(design.Y)
	t := stats.CriticalT(n - 3)
	s := Selector{
		mean:        axis{meanX, meanY},
		precision:   axis{1 / (n * varianceX), 1 / (n * varianceY)},
		perStimulus: 1 / n,
		significant: t * t / (n - 3),
	}
	for t := range design.Tasks() {
		s.directions = append(s.directions, relevantAxis(design, t+1))
	}
	return s
}

// OnlyTask returns the one task in which a unit is active, given its sum of squares in each, or else 0.
func OnlyTask(tasks int, squares func(task int) float64) (only int) {
	for task := 1; task <= tasks; task++ {
		if squares(task) == 0 {
			continue
		}
		if only > 0 {
			return 0
		}
		only = task
	}
	return only
}

// IsTuned reports whether a unit with these sums in a task depends on its relevant axis, and not on the other.
func (s *Selector) IsTuned(task int, u *Sums) bool {
	// The centred features are orthogonal, so each explains its own sum of squares.
	d := s.directions[task-1]
	x, y := u.HX-u.H*s.mean.x, u.HY-u.H*s.mean.y
	slopeX, slopeY := x*s.precision.x, y*s.precision.y
	along, across := d.x*slopeX+d.y*slopeY, d.x*slopeY-d.y*slopeX
	residual := u.HH - u.H*u.H*s.perStimulus - slopeX*x - slopeY*y
	if floor := roundingNoise * u.HH; residual < floor {
		residual = floor // in an exact fit, rounding error must not pass for a slope
	}
	threshold := residual * s.significant
	return along*along > threshold*(d.x*d.x*s.precision.x+d.y*d.y*s.precision.y) &&
		across*across <= threshold*(d.y*d.y*s.precision.x+d.x*d.x*s.precision.y)
}

// Selectivity returns for each unit the task for which it is selective, or 0.
// This is the paper's written definition: the unit is silent in every other
// task, and in this one its activity depends significantly (two-sided 0.05) on
// the relevant axis and not on the irrelevant one.
func Selectivity(design task.Design, activity [][]float64) []int {
	if len(activity) != design.Conditions() || width(activity) == 0 {
		return nil
	}
	selector := NewSelector(design)
	perTask := make([]Sums, design.Tasks())
	conditions := make([]task.Condition, len(activity))
	for i := range conditions {
		conditions[i] = design.At(i)
	}
	selective := make([]int, len(activity[0]))
	for unit := range selective {
		clear(perTask)
		for i, row := range activity {
			c, h := conditions[i], row[unit]
			sums := &perTask[c.Task-1]
			sums.H += h
			sums.HX += h * float64(c.X)
			sums.HY += h * float64(c.Y)
			sums.HH += h * h
		}
		only := OnlyTask(len(perTask), func(task int) float64 { return perTask[task-1].HH })
		if only > 0 && selector.IsTuned(only, &perTask[only-1]) {
			selective[unit] = only
		}
	}
	return selective
}

// ReleasedSelectivity is like [Selectivity] but follows the authors' released
// code, which explains the paper's printed percentages. It knows only the two
// cardinal tasks.
//
// It regresses a unit's activity on x + 3 and y + 3 in each task (0 in the
// other), and counts the unit if the only t above +1.96 is that of a task's
// irrelevant feature, a column that here also stands in for the task. The unit
// is assigned to the task in which it is more active.
func ReleasedSelectivity(activity [][]float64) []int {
	const yInTask1, xInTask2 = 1, 2
	design := task.Cardinal()
	conditions := design.Conditions()
	if len(activity) != conditions || width(activity) == 0 {
		return nil
	}
	columns := releasedDesign(design)
	fit := stats.NewLeastSquares(columns...)
	spreads := make([]float64, len(columns)) // of each slope, for a residual variance of 1
	for j := range spreads {
		spreads[j] = floats.Norm(fit.Estimator(j), 2)
	}
	selective := make([]int, len(activity[0]))
	h := make([]float64, conditions)
	for unit := range selective {
		for i, row := range activity {
			h[i] = row[unit]
		}
		if !standardise(h) {
			continue
		}
		slopes, residuals := fit.Fit(h)
		variance := max(roundingNoise, floats.Dot(residuals, residuals)) / float64(conditions-len(columns))
		significant, which := 0, 0
		for j, slope := range slopes {
			if slope > 1.96*math.Sqrt(variance)*spreads[j] {
				significant, which = significant+1, j
			}
		}
		if significant == 1 && (which == yInTask1 || which == xInTask2) {
			selective[unit] = 1
			if stat.Mean(h[design.Stimuli():], nil) > 0 {
				selective[unit] = 2
			}
		}
	}
	return selective
}

// releasedDesign returns the standardised columns: x and y in task 1, and then in task 2.
func releasedDesign(design task.Design) (columns [][]float64) {
	for t := range 2 {
		x, y := make([]float64, 2*design.Stimuli()), make([]float64, 2*design.Stimuli())
		for i := t * design.Stimuli(); i < (t+1)*design.Stimuli(); i++ {
			x[i], y[i] = float64(design.At(i).X+3), float64(design.At(i).Y+3)
		}
		standardise(x)
		standardise(y)
		columns = append(columns, x, y)
	}
	return columns
}
