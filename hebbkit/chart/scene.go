package chart

import (
	"cmp"
	"fmt"
	"image/color"
	"slices"
	"strconv"
	"strings"

	"hebbkit.local/hebbkit/analysis"
	"hebbkit.local/hebbkit/internal/frame"
)

// Limits keep a mistaken role from drawing for minutes.
const maxFacets, maxLevels = 100, 200

// A scene is a chart's data, grouped and averaged, ready to draw.
type scene struct {
	Chart
	facets         []*facet
	x, y, value    *scale
	colours, style levels
}

type facet struct {
	titles []string
	traces []trace
}

// A trace is one layer's rows for one facet, colour and dash.
type trace struct {
	mark         mark
	colour, dash string
	keys         map[string]any
	cells        []cell
	// faint holds a line for each value of the Each column.
	faint [][]cell
}

// A cell is the rows at one position.
type cell struct {
	x, y, z float64
	label   string
	row     int // the first
	samples []float64
	analysis.Description
	layer *columns
}

// levels are the values of a role's column, in the order of the legend.
type levels struct {
	column  string
	names   []string
	numbers []float64 // nil for categories
	palette []color.NRGBA
}

func (l *levels) add(c frame.Column, row int) string {
	name := levelName(c, row)
	if !slices.Contains(l.names, name) {
		l.column = c.Name
		at := len(l.names)
		if c.Numeric() && c.Name != "task" && finite(c.Numbers[row]) && len(l.numbers) == at {
			at, _ = slices.BinarySearch(l.numbers, c.Numbers[row])
			l.numbers = slices.Insert(l.numbers, at, c.Numbers[row])
		} else {
			l.numbers = nil
		}
		l.names = slices.Insert(l.names, at, name)
	}
	return name
}

func levelName(c frame.Column, row int) string {
	switch {
	case !c.Numeric():
		return c.Text[row]
	case c.Name == "task":
		return "task " + c.String(row)
	case c.Whole():
		return number(c.Numbers[row], 15)
	}
	return number(c.Numbers[row], 6)
}

// graded reports whether there are too many numeric levels for a legend.
func (l *levels) graded() bool { return len(l.numbers) > 7 }

func (l *levels) colour(name string) color.NRGBA {
	i := slices.Index(l.names, name)
	switch last := len(l.numbers) - 1; {
	case i < 0:
		return rgb(0x444444)
	case l.graded():
		return ember((l.numbers[i] - l.numbers[0]) / (l.numbers[last] - l.numbers[0]))
	case last > 0:
		return ember(float64(i) / float64(last))
	}
	if len(l.palette) != len(l.names) {
		l.palette = palette(l.names)
	}
	return l.palette[i]
}

// columns are a layer's data. A role that the layer lacks has no name.
type columns struct {
	layer
	xs, ys, values, colour, dash, each frame.Column
	facets, stimulus                   []frame.Column
	units                              frame.Units
}

func (c Chart) read(l layer, first bool) (*columns, error) {
	d := &columns{layer: l}
	var err error
	get := func(name string, optional bool) frame.Column {
		if name == "" || err != nil || optional && !slices.Contains(l.frame.Names(), name) {
			return frame.Column{}
		}
		var got []frame.Column
		if got, err = frame.Columns(l.frame, name); err != nil {
			return frame.Column{}
		}
		return got[0]
	}
	if _, err := frame.Columns(l.frame, l.x, l.y); err != nil {
		return nil, err
	}
	d.xs, d.ys, d.values = get(l.x, false), get(l.y, false), get(l.value, false)
	d.colour, d.dash, d.each = get(c.colour, !first), get(c.dash, !first), get(c.each, !first)
	for _, name := range c.facets {
		d.facets = append(d.facets, get(name, false))
	}
	if l.mark == lines || l.mark == means || l.mark == bars || l.mark == heatmap {
		d.units = frame.UnitsOf(l.frame)
	}
	measured := &d.ys
	switch l.mark {
	case heatmap:
		measured = &d.values
	case geometry:
		d.stimulus = []frame.Column{get("x", false), get("y", false)}
	}
	if err != nil {
		return nil, err
	}
	numbers, err := frame.Numbers(l.frame, measured.Name)
	*measured = frame.Column{Name: measured.Name, Numbers: numbers}
	return d, err
}

func named(all ...frame.Column) []frame.Column {
	return slices.DeleteFunc(all, func(c frame.Column) bool { return c.Name == "" })
}

