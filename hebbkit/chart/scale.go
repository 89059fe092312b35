package chart

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"gonum.org/v1/plot"

	"hebbkit.local/hebbkit/frame"
)

// A scale places data along an axis. Categories sit at 0, 1, 2, ….
type scale struct {
	axis
	name        string
	categorical bool
	categories  []string
	// kept lists the categories on show, in order, if that is not all of them.
	kept      []float64
	low, high float64
	// stops are the positions of the data, where they are few enough to be the ticks.
	stops      []float64
	fractional bool
	// cell is the width of a heatmap cell, after any logarithm.
	cell float64
}

func (c Chart) newScale(a axis, column string) *scale {
	s := &scale{axis: a, name: c.theme.label(column), low: math.Inf(1), high: math.Inf(-1)}
	if a.label != nil {
		s.name = *a.label
	}
	return s
}

func (s *scale) category(name string) float64 {
	if !slices.Contains(s.categories, name) {
		s.categories = append(s.categories, name)
	}
	return float64(slices.Index(s.categories, name))
}

// numberedCategories adds those of a column of numbers, from the lowest.
func (s *scale) numberedCategories(t Theme, c frame.Column, rows []int) {
	groups := frame.Split(rows, c)
	slices.SortFunc(groups, func(a, b []int) int { return cmp.Compare(c.Numbers[a[0]], c.Numbers[b[0]]) })
	for _, group := range groups[:min(len(groups), maxLevels+1)] {
		s.category(t.level(c, group[0]))
	}
}

func (s *scale) include(values ...float64) {
	for _, v := range values {
		if finite(v) {
			s.low, s.high = min(s.low, v), max(s.high, v)
			s.fractional = s.fractional || v != math.Round(v)
		}
	}
}

// settle fixes the ends, adding a margin as a fraction of the range.
func (s *scale) settle(margin float64) error {
	if s.categorical {
		s.log, s.low, s.high = false, -0.5, float64(len(s.categories))-0.5
		return nil
	}
	s.include(s.rules...)
	if s.limits != nil {
		s.low, s.high, s.fractional = s.limits[0], s.limits[1], true
		if !(s.low < s.high && finite(s.high-s.low)) {
			return fmt.Errorf("the range of %q, from %g to %g, must rise", s.name, s.low, s.high)
		}
	}
	if s.log && s.low <= 0 {
		return fmt.Errorf("%q reaches %g, which a logarithmic axis cannot show", s.name, s.low)
	}
	low, high := s.warp(s.low), s.warp(s.high)
	pad := margin * (high - low)
	if high-low <= 1e-9*math.Abs(high) {
		pad = max(0.5, 0.05*math.Abs(high))
	}
	s.low, s.high = s.unwarp(low-pad), s.unwarp(high+pad)
	if !finite(s.high - s.low) {
		return fmt.Errorf("%q spans too wide a range to draw", s.name)
	}
	return nil
}

// roundOut moves an end that falls just short of a round number on to it, so
// that probabilities from 0.0001 to 0.9999 get ticks at 0 and 1.
func (s *scale) roundOut() {
	span := s.high - s.low
	if !(span > 0 && finite(span)) {
		return
	}
	unit := math.Pow(10, math.Floor(math.Log10(span)))
	for _, round := range []float64{math.Floor(s.low/unit) * unit, math.Ceil(s.high/unit) * unit} {
		if round > s.low-0.03*span && round < s.high+0.03*span {
			s.include(round)
		}
	}
}

func (s *scale) warp(v float64) float64 {
	if s.log {
		return math.Log10(max(v, math.SmallestNonzeroFloat64))
	}
	return v
}

func (s *scale) unwarp(v float64) float64 {
	if s.log {
		return math.Pow(10, v)
	}
	return v
}

// Normalize implements plot.Normalizer.
func (s *scale) Normalize(low, high, v float64) float64 {
	if s.kept != nil && v > low && v < high {
		return (float64(slices.Index(s.kept, math.Round(v))) + 0.5 + v - math.Round(v)) / float64(len(s.kept))
	}
	return (s.warp(v) - s.warp(low)) / (s.warp(high) - s.warp(low))
}

// fraction is 0 at the low end and 1 at the high end.
func (s *scale) fraction(v float64) float64 { return s.Normalize(s.low, s.high, v) }

// ticks returns round values, about one every spacing points of the length.
func (s *scale) ticks(length, spacing float64) []plot.Tick {
	var ticks []plot.Tick
	if s.categorical {
		for i, name := range s.categories {
			if s.kept == nil || slices.Contains(s.kept, float64(i)) {
				ticks = append(ticks, plot.Tick{Value: float64(i), Label: name})
			}
		}
		return ticks
	}
	most := max(3, length/spacing)
	values := s.stops
	if values == nil && s.log {
		values = s.decades(most)
	}
	outside := func(v float64) bool { f := s.fraction(v); return f < -1e-9 || f > 1+1e-9 }
	for _, count := range []float64{most, 2 * most} { // one tick alone gives no scale
		if len(values) < 2 {
			values = slices.DeleteFunc(s.steps(count), outside)
		}
	}
	for _, v := range values {
		if !outside(v) {
			ticks = append(ticks, plot.Tick{Value: v, Label: number(v, 10)})
		}
	}
	return ticks
}

func (s *scale) steps(most float64) (values []float64) {
	rough := (s.high - s.low) / most
	step := math.Pow(10, math.Floor(math.Log10(rough)))
	for _, multiple := range []float64{1, 2, 2.5, 5, 10} {
		if step*multiple >= rough*(1-1e-9) && (multiple != 2.5 || step != 1) {
			step *= multiple
			break
		}
	}
	if !s.fractional {
		step = max(step, 1)
	}
	first := math.Ceil(s.low/step - 1e-9)
	for i := range int(most) + 2 {
		values = append(values, (first+float64(i))*step)
	}
	return values
}

func (s *scale) decades(most float64) (values []float64) {
	span := s.warp(s.high) - s.warp(s.low)
	for power := math.Floor(s.warp(s.low)); power <= s.warp(s.high); power += math.Ceil(span / most) {
		multiples := []float64{1}
		if 3*span <= most+1 {
			multiples = []float64{1, 2, 5}
		}
		for _, m := range multiples {
			if v := m * math.Pow(10, power); v >= s.low && v <= s.high {
				values = append(values, v)
			}
		}
	}
	return values
}

// number formats with the given significant digits and a true minus sign.
func number(v float64, digits int) string {
	text := strconv.FormatFloat(v+0, 'g', digits, 64)
	if rounded, err := strconv.ParseFloat(text, 64); err == nil && math.Abs(v) >= 1 && math.Abs(v) < 1e6 {
		text = strconv.FormatFloat(rounded, 'f', -1, 64)
	} else if err == nil {
		text = strconv.FormatFloat(rounded, 'g', -1, 64)
	}
	return strings.NewReplacer("e-0", "e−", "e+0", "e", "e+", "e", "-", "−").Replace(text)
}

func finite(v float64) bool { return !math.IsNaN(v) && !math.IsInf(v, 0) }
