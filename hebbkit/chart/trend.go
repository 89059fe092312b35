package chart

import (
	"fmt"
	"slices"

	"hebbkit.local/hebbkit/internal/work"
	"hebbkit.local/hebbkit/stats"
)

// Trend draws the least-squares line through the rows, on the axes' scales, inside
// its 95% band. The band allows for learners who have several rows.
func (c Chart) Trend(x, y string) Chart {
	c = c.with(trend, x, y, "")
	c.layers[len(c.layers)-1].trace = fitted
	return c
}

func (s *scene) checkTrend(d *columns) error {
	notPositive := func(v float64) bool { return v <= 0 }
	switch {
	case d.mark != trend:
	case s.x.categorical:
		return fmt.Errorf("a trend needs a numeric axis, but %q is drawn as categories", d.x)
	case s.x.log && slices.ContainsFunc(d.xs.Numbers, notPositive),
		s.y.log && slices.ContainsFunc(d.ys.Numbers, notPositive):
		return fmt.Errorf("a trend on a logarithmic axis needs values above 0, in %q and %q", d.x, d.y)
	}
	return nil
}

// fitted traces a trend, which needs two values of x.
func fitted(s *scene, d *columns, rows []int) (cells []cell) {
	const steps = 40
	xs := work.Each(rows, func(row int) float64 { return s.x.warp(d.xs.Numbers[row]) })
	ys := work.Each(rows, func(row int) float64 { return s.y.warp(d.ys.Numbers[row]) })
	at := stats.Line(xs, ys, work.Each(rows, d.units.Of))
	first := slices.Min(xs)
	last := slices.Max(xs)
	for i := 0.0; i <= steps; i++ {
		x := first + (last-first)*i/steps
		if y, low, high := at(x); finite(y) {
			cells = append(cells, cell{
				x:           s.x.unwarp(x),
				y:           s.y.unwarp(y),
				Description: stats.Description{Low: s.y.unwarp(low), High: s.y.unwarp(high)},
				layer:       d,
			})
		}
	}
	return cells
}
