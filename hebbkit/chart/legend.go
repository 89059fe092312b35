package chart

import (
	"fmt"
	"image/color"
	"slices"
	"strings"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg/draw"
)

// An entry of a legend is a sample, drawn about a point, and its label.
type entry struct {
	label  string
	sample func(p pen, centre point)
}

const sampleRoom = 19

// Thumbnail implements plot.Thumbnailer.
func (e entry) Thumbnail(c *draw.Canvas) {
	if e.sample != nil {
		e.sample(pen{*c}, point{float64(c.Center().X), float64(c.Center().Y)})
	}
}

func (k look) rowWidth(row []entry) (width float64) {
	for _, e := range row {
		width += k.small(0, 0).width(e.label) + 8
		if e.sample != nil {
			width += sampleRoom
		}
	}
	return width - 8
}

func (h *sheet) widestEntry() (width float64) {
	for _, e := range h.entries() {
		width = max(width, h.small(0, 0).width(e.label)+sampleRoom)
	}
	return width
}

// legendRows sets the entries side by side, which gonum's legend cannot.
func (h *sheet) legendRows(width float64) (rows [][]entry) {
	for _, e := range h.entries() {
		if last := len(rows) - 1; last >= 0 && h.rowWidth(append(rows[last], e)) <= width {
			rows[last] = append(rows[last], e)
		} else {
			rows = append(rows, []entry{e})
		}
	}
	return rows
}

func (h *sheet) fillLegend(l *plot.Legend) {
	l.Top = !strings.HasPrefix(h.legend, "bottom")
	l.Left = !strings.HasSuffix(h.legend, " right")
	if l.Left && h.legend != "right" {
		l.XOffs = 4
	}
	for _, e := range h.entries() {
		l.Add(e.label, e)
	}
}

func (s *scene) entries() (entries []entry) {
	dashed := func(c color.Color, dash []float64) func(pen, point) {
		return func(p pen, at point) { p.line(stroke(c, 1.8, dash...), at.plus(-8, 0), at.plus(8, 0)) }
	}
	list := func(l levels, sample func(i int) func(pen, point)) {
		if l.numbers != nil {
			entries = append(entries, entry{label: s.theme.label(l.column) + ":"})
		}
		for i, name := range l.names {
			entries = append(entries, entry{name, sample(i)})
		}
	}
	labelled := s.colour == s.layers[0].x || slices.Contains(s.Chart.facets, s.colour)
	if !labelled && !s.colours.graded() {
		list(s.colours, func(i int) func(pen, point) {
			c := s.paint[s.colours.names[i]]
			if s.base() == lines && s.dash == s.colour {
				return dashed(c, dashes(i))
			} else if s.base() == lines || s.base() == trend {
				return dashed(c, nil)
			}
			return func(p pen, at point) { p.glyph(disc(c, 3.3), at.plus(4, 0)) }
		})
	}
	if s.dash != s.colour {
		list(s.style, func(i int) func(pen, point) { return dashed(rgb(0x444444), dashes(i)) })
	}
	if s.base() == geometry {
		entries = append(entries, entry{label: fmt.Sprintf("(size: %s, shade: %s)", s.theme.Grid[0], s.theme.Grid[1])})
	}
	return entries
}

func (k look) paintLegend(p pen, rows [][]entry, bottomLeft point) {
	for i, row := range rows {
		at := bottomLeft.plus(0, k.room(" ")*(float64(len(rows)-i)-0.5))
		for _, e := range row {
			label := at
			if e.sample != nil {
				e.sample(p, at.plus(8, 0))
				label = at.plus(sampleRoom, 0)
			}
			p.text(k.letters(tickSize, 0, 0.4), label, e.label)
			at = at.plus(k.rowWidth([]entry{e})+8, 0)
		}
	}
}

// colourBar returns the scale that needs one, if any.
func (s *scene) colourBar() (*scale, ramp) {
	switch {
	case s.legend == "none":
	case s.base() == heatmap:
		return s.value, s.ramp(viridis)
	case s.colours.graded() && s.colour != s.layers[0].x:
		bar := s.newScale(axis{}, s.colour)
		bar.include(s.colours.numbers...)
		return bar, s.ramp(ember)
	}
	return nil, nil
}

const barTickSpacing = 24

func (k look) barRoom(bar *scale, height float64) float64 {
	return 26 + k.widest(bar.ticks(height, barTickSpacing*k.scale)) +
		k.room(k.letters(labelSize, 0, 0).wrap(bar.name, height+20))
}

// paintColourBar stands in for gonum's, which would put a bitmap in a vector file.
func (k look) paintColourBar(p pen, bar *scale, colours ramp, b box) {
	const slabs = 48
	for i := range slabs { // each slab reaches the top, so that no seams show
		p.polygon(colours.at((float64(i)+0.5)/slabs),
			box{b.left, b.at(0, float64(i)/slabs).y, b.right, b.top}.corners()...)
	}
	p.line(stroke(muted(), 0.5), append(b.corners(), b.at(0, 0))...)
	ticks := bar.ticks(b.height(), barTickSpacing*k.scale)
	for _, t := range ticks {
		at := b.at(1, bar.fraction(t.Value))
		p.line(stroke(muted(), 0.7), at, at.plus(2.5, 0))
		p.text(k.small(0, 0.4), at.plus(4.5, 0), t.Label)
	}
	name := k.letters(labelSize, 0.5, 1)
	p.text(name.turned(), b.at(1, 0.5).plus(7+k.widest(ticks), 0), name.wrap(bar.name, b.height()+20))
}
