package chart

import (
	"cmp"
	"slices"
	"strings"
)

const facetGap, margin = 16, 7

// A sheet is a scene with the room that each part of it needs.
type sheet struct {
	*scene
	across, down          int     // facets
	plotWidth, plotHeight float64 // of one facet
	left, right, bottom   float64
	facetHead             float64
	heading               string
	legend                [][]entry
}

func (c Chart) layout() (drawing, error) {
	if len(c.layers) > 0 && c.notice != "" && c.layers[0].frame.Ncol() == 0 && c.layers[0].frame.Err == nil {
		return noticeDrawing(c.notice), nil
	}
	s, err := c.scene()
	if err != nil {
		return drawing{}, err
	}
	h := &sheet{scene: s}
	h.arrangeFacets()
	h.measureMargins()
	width := h.left + float64(h.across)*(h.plotWidth+facetGap) - facetGap + h.right
	h.heading = titleStyle().wrap(c.title, width-h.left-margin)
	h.legend = s.legendRows(width - h.left - margin)
	for _, row := range h.legend {
		width = max(width, h.left+rowWidth(row)+margin)
	}
	head := margin + textHeight(h.heading)*1.25 + lineHeight*float64(len(h.legend)) + h.facetHead
	d := drawing{
		width: width, head: head, paint: h.paint,
		body: float64(h.down)*(h.plotHeight+h.rowGap()) - h.rowGap() + h.bottom,
	}
	if c.notice != "" {
		return beside(noticeDrawing(c.notice), d), nil
	}
	return d, nil
}

func titleStyle() lettering { return lettering{size: titleSize, bold: true, anchor: point{0, 1}} }
func facetStyle() lettering { return lettering{size: labelSize, anchor: point{0.5, 0}} }
func tickStyle(anchor point) lettering {
	return lettering{size: tickSize, anchor: anchor, faint: true}
}

func (h *sheet) rowGap() float64 { return h.facetHead + 10 }

func (h *sheet) arrangeFacets() {
	n, most := len(h.facets), 4
	width, height := 250.0, 160.0
	switch {
	case h.base() == heatmap && len(h.x.stops) == len(h.y.stops) && h.x.stops != nil && len(h.x.stops) <= 5:
		width, height, most = 90, 90, 6
	case h.base() == heatmap:
		width, height, most = 170, 170, 3
	case h.base() == geometry:
		width, height, most = 230, 170, 3
	case h.base() == bars:
		width, height = max(110, 24*float64(len(h.x.categories)*h.slots())), 150
	case n > 2:
		width, height = 145, 130
	}
	h.plotWidth, h.plotHeight = cmp.Or(h.width, width), cmp.Or(h.height, height)
	for _, name := range h.x.categories {
		for word := range strings.FieldsSeq(name) {
			h.plotWidth = max(h.plotWidth, (tickStyle(point{}).width(word)+5)*float64(len(h.x.categories)))
		}
	}
	h.plotHeight = max(h.plotHeight, lineHeight*float64(len(h.y.categories)))

	h.across = min(n, most)
	if first := h.facets[0].titles; n > most && len(first) > 1 {
		// Start a row where the first facet column changes.
		if i := slices.IndexFunc(h.facets, func(f *facet) bool { return f.titles[0] != first[0] }); i > 1 {
			h.across = min(i*max(1, most/i), most)
		}
	}
	if h.columns > 0 {
		h.across = min(n, h.columns)
	}
	h.down = (n + h.across - 1) / h.across
}

func (h *sheet) facetTitle(f *facet) string {
	tooWide := func(f *facet) bool { return facetStyle().width(strings.Join(f.titles, ", ")) > h.plotWidth-6 }
	if !slices.ContainsFunc(h.facets, tooWide) {
		return strings.Join(f.titles, ", ")
	}
	parts := make([]string, len(f.titles))
	for i, title := range f.titles {
		parts[i] = facetStyle().wrap(title, h.plotWidth+facetGap/2)
	}
	return strings.Join(parts, "\n")
}

func (h *sheet) xTicks() []tick {
	ticks := h.x.ticks(h.plotWidth, 30)
	if !h.x.categorical {
		return h.x.ticks(h.plotWidth, max(20, widest(ticks)+9))
	}
	for i, t := range ticks {
		ticks[i].label = tickStyle(point{}).wrap(t.label, h.plotWidth/float64(len(ticks))-4)
	}
	return ticks
}

func (h *sheet) yTicks() []tick { return h.y.ticks(h.plotHeight, 19) }

func (h *sheet) yName() string {
	return facetStyle().wrap(h.y.name, float64(h.down)*h.plotHeight+20)
}

func widest(ticks []tick) (width float64) {
	for _, t := range ticks {
		width = max(width, tickStyle(point{}).width(t.label))
	}
	return width
}

func (h *sheet) tickHeight() (height float64) {
	for _, t := range h.xTicks() {
		height = max(height, textHeight(t.label))
	}
	return height + 5
}

