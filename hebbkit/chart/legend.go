package chart

import (
	"image/color"
	"slices"
)

// An entry of a legend is a sample, drawn about a point, and its label.
type entry struct {
	label  string
	sample func(p pen, centre point)
}

const sampleRoom = 19

func (e entry) width() float64 {
	width := tickStyle(point{}).width(e.label) + 8
	if e.sample != nil {
		width += sampleRoom
	}
	return width
}

func rowWidth(row []entry) (width float64) {
	for _, e := range row {
		width += e.width()
	}
	return width - 8
}

func (s *scene) legendRows(width float64) (rows [][]entry) {
	for _, e := range s.entries() {
		if last := len(rows) - 1; last >= 0 && rowWidth(rows[last])+e.width() <= width {
			rows[last] = append(rows[last], e)
		} else {
			rows = append(rows, []entry{e})
		}
	}
	return rows
}

func (s *scene) entries() (entries []entry) {
	stroke := func(c color.Color, dash []float64) func(pen, point) {
		return func(p pen, at point) { p.line(c, 1.8, dash, at.plus(-8, 0), at.plus(8, 0)) }
	}
	list := func(l levels, sample func(i int) func(pen, point)) {
		if l.numbers != nil {
			entries = append(entries, entry{label: pretty(l.column) + ":"})
		}
		for i, name := range l.names {
			entries = append(entries, entry{name, sample(i)})
		}
	}
	labelled := s.colour == s.layers[0].x || slices.Contains(s.Chart.facets, s.colour)
	if !labelled && !s.colours.graded() {
		list(s.colours, func(i int) func(pen, point) {
			c := s.colours.colour(s.colours.names[i])
			if s.base() == lines && s.dash == s.colour {
				return stroke(c, dashes(i))
			} else if s.base() == lines {
				return stroke(c, nil)
			}
			return func(p pen, at point) { p.disc(c, at.plus(4, 0), 3.3) }
		})
	}
	if s.dash != s.colour {
		list(s.style, func(i int) func(pen, point) { return stroke(rgb(0x444444), dashes(i)) })
	}
	if s.base() == geometry {
		entries = append(entries, entry{label: "(size: x, shade: y)"})
	}
	return entries
}

func (h *sheet) paintLegend(p pen, topLeft point) {
	for i, row := range h.legend {
		at := topLeft.plus(0, -lineHeight*(float64(i)+0.5))
		for _, e := range row {
			label := at
			if e.sample != nil {
				e.sample(p, at.plus(8, 0))
				label = at.plus(sampleRoom, 0)
			}
			p.text(lettering{size: tickSize, anchor: point{0, 0.4}}, label, e.label)
			at = at.plus(e.width(), 0)
		}
	}
}

// colourBar returns the scale that needs one, if any.
func (s *scene) colourBar() (*scale, ramp) {
	switch {
	case s.base() == heatmap && s.grey:
		return s.value, greys
	case s.base() == heatmap:
		return s.value, viridis
	case s.colours.graded() && s.colour != s.layers[0].x:
		bar := newScale(axis{}, s.colour)
		bar.include(s.colours.numbers...)
		return bar, ember
	}
	return nil, nil
}

const barTickSpacing = 24

func barRoom(bar *scale, height float64) float64 {
	return 26 + widest(bar.ticks(height, barTickSpacing)) + textHeight(facetStyle().wrap(bar.name, height+20))
}

func paintColourBar(p pen, bar *scale, colours ramp, b box) {
	const slabs = 48
	for i := range slabs { // each slab reaches the top, so that no seams show
		p.polygon(colours((float64(i)+0.5)/slabs), box{b.left, b.at(0, float64(i)/slabs).y, b.right, b.top}.corners()...)
	}
	p.line(muted(), 0.5, nil, append(b.corners(), b.at(0, 0))...)
	ticks := bar.ticks(b.height(), barTickSpacing)
	for _, t := range ticks {
		at := b.at(1, bar.fraction(t.at))
		p.line(muted(), 0.7, nil, at, at.plus(2.5, 0))
		p.text(tickStyle(point{0, 0.4}), at.plus(4.5, 0), t.label)
	}
	name := facetStyle().wrap(bar.name, b.height()+20)
	p.text(lettering{size: labelSize, anchor: point{0.5, 1}, turned: true}, b.at(1, 0.5).plus(7+widest(ticks), 0), name)
}
