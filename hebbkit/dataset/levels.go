package dataset

import (
	"math"
	"slices"

	"hebbkit.local/hebbkit/internal/work"
	"hebbkit.local/hebbkit/task"
)

// This file turns a feature's levels, as a file has them, into those of a design.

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
		from[i] = level - centre
		even = even && math.Abs(level-levels[0]-float64(i)*step) < 1e-5*step
	}
	if !even || centre == 0 && (n != len(grid.X) || from[n/2] != 0) {
		return from
	}
	if first := from[0] / step; math.Abs(first-math.Round(first)) > 0.25 {
		step /= 2 // Two levels then become -1 and 1.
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
		x = work.Each(x, func(v float64) float64 { return v * (2 / a) })
		y = work.Each(y, func(v float64) float64 { return v * (2 / b) })
	}
	d := task.Design{Scale: 1}
	span := max(x[len(x)-1]-x[0], y[len(y)-1]-y[0])
	rough := func(v float64) bool { return math.Abs(v*d.Scale-math.Round(v*d.Scale)) > 1e-6 }
	for slices.ContainsFunc(slices.Concat(x, y), rough) && d.Scale*span < math.Pow10(significant-1) {
		d.Scale *= 10
	}
	d.X, d.Y = wholeLevels(x, d.Scale), wholeLevels(y, d.Scale)
	if d.Scale == 1 && slices.Equal(d.X, grid.X) && slices.Equal(d.Y, grid.Y) {
		return task.Grid()
	}
	return d
}

// wholeLevels rounds scaled levels, and keeps apart any two that would then be one.
func wholeLevels(levels []float64, scale float64) []int {
	whole := make([]int, len(levels))
	for i, v := range levels {
		whole[i] = int(math.Round(v * scale))
		if i > 0 {
			whole[i] = max(whole[i], whole[i-1]+1)
		}
	}
	return whole
}