func (h *sheet) measureMargins() {
	h.facetHead = 4
	for _, f := range h.facets {
		h.facetHead = max(h.facetHead, textHeight(h.facetTitle(f))+6)
	}
	h.left, h.right, h.bottom = margin+14, margin+6, margin
	if h.base() != geometry {
		h.left = margin + textHeight(h.yName()) + widest(h.yTicks()) + 9
		h.bottom += h.tickHeight() + textHeight(h.x.name)
	}
	if bar, _ := h.colourBar(); bar != nil {
		h.right = margin + barRoom(bar, h.plotHeight)
	}
}

func (h *sheet) paint(p pen, b box, head float64) {
	area := box{b.left + h.left, b.bottom + h.bottom, b.right - h.right, b.top - head}
	width := (area.width()+facetGap)/float64(h.across) - facetGap
	height := (area.height()+h.rowGap())/float64(h.down) - h.rowGap()
	if h.base() == heatmap || h.base() == geometry { // these keep their shape
		grow := min(width/h.plotWidth, height/h.plotHeight)
		width, height = grow*h.plotWidth, grow*h.plotHeight
		area.right = area.left + float64(h.across)*(width+facetGap) - facetGap
		area.bottom = area.top - float64(h.down)*(height+h.rowGap()) + h.rowGap()
	}
	p.text(titleStyle(), point{area.left, b.top - margin}, h.heading)
	h.paintLegend(p, point{area.left, area.top + h.facetHead + lineHeight*float64(len(h.legend))})

	for i, f := range h.facets {
		left, top := area.left+float64(i%h.across)*(width+facetGap), area.top-float64(i/h.across)*(height+h.rowGap())
		plot := box{left, top - height, left + width, top}
		p.text(facetStyle(), plot.at(0.5, 1).plus(0, 3), h.facetTitle(f))
		if h.base() == geometry {
			h.paintGeometry(p, plot, f)
			continue
		}
		own := h.narrowed(f)
		own.paintMarks(p, plot, f)
		own.paintAxes(p, plot, i%h.across == 0, i+h.across >= len(h.facets))
	}
	if h.base() != geometry {
		p.text(lettering{size: labelSize, anchor: point{0.5, 1}}, area.at(0.5, 0).plus(0, -h.tickHeight()), h.x.name)
		p.text(lettering{size: labelSize, anchor: point{0.5, 1}, turned: true}, point{b.left + margin, area.at(0, 0.5).y}, h.yName())
	}
	if bar, colours := h.colourBar(); bar != nil {
		middle := area.at(1, 0.5)
		paintColourBar(p, bar, colours, box{middle.x + 9, middle.y - height/2, middle.x + 17, middle.y + height/2})
	}
}

// narrowed leaves out of the horizontal axis the categories that a facet lacks,
// where each facet has tick labels of its own.
func (h *sheet) narrowed(f *facet) *sheet {
	if !h.x.categorical || h.down > 1 || h.base() != bars {
		return h
	}
	x := *h.x
	for _, t := range f.traces {
		for _, c := range t.cells {
			if !slices.Contains(x.kept, c.x) {
				x.kept = append(x.kept, c.x)
			}
		}
	}
	if len(x.kept) == len(x.categories) {
		return h
	}
	own, scene := *h, *h.scene
	own.scene, scene.x = &scene, &x
	return &own
}

func (h *sheet) paintAxes(p pen, plot box, labelY, labelX bool) {
	p.line(muted(), 0.7, nil, plot.at(0, 1), plot.at(0, 0), plot.at(1, 0))
	for _, t := range h.xTicks() {
		at := plot.at(h.x.fraction(t.at), 0)
		p.line(muted(), 0.7, nil, at, at.plus(0, -3))
		if labelX {
			p.text(tickStyle(point{0.5, 1}), at.plus(0, -4), t.label)
		}
	}
	for _, t := range h.yTicks() {
		at := plot.at(0, h.y.fraction(t.at))
		p.line(muted(), 0.7, nil, at, at.plus(-3, 0))
		if labelY {
			p.text(tickStyle(point{1, 0.4}), at.plus(-5, 0), t.label)
		}
	}
}

func noticeDrawing(text string) drawing {
	const width = 170
	style := lettering{size: tickSize, anchor: point{0.5, 0.5}, faint: true}
	lines := []string{""}
	for word := range strings.FieldsSeq(text) {
		for i, piece := range slices.Collect(slices.Chunk([]rune(word), 30)) {
			if i > 0 { // an address goes on in the next line, never after a space
				lines = append(lines, "")
			}
			lines[len(lines)-1] += " " + string(piece)
		}
	}
	for i, line := range lines {
		lines[i] = style.wrap(line, width-4*margin)
	}
	text = strings.Join(lines, "\n")
	return drawing{
		width: max(width, style.width(text)+4*margin), head: margin, body: textHeight(text) + 4*margin,
		paint: func(p pen, b box, head float64) {
			card := box{b.left + margin, b.bottom + margin, b.right - margin, b.top - head}
			p.polygon(rgb(0xF2F2F2), card.corners()...)
			p.text(style, card.at(0.5, 0.5), text)
		},
	}
}
