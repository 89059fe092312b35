package chart

import (
	"cmp"
	"fmt"
	"image/color"
	"slices"
	"strconv"
	"strings"

	"hebbkit.local/hebbkit/frame"
	"hebbkit.local/hebbkit/stats"
)

// Limits keep a mistaken role from drawing for minutes.
const maxFacets, maxLevels = 100, 200

// A scene is a chart's data, grouped and averaged, ready to draw.
type scene struct {
	Chart
	facets         []*facet
	x, y, value    *scale
	colours, style levels
	ordered        map[string][]string // by column, the levels that come first
	given          []color.NRGBA
	paint          map[string]color.NRGBA
}

type facet struct {
	numbers        []float64 // its level of each column, or 0 for text
	levels, titles []string
	traces         []trace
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
	rows    []int
	samples []float64
	stats.Description
	layer *columns
}

// levels are the values of a role's column, in the order of the legend.
type levels struct {
	column  string
	names   []string
	numbers []float64 // nil for categories
}

func (l *levels) add(t Theme, c frame.Column, row int) string {
	name := t.level(c, row)
	if !slices.Contains(l.names, name) {
		l.column = c.Name
		at := len(l.names)
		if c.Numeric() && c.Name != t.Series && finite(c.Numbers[row]) && len(l.numbers) == at {
			at, _ = slices.BinarySearch(l.numbers, c.Numbers[row])
			l.numbers = slices.Insert(l.numbers, at, c.Numbers[row])
		} else {
			l.numbers = nil
		}
		l.names = slices.Insert(l.names, at, name)
	}
	return name
}

// graded reports whether there are too many numeric levels for a legend.
func (l *levels) graded() bool { return len(l.numbers) > 7 }

// ramp is the colour bar that the user chose, if any.
func (s *scene) ramp(otherwise ramp) ramp {
	switch {
	case len(s.given) > 1:
		return s.given
	case len(s.given) == 1:
		return ramp{mix(s.given[0], white(), 0.9), s.given[0]}
	case s.grey && s.base() == heatmap:
		return ramp{rgb(0), white()}
	}
	return otherwise
}

// chooseColours gives each level of the colour column its colour, and "" that of a chart without one.
func (s *scene) chooseColours() error {
	l := s.colours
	palette, last := s.theme.palette(l.names), len(l.numbers)-1
	s.paint = map[string]color.NRGBA{"": append(s.given, rgb(0x444444))[0]}
	for i, name := range l.names {
		switch {
		case l.graded():
			s.paint[name] = s.ramp(ember).at((l.numbers[i] - l.numbers[0]) / (l.numbers[last] - l.numbers[0]))
		case i < len(s.given):
			s.paint[name] = s.given[i]
		case s.given != nil && s.base() != heatmap:
			return fmt.Errorf("column %q has %d levels, but there are %d colours", l.column, len(l.names), len(s.given))
		case last > 0:
			s.paint[name] = ember.at(float64(i) / float64(last))
		default:
			s.paint[name] = palette[i]
		}
	}
	return nil
}

