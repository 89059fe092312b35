package chart

import (
	"errors"
	"math"
	"slices"

	"hebbkit.local/hebbkit/frame"
)

func (s *scene) base() mark { return s.layers[0].mark }

// chooseScales decides from the first layer which axes hold categories.
func (s *scene) chooseScales(d *columns) {
	s.x.categorical = !d.xs.Numeric() || d.mark == bars
	switch d.mark {
	case histogram:
		s.y = s.newScale(s.Chart.y, "count")
		s.x.include(d.ys.Numbers...)
		s.x.categorical = false
	case points:
		if d.y == s.theme.Series {
			s.y.include(slices.Min(append(d.ys.Numbers, 1))-0.5, slices.Max(append(d.ys.Numbers, 1))+0.5)
			s.y.fractional = false
		}
	case heatmap:
		s.x.tile(s.theme, d.xs)
		s.y.tile(s.theme, d.ys)
	}
	for sc, column := range map[*scale]string{s.x: d.x, s.y: d.y} {
		if first := s.ordered[column]; sc.categorical {
			sc.categories = slices.Concat(first,
				slices.DeleteFunc(sc.categories, func(name string) bool { return slices.Contains(first, name) }))
		}
	}
	if s.x.categorical && s.x.label == nil && (!d.xs.Numeric() || d.x == s.theme.Series) {
		s.x.name = "" // the categories name themselves
	}
}

// tile sizes an axis for heatmap cells. Unevenly spaced numbers become categories.
func (s *scale) tile(t Theme, c frame.Column) {
	s.categorical = !c.Numeric()
	if s.categorical {
		return
	}
	values := slices.DeleteFunc(slices.Clone(c.Numbers), func(v float64) bool { return !finite(v) })
	slices.Sort(values)
	values = slices.Compact(values)
	if len(values) == 0 {
		return
	}
	first, last := s.warp(values[0]), s.warp(values[len(values)-1])
	s.cell = 1
	for i := 1; i < len(values); i++ {
		if gap := s.warp(values[i]) - s.warp(values[i-1]); i == 1 || gap < s.cell {
			s.cell = gap
		}
	}
	if s.cell*float64(len(values)) < 0.8*(last-first+s.cell) {
		s.categorical = true
		s.numberedCategories(t, c,
			slices.DeleteFunc(frame.Rows(c.Len()), func(row int) bool { return !finite(c.Numbers[row]) }))
		return
	}
	s.include(s.unwarp(first-s.cell/2), s.unwarp(last+s.cell/2))
	s.fractional = !c.Whole()
	if len(values) <= 10 && c.Whole() {
		s.stops = values
	}
}

// edges returns the ends of the heatmap cell at v.
func (s *scale) edges(v float64) (from, to float64) {
	half := s.cell / 2
	if s.categorical {
		half = 0.5
	}
	return s.unwarp(s.warp(v) - half), s.unwarp(s.warp(v) + half)
}

// fewWholeNumbers always get a bin each.
const fewWholeNumbers = 12

// bins counts rows in bins that all traces share. A cell spans x to z.
func (s *scene) bins(d *columns, rows []int) []cell {
	count := max(5, min(40, int(math.Sqrt(float64(len(d.ys.Numbers)))*1.3)))
	low, high := s.x.low, s.x.high
	if s.x.limits != nil {
		low, high = s.x.limits[0], s.x.limits[1]
	}
	if !(high > low) {
		low, high, count = low-0.5, low+0.5, 1
	}
	width := (high - low) / float64(count)
	if count > 1 && !s.x.fractional && !s.x.log {
		// Each bin of whole numbers holds equally many of them, or some would be falsely low or empty.
		low, high = math.Ceil(low)-0.5, math.Floor(high)+0.5
		width = max(1, math.Ceil((high-low)/float64(max(count, fewWholeNumbers))))
		count = max(1, int(math.Ceil((high-low)/width)))
	}
	cells := make([]cell, count)
	for i := range cells {
		cells[i] = cell{x: low + float64(i)*width, z: low + float64(i+1)*width, layer: d}
	}
	for _, v := range frame.At(d.ys.Numbers, rows) {
		if v >= low && v <= high && finite(width) && width > 0 {
			cells[min(count-1, int((v-low)/width))].y++
		}
	}
	return cells
}

func (s *scene) settleScales() error {
	for _, f := range s.facets {
		for _, t := range f.traces {
			for _, c := range slices.Concat(append(slices.Clip(t.faint), t.cells)...) {
				s.include(t.mark, c)
			}
		}
	}
	if s.base() == heatmap {
		s.value.roundOut()
		return errors.Join(s.x.settle(0), s.y.settle(0), s.value.settle(0))
	}
	floor := s.y.low
	if s.y.limits != nil {
		floor = s.y.limits[0]
	}
	err := errors.Join(s.x.settle(0.04), s.y.settle(0.04))
	if (s.base() == bars || s.base() == histogram) && floor >= 0 && !s.y.log {
		s.y.low = floor // bars stand on the axis
	}
	return err
}

func (s *scene) include(m mark, c cell) {
	if m == heatmap {
		s.value.include(c.z)
		return
	}
	s.x.include(c.x)
	if m == histogram && s.y.log {
		const floor = 0.5 // so that a bin of one shows, and an empty one does not
		s.x.include(c.z)
		s.y.include(floor, max(floor, c.y))
		return
	}
	s.y.include(c.y)
	switch m {
	case histogram:
		s.x.include(c.z)
		s.y.include(0)
	case arrows:
		s.x.include(0, 1.25*c.x)
		s.y.include(0, 1.25*c.y)
	case bars:
		s.y.include(c.samples...)
		if !s.y.log {
			s.y.include(0)
		}
	}
	if m != histogram && (!s.y.log || c.Low > 0) {
		s.y.include(c.Low, c.High)
	}
}
