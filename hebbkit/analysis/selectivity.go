package analysis

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"hebbkit.local/hebbkit/task"
)

// Sums holds Σh, Σh·x, Σh·y and Σh² of one unit's activity h over the 25
// stimuli of one task: all that its regression on the features needs.
type Sums struct{ H, HX, HY, HH float64 }

// A Selector applies the rule of [Selectivity] to running sums, without allocating.
type Selector struct{ directions []axis }

// NewSelector returns a selector for the tasks.
func NewSelector(tasks task.Set) Selector {
	directions := make([]axis, len(tasks))
	for t := range tasks {
		directions[t] = relevantAxis(tasks, t+1)
	}
	return Selector{directions}
}

// Task returns the task for which a unit is selective, or 0, given its sums in each task.
func (s *Selector) Task(perTask []Sums) int {
	const (
		sumOfSquares = 2 * task.Stimuli // of the levels along any direction
		freedom      = task.Stimuli - 3
		significantT = 2.07387306790402 // two-sided 0.05 with 22 degrees of freedom
	)
	active := -1
	for t := range perTask {
		if perTask[t].HH != 0 {
			if active >= 0 {
				return 0
			}
			active = t
		}
	}
	if active < 0 || len(perTask) != len(s.directions) {
		return 0
	}
	// The intercept and the two axes are orthogonal, so each explains its own sum of squares.
	u, d := perTask[active], s.directions[active]
	along, across := d.x*u.HX+d.y*u.HY, d.x*u.HY-d.y*u.HX
	relevant, irrelevant := along*along*(1.0/sumOfSquares), across*across*(1.0/sumOfSquares)
	residual := u.HH - u.H*u.H*(1.0/task.Stimuli) - relevant - irrelevant
	if floor := roundingNoise * u.HH; residual < floor {
		residual = floor // in an exact fit, rounding error must not pass for a slope
	}
	threshold := residual * (significantT * significantT / freedom)
	if relevant > threshold && irrelevant <= threshold {
		return active + 1
	}
	return 0
}

// Selectivity returns for each unit the task for which it is selective, or 0.
// This is the paper's written definition: the unit is silent in every other
// task, and in this one its activity depends significantly (two-sided 0.05) on
// the relevant axis and not on the irrelevant one.
func Selectivity(tasks task.Set, activity [][]float64) []int {
	if len(activity) != tasks.Conditions() || width(activity) == 0 {
		return nil
	}
	selector, perTask := NewSelector(tasks), make([]Sums, len(tasks))
	selective := make([]int, len(activity[0]))
	for unit := range selective {
		clear(perTask)
		for i, row := range activity {
			c, h := task.At(i), row[unit]
			sums := &perTask[c.Task-1]
			sums.H += h
			sums.HX += h * float64(c.X)
			sums.HY += h * float64(c.Y)
			sums.HH += h * h
		}
		selective[unit] = selector.Task(perTask)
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
	const conditions, yInTask1, xInTask2 = 2 * task.Stimuli, 1, 2
	if len(activity) != conditions || width(activity) == 0 {
		return nil
	}
	columns, inverse := releasedDesign()
	selective, h := make([]int, len(activity[0])), make([]float64, conditions)
	for unit := range selective {
		for i, row := range activity {
			h[i] = row[unit]
		}
		if !standardise(h) {
			continue
		}
		var correlations, slopes [4]float64
		for j, column := range columns {
			correlations[j] = floats.Dot(column, h)
		}
		for j, row := range inverse {
			slopes[j] = floats.Dot(row, correlations[:])
		}
		variance := max(roundingNoise, 1-floats.Dot(slopes[:], correlations[:])) / float64(conditions-len(columns))
		significant, which := 0, 0
		for j, slope := range slopes {
			if slope > 1.96*math.Sqrt(variance*inverse[j][j]) {
				significant, which = significant+1, j
			}
		}
		if significant == 1 && (which == yInTask1 || which == xInTask2) {
			selective[unit] = 1
			if average(h[task.Stimuli:]) > 0 {
				selective[unit] = 2
			}
		}
	}
	return selective
}

// releasedDesign returns the standardised columns (x and y in task 1, then in
// task 2) and the inverse of their correlation matrix.
func releasedDesign() (columns, inverse [][]float64) {
	for t := range 2 {
		x, y := make([]float64, 2*task.Stimuli), make([]float64, 2*task.Stimuli)
		for i := t * task.Stimuli; i < (t+1)*task.Stimuli; i++ {
			x[i], y[i] = float64(task.At(i).X+3), float64(task.At(i).Y+3)
		}
		standardise(x)
		standardise(y)
		columns = append(columns, x, y)
	}
	products := crossProducts(columns)
	for j := range columns {
		row := make([]float64, len(columns))
		row[j] = 1
		solve(slices.Clone(products), row)
		inverse = append(inverse, row)
	}
	return columns, inverse
}