// columns are a layer's data. A role that the layer lacks has no name.
type columns struct {
	layer
	xs, ys, values, colour, dash, each frame.Column
	facets, grid                       []frame.Column
	gridLevels                         [2][]float64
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
		got, err = frame.Columns(l.frame, name)
		if err != nil {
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
	measured := &d.ys
	switch l.mark {
	case heatmap:
		measured = &d.values
	case geometry:
		d.grid = []frame.Column{get(c.theme.Grid[0], false), get(c.theme.Grid[1], false)}
	}
	if err != nil {
		return nil, err
	}
	numbers, err := frame.Numbers(l.frame, measured.Name)
	*measured = frame.Column{Name: measured.Name, Numbers: numbers}
	if err != nil || slices.Contains([]mark{points, arrows, geometry, histogram}, l.mark) {
		return d, err
	}
	d.units, err = c.theme.Units(l.frame, d.question(*measured))
	return d, err
}

// question is what a mark that averages asks of its frame. A trend uses x, where the others have a mean for each x.
func (d *columns) question(measured frame.Column) frame.Question {
	q := frame.Question{Measures: []frame.Column{measured}, Uncertainty: d.mark != heatmap}
	splitting := append(named(d.colour, d.dash), d.facets...)
	switch d.mark {
	case trend:
		q.Compared = []string{d.x}
	case heatmap:
		splitting = append(splitting, d.xs, d.ys)
	default:
		splitting = append(splitting, d.xs)
	}
	for _, c := range splitting {
		q.By = append(q.By, c.Name)
	}
	return q
}

func named(all ...frame.Column) []frame.Column {
	return slices.DeleteFunc(all, func(c frame.Column) bool { return c.Name == "" })
}

func (c Chart) scene() (*scene, error) {
	if err := c.check(); err != nil {
		return nil, err
	}
	base := c.layers[0]
	s := &scene{
		Chart: c,
		x:     c.newScale(c.x, base.x),
		y:     c.newScale(c.y, base.y),
		value: c.newScale(c.value, base.value),
	}
	var orderErr, colourErr error
	s.ordered, orderErr = c.levelOrders(base.frame)
	s.given, colourErr = parseColours(c.paints)
	if orderErr != nil || colourErr != nil {
		return nil, cmp.Or(orderErr, colourErr)
	}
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
		if err := s.checkTrend(d); err != nil {
			return nil, err
		}
		err = s.addLayer(d)
		if err == nil && c.within && l.hasMeans() {
			err = s.narrow(d)
		}
		if err != nil {
			return nil, err
		}
	}
	if len(s.facets) == 0 {
		return nil, fmt.Errorf("nothing to draw: no row has a value for %q and %q", base.x, cmp.Or(base.value, base.y))
	}
	s.sortLevels()
	return s, cmp.Or(s.chooseColours(), s.settleScales())
}

func (s *scene) addLayer(d *columns) error {
	usable := slices.DeleteFunc(frame.Rows(d.frame.Nrow()), func(row int) bool {
		return slices.ContainsFunc([]*frame.Column{&d.xs, &d.ys, &d.values}, func(c *frame.Column) bool {
			return c.Numbers != nil && !finite(c.Numbers[row])
		})
	})
	roles := append(slices.Clone(d.facets), named(d.colour, d.dash)...)
	if s.x.categorical && d.xs.Numeric() {
		s.x.numberedCategories(s.theme, d.xs, usable)
	}
	for _, rows := range frame.Split(usable, roles...) {
		t := trace{mark: d.mark, cells: s.cells(d, rows), keys: map[string]any{}}
		if t.cells == nil {
			continue
		}
		for _, role := range roles {
			t.keys[role.Name] = role.Value(rows[0])
		}
		if d.colour.Name != "" {
			t.colour = s.colours.add(s.theme, d.colour, rows[0])
		}
		if d.dash.Name != "" {
			t.dash = s.style.add(s.theme, d.dash, rows[0])
		}
		if d.each.Name != "" && (d.mark == lines || d.mark == trend) {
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
	var levels, titles []string
	var numbers []float64
	for _, c := range d.facets {
		title := s.theme.level(c, row)
		number := 0.0
		if c.Numeric() {
			number = c.Numbers[row]
		}
		numbers = append(numbers, number)
		levels = append(levels, title)
		if c.Numeric() && c.Name != s.theme.Series {
			title = s.theme.label(c.Name) + " = " + title
		}
		titles = append(titles, title)
	}
	i := slices.IndexFunc(s.facets, func(f *facet) bool { return slices.Equal(f.titles, titles) })
	if i < 0 {
		i = len(s.facets)
		s.facets = append(s.facets, &facet{levels: levels, titles: titles, numbers: numbers})
	}
	return s.facets[i]
}

func (s *scene) cells(d *columns, rows []int) []cell {
	position := func(sc *scale, c frame.Column, row int) float64 {
		if sc.categorical && len(sc.categories) <= maxLevels {
			return sc.category(s.theme.level(c, row))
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
	case trend:
		return d.trace(s, d, rows)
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
		c.rows, c.Description = group, stats.Describe(c.samples)
		c.y = c.Mean
		switch d.mark {
		case heatmap:
			c.y, c.z = position(s.y, d.ys, c.row), c.Mean
		case geometry:
			c.z, _ = strconv.ParseFloat(d.values.String(c.row), 64) // text lies flat, at depth 0
		case arrows:
			if d.values.Name != "" {
				c.label = s.theme.level(d.values, c.row)
			}
		}
		cells[i] = c
	}
	if d.mark == lines || d.xs.Numeric() && (d.mark == bars || d.mark == means) {
		slices.SortStableFunc(cells, func(a, b cell) int { return cmp.Compare(a.x, b.x) })
	}
	return cells
}
