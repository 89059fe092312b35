package chart

import (
	"maps"
	"slices"

	"github.com/go-gota/gota/dataframe"

	"hebbkit.local/hebbkit/frame"
)

// Numbers returns what the chart's first layer draws: a row per mean, with its
// count and interval, or a row per point or bin.
func (c Chart) Numbers() dataframe.DataFrame {
	s, err := c.scene()
	if err != nil {
		return frame.Failed(err)
	}
	var table *frame.Table
	base := s.facets[0].traces[0].cells[0].layer
	for _, f := range s.facets {
		for _, t := range f.traces {
			for _, cell := range t.cells {
				if cell.layer != base {
					break
				}
				names, values := t.describe(cell)
				if table == nil {
					table = frame.NewTable(names...)
				}
				table.Add(values...)
			}
		}
	}
	return table.Frame()
}

func (t trace) describe(c cell) (names []string, values []any) {
	add := func(name string, value any) {
		if !slices.Contains(names, name) {
			names, values = append(names, name), append(values, value)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(t.keys)) {
		add(name, t.keys[name])
	}
	d := c.layer
	from := func(columns ...frame.Column) {
		for _, column := range named(columns...) {
			add(column.Name, column.Value(c.row))
		}
	}
	switch t.mark {
	case histogram:
		add("from", c.x)
		add("to", c.z)
		add("count", int(c.y))
		return names, values
	case trend:
		add(d.x, c.x)
		add(d.y, c.y)
	case points, arrows, geometry:
		from(append(slices.Clone(d.grid), d.xs, d.values, d.ys)...)
		return names, values
	case heatmap:
		from(d.xs, d.ys)
		add(d.value, c.Mean)
	default:
		from(d.xs)
		add(d.y, c.Mean)
	}
	if t.mark != trend {
		add("n", c.N)
	}
	add("ci_low", c.Low)
	add("ci_high", c.High)
	return names, values
}