func (c Chart) scene() (*scene, error) {
	if err := c.check(); err != nil {
		return nil, err
	}
	base := c.layers[0]
	s := &scene{Chart: c, x: newScale(c.x, base.x), y: newScale(c.y, base.y), value: newScale(c.value, base.value)}
	for i, l := range c.layers {
		d, err := c.read(l, i == 0)
		if err != nil {
			return nil, err
		}
		if i == 0 {
			s.chooseScales(d)
		} else if !d.xs.Numeric() && !s.x.categorical {
			return nil, fmt.Errorf("column %q holds text, but the horizontal axis is numeric", l.x)
		}
		if err := s.addLayer(d); err != nil {
			return nil, err
		}
	}
	if len(s.facets) == 0 {
		return nil, fmt.Errorf("nothing to draw: no row has a value for %q and %q", base.x, cmp.Or(base.value, base.y))
	}
	return s, s.settleScales()
}

func (s *scene) addLayer(d *columns) error {
	usable := slices.DeleteFunc(frame.Rows(d.frame.Nrow()), func(row int) bool {
		return slices.ContainsFunc([]*frame.Column{&d.xs, &d.ys, &d.values}, func(c *frame.Column) bool {
			return c.Numbers != nil && !finite(c.Numbers[row])
		})
	})
	roles := append(slices.Clone(d.facets), named(d.colour, d.dash)...)
	for _, rows := range frame.Split(usable, roles...) {
		t := trace{mark: d.mark, cells: s.cells(d, rows), keys: map[string]any{}}
		for _, role := range roles {
			t.keys[role.Name] = role.Value(rows[0])
		}
		if d.colour.Name != "" {
			t.colour = s.colours.add(d.colour, rows[0])
		}
		if d.dash.Name != "" {
			t.dash = s.style.add(d.dash, rows[0])
		}
		if d.each.Name != "" && d.mark == lines {
			for _, own := range frame.Split(rows, d.each) {
				t.faint = append(t.faint, s.cells(d, own))
			}
		}
		f := s.facetFor(d, rows[0])
		f.traces = append(f.traces, t)
		if len(s.facets) > maxFacets {
			return fmt.Errorf("faceting by %s gives more than %d plots", strings.Join(s.Chart.facets, ", "), maxFacets)
		}
		if max(len(s.colours.names), len(s.style.names), len(s.x.categories), len(s.y.categories)) > maxLevels {
			return fmt.Errorf("a colour, dash or category column has more than %d different values", maxLevels)
		}
	}
	return nil
}

func (s *scene) facetFor(d *columns, row int) *facet {
	var titles []string
	for _, c := range d.facets {
		title := levelName(c, row)
		if c.Numeric() && c.Name != "task" {
			title = pretty(c.Name) + " = " + title
		}
		titles = append(titles, title)
	}
	i := slices.IndexFunc(s.facets, func(f *facet) bool { return slices.Equal(f.titles, titles) })
	if i < 0 {
		i, s.facets = len(s.facets), append(s.facets, &facet{titles: titles})
	}
	return s.facets[i]
}

func (s *scene) cells(d *columns, rows []int) []cell {
	position := func(sc *scale, c frame.Column, row int) float64 {
		if sc.categorical && len(sc.categories) <= maxLevels {
			return sc.category(levelName(c, row))
		} else if sc.categorical {
			return 0
		}
		return c.Numbers[row]
	}
	var groups [][]int
	measured := d.ys.Numbers
	switch d.mark {
	case histogram:
		return s.bins(d, rows)
	case points, arrows, geometry:
		groups = slices.Collect(slices.Chunk(rows, 1))
	case heatmap:
		groups, measured = frame.Split(rows, d.xs, d.ys), d.values.Numbers
	default:
		groups = frame.Split(rows, d.xs)
	}
	cells := make([]cell, len(groups))
	for i, group := range groups {
		c := cell{x: position(s.x, d.xs, group[0]), row: group[0], samples: d.units.Sample(measured, group), layer: d}
		c.Description = analysis.Describe(c.samples)
		c.y = c.Mean
		switch d.mark {
		case heatmap:
			c.y, c.z = position(s.y, d.ys, c.row), c.Mean
		case geometry:
			c.z, _ = strconv.ParseFloat(d.values.String(c.row), 64) // text lies flat, at depth 0
		case arrows:
			if d.values.Name != "" {
				c.label = levelName(d.values, c.row)
			}
		}
		cells[i] = c
	}
	if d.mark == lines {
		slices.SortStableFunc(cells, func(a, b cell) int { return cmp.Compare(a.x, b.x) })
	}
	return cells
}
