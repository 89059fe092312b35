package chart

import (
	"cmp"
	"slices"
	"strings"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/text"
)

// A panel is a facet's plot. The sheet draws its title and axis labels, to
// centre them on the data and to share them between facets.
type panel struct {
	*plot.Plot
	title, xName, yName string
}

func (h *sheet) buildPanels() {
	for i, f := range h.facets {
		p := plot.New()
		p.BackgroundColor, p.TextHandler = nil, h.small(0, 0).Handler
		p.Title.Text = strings.Join(f.titles, ", ")
		p.Title.TextStyle = text.Style(h.letters(labelSize, 0.5, 0))
		p.Legend.TextStyle = text.Style(h.letters(tickSize, 0, 0))
		p.Legend.ThumbnailWidth = sampleRoom - 3
		p.Legend.Padding = 2
		if h.base() != geometry {
			x := h.narrowed(f)
			h.setAxis(&p.X, x, func() []plot.Tick { return h.xTicks(x, p.X) })
			h.setAxis(&p.Y, h.y, func() []plot.Tick { return h.y.over(p.Y).ticks(h.plotHeight, 19*h.scale) })
			p.X.Tick.Label, p.Y.Tick.Label = text.Style(h.small(0.5, 1.15)), text.Style(h.small(1, 0.6))
		} else {
			p.HideAxes()
			p.X.Padding, p.Y.Padding = 0, 0
		}
		for _, mark := range h.marks(f) {
			p.Add(struct{ plot.Plotter }{mark}) // hides its range and glyphs: the scales have allowed for them
		}
		if i == 0 && strings.Contains(h.legend, " ") {
			h.fillLegend(&p.Legend)
		}
		for _, edit := range h.edits {
			edit(p)
		}
		if p.Title.Text == strings.Join(f.titles, ", ") {
			p.Title.Text = h.facetTitle(f)
		}
		h.panels = append(h.panels, panel{p, p.Title.Text, p.X.Label.Text, p.Y.Label.Text})
		p.Title.Text, p.X.Label.Text, p.Y.Label.Text = "", "", ""
	}
	first := h.panels[0]
	for _, p := range h.panels {
		first.X.Min = min(first.X.Min, p.X.Min)
		first.X.Max = max(first.X.Max, p.X.Max)
		first.Y.Min = min(first.Y.Min, p.Y.Min)
		first.Y.Max = max(first.Y.Max, p.Y.Max)
	}
	ticks := func(a plot.Axis) []plot.Tick { return a.Tick.Marker.Ticks(a.Min, a.Max) }
	sharedX, sharedY := ticks(first.X), ticks(first.Y)
	for i, p := range h.panels {
		p.X.Min, p.X.Max, p.Y.Min, p.Y.Max = first.X.Min, first.X.Max, first.Y.Min, first.Y.Max
		fixTicks(&p.X, i+h.across >= len(h.panels) || h.edits != nil && !slices.Equal(ticks(p.X), sharedX))
		fixTicks(&p.Y, i%h.across == 0 || h.edits != nil && !slices.Equal(ticks(p.Y), sharedY))
	}
}

func (h *sheet) setAxis(a *plot.Axis, s *scale, ticks func() []plot.Tick) {
	a.Min, a.Max, a.Scale = s.low, s.high, s
	a.LineStyle = stroke(muted(), 0.7)
	a.Tick.LineStyle = stroke(muted(), 0.7)
	a.Tick.Length = 3
	a.Padding = -0.35
	a.Label.Text, a.Label.TextStyle = s.name, text.Style(h.letters(labelSize, 0.5, 1))
	a.Tick.Marker = plot.TickerFunc(func(_, _ float64) []plot.Tick { return ticks() })
}

// fixTicks works the ticks out once, and leaves their labels to the outer facets.
func fixTicks(a *plot.Axis, labelled bool) {
	ticks := slices.Clone(a.Tick.Marker.Ticks(a.Min, a.Max))
	if !labelled {
		ticks = slices.DeleteFunc(ticks, plot.Tick.IsMinor)
		for i := range ticks {
			ticks[i].Label = ""
		}
		a.Tick.Length *= 2 // gonum draws a tick without a label half as long
	}
	a.Tick.Marker = plot.ConstantTicks(ticks)
}

// over is the scale with an axis's range, which a user may have changed.
func (s scale) over(a plot.Axis) *scale {
	s.low, s.high = a.Min, a.Max
	return &s
}

func (h *sheet) xTicks(x *scale, a plot.Axis) []plot.Tick {
	ticks := x.over(a).ticks(h.plotWidth, 30*h.scale)
	if !x.categorical {
		return x.over(a).ticks(h.plotWidth, max(20, h.widest(ticks)+9))
	}
	for i, t := range ticks {
		ticks[i].Label = cmp.Or(h.small(0, 0).wrap(t.Label, h.plotWidth/float64(len(ticks))-4), " ")
	}
	return ticks
}

func (k look) widest(ticks []plot.Tick) (width float64) {
	for _, t := range ticks {
		width = max(width, k.small(0, 0).width(t.Label))
	}
	return width
}

// narrowed leaves out of the horizontal axis the categories that a facet lacks,
// where each facet has tick labels of its own.
func (h *sheet) narrowed(f *facet) *scale {
	if !h.x.categorical || h.down > 1 || h.base() != bars {
		return h.x
	}
	x := *h.x
	for _, t := range f.traces {
		for _, c := range t.cells {
			if !slices.Contains(x.kept, c.x) {
				x.kept = append(x.kept, c.x)
			}
		}
	}
	slices.Sort(x.kept)
	if len(x.kept) == len(x.categories) {
		return h.x
	}
	return &x
}

// around returns the box in which to draw the plot, so that its data fill the given one.
func (p panel) around(data box) box {
	outer := data
	for range 3 { // the room that gonum leaves for labels depends a little on the size
		got := p.DataCanvas(pen{}.within(outer).canvas)
		outer = box{
			outer.left + data.left - float64(got.Min.X), outer.bottom + data.bottom - float64(got.Min.Y),
			outer.right + data.right - float64(got.Max.X), outer.top + data.top - float64(got.Max.Y),
		}
	}
	return outer
}
