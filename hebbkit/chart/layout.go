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
	look
	panels                []panel
	across, down          int     // facets
	plotWidth, plotHeight float64 // of one facet
	left, right, bottom   float64
	facetHead, tickHeight float64
	heading, yName        string
	above, below          [][]entry // the legend's rows
}

func (c Chart) prepare() (_ layout, err error) {
	if len(c.layers) > 0 && c.notice != "" && c.layers[0].frame.Ncol() == 0 && c.layers[0].frame.Err == nil {
		return func(k look) drawing { return k.card(c.notice) }, nil
	}
	s, err := c.scene()
	if err != nil {
		return nil, err
	}
	lay := func(k look) drawing {
		d := (&sheet{scene: s, look: k}).measure()
		if c.notice != "" {
			return beside(k, k.card(c.notice), d)
		}
		return d
	}
	if c.edits != nil { // a fault in them is found here
		defer catch(&err)
		lay(usualLook())
	}
	return lay, nil
}

func (h *sheet) measure() drawing {
	h.arrangeFacets()
	h.buildPanels()
	h.measureMargins()
	width := h.left + float64(h.across)*(h.plotWidth+facetGap) - facetGap + h.right
	h.heading = h.bold(titleSize).wrap(h.title, width-h.left-margin)
	switch h.legend {
	case "", "top":
		h.above = h.legendRows(width - h.left - margin)
	case "bottom":
		h.below = h.legendRows(width - h.left - margin)
	}
	if h.within {
		h.below = append(h.below, []entry{{label: withinCaption}})
	}
	if h.below != nil {
		h.bottom += h.room(" ") * (float64(len(h.below)) + 0.3)
	}
	for _, row := range slices.Concat(h.above, h.below) {
		width = max(width, h.left+h.rowWidth(row)+margin)
	}
	return drawing{
		width: width,
		head:  margin + h.room(h.heading)*1.25 + h.room(" ")*float64(len(h.above)) + h.facetHead,
		paint: h.draw,
		body:  float64(h.down)*(h.plotHeight+h.rowGap()) - h.rowGap() + h.bottom,
	}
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
	width, height = cmp.Or(h.width, width), cmp.Or(h.height, height)
	least := h.leastStretch(width, height)
	h.plotWidth, h.plotHeight = max(least.x, h.stretch.x)*width, max(least.y, h.stretch.y)*height
	if h.keepsShape() {
		both := max(least.x, least.y, min(h.stretch.x, h.stretch.y))
		h.plotWidth, h.plotHeight = both*width, both*height
	}
	for _, name := range h.x.categories {
		for word := range strings.FieldsSeq(name) {
			h.plotWidth = max(h.plotWidth, (h.small(0, 0).width(word)+5)*float64(len(h.x.categories)))
		}
	}
	h.plotHeight = max(h.plotHeight, h.room(" ")*float64(len(h.y.categories)))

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

func (h *sheet) keepsShape() bool { return h.base() == heatmap || h.base() == geometry }

// leastStretch is how far a page may shrink a plot before its titles or ticks would collide.
func (h *sheet) leastStretch(width, height float64) point {
	if h.look == usualLook() {
		return point{}
	}
	tick := h.widest(h.x.ticks(0, 1)) + 1
	least := point{tick * float64(max(3, len(h.x.stops))), h.room(" ") * 0.8 * float64(max(3, len(h.y.stops)))}
	if h.x.categorical {
		least.x = 0 // arrangeFacets makes room for their words
	}
	for _, f := range h.facets {
		for word := range strings.FieldsSeq(strings.Join(f.titles, " ")) {
			least.x = max(least.x, h.letters(labelSize, 0, 0).width(word)-facetGap/2)
		}
	}
	return point{least.x / width, least.y / height}
}

func (h *sheet) facetTitle(f *facet) string {
	tooWide := func(f *facet) bool {
		return h.letters(labelSize, 0, 0).width(strings.Join(f.titles, ", ")) > h.plotWidth-6
	}
	if !slices.ContainsFunc(h.facets, tooWide) {
		return strings.Join(f.titles, ", ")
	}
	parts := make([]string, len(f.titles))
	for i, title := range f.titles {
		parts[i] = h.letters(labelSize, 0, 0).wrap(title, h.plotWidth+facetGap/2)
	}
	return strings.Join(parts, "\n")
}

func (h *sheet) measureMargins() {
	h.facetHead, h.left, h.right = 4, 0, margin+6*h.scale
	for _, p := range h.panels {
		outer := p.around(box{0, 0, h.plotWidth, h.plotHeight})
		h.facetHead = max(h.facetHead, h.room(p.title)+6)
		h.left = max(h.left, -outer.left)
		h.tickHeight = max(h.tickHeight, 2-outer.bottom)
	}
	first := h.panels[0]
	h.yName = lettering(first.Y.Label.TextStyle).wrap(first.yName, float64(h.down)*h.plotHeight+20)
	h.left = margin + max(14, h.room(h.yName)+h.left+4)
	h.bottom = margin + h.tickHeight + h.room(first.xName)
	if bar, _ := h.colourBar(); bar != nil {
		h.right = margin + h.barRoom(bar, h.plotHeight)
	}
	if h.legend == "right" {
		h.right += h.widestEntry()
	}
}

func (h *sheet) draw(p pen, b box, head float64) {
	area := box{b.left + h.left, b.bottom + h.bottom, b.right - h.right, b.top - head}
	width := (area.width()+facetGap)/float64(h.across) - facetGap
	height := (area.height()+h.rowGap())/float64(h.down) - h.rowGap()
	if h.keepsShape() {
		grow := min(width/h.plotWidth, height/h.plotHeight)
		width, height = grow*h.plotWidth, grow*h.plotHeight
		area.right = area.left + float64(h.across)*(width+facetGap) - facetGap
		area.bottom = area.top - float64(h.down)*(height+h.rowGap()) + h.rowGap()
	}
	p.text(h.bold(titleSize), point{area.left, b.top - margin}, h.heading)
	h.paintLegend(p, h.above, point{area.left, area.top + h.facetHead})
	h.paintLegend(p, h.below, point{area.left, area.bottom - h.bottom + margin})
	if h.legend == "right" {
		legend := h.panels[0].Legend
		h.fillLegend(&legend)
		legend.Draw(p.within(box{b.right - h.widestEntry() - 3, area.bottom, b.right, area.top}).canvas)
	}
	for i, panel := range h.panels {
		left := area.left + float64(i%h.across)*(width+facetGap)
		top := area.top - float64(i/h.across)*(height+h.rowGap())
		data := box{left, top - height, left + width, top}
		p.text(lettering(panel.Title.TextStyle), data.at(0.5, 1).plus(0, 3), panel.title)
		panel.Draw(p.within(panel.around(data)).canvas)
	}
	first := h.panels[0]
	p.text(lettering(first.X.Label.TextStyle), area.at(0.5, 0).plus(0, -h.tickHeight), first.xName)
	p.text(lettering(first.Y.Label.TextStyle).turned(), point{b.left + margin, area.at(0, 0.5).y}, h.yName)
	if bar, colours := h.colourBar(); bar != nil {
		middle := area.at(1, 0.5)
		h.paintColourBar(p, bar, colours, box{middle.x + 9, middle.y - height/2, middle.x + 17, middle.y + height/2})
	}
}

func (k look) card(text string) drawing {
	const width = 170
	style := k.small(0.5, 0.5)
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
		width: max(width, style.width(text)+4*margin), head: margin, body: k.room(text) + 4*margin,
		paint: func(p pen, b box, head float64) {
			card := box{b.left + margin, b.bottom + margin, b.right - margin, b.top - head}
			p.polygon(rgb(0xF2F2F2), card.corners()...)
			p.text(style, card.at(0.5, 0.5), text)
		},
	}
}
