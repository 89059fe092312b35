package chart

import (
	"image/color"
	"math"
	"slices"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// freehand is a plotter for what gonum has none for, or what depends on the plot's size.
type freehand func(p pen, plt *plot.Plot, at func(x, y float64) point)

func (f freehand) Plot(c draw.Canvas, plt *plot.Plot) {
	across, up := plt.Transforms(&c)
	f(pen{c}, plt, func(x, y float64) point { return point{float64(across(x)), float64(up(y))} })
}

// rule crosses the plot at a height, or if upright at a place along it.
func rule(style draw.LineStyle, v float64, upright bool) freehand {
	return func(p pen, plt *plot.Plot, at func(x, y float64) point) {
		if upright {
			p.line(style, at(v, plt.Y.Min), at(v, plt.Y.Max))
		} else {
			p.line(style, at(plt.X.Min, v), at(plt.X.Max, v))
		}
	}
}

// marks returns a facet's plotters, from the back to the front.
func (h *sheet) marks(f *facet) (all []plot.Plotter) {
	if h.base() == geometry {
		return []plot.Plotter{h.geometry(f)}
	}
	for i, v := range slices.Concat(h.y.rules, h.x.rules) {
		all = append(all, rule(stroke(muted(), 0.8, 1, 2), v, i >= len(h.y.rules)))
	}
	for _, t := range f.traces {
		for _, own := range t.faint {
			all = append(all, line(own, stroke(fade(h.paint[t.colour], 0.16), 0.5)))
		}
	}
	for i, t := range f.traces {
		switch c := h.paint[t.colour]; t.mark {
		case lines, trend:
			if len(f.traces) == 2 && i == 0 && t.colour != f.traces[1].colour {
				all = append(all, widened(t.cells, f.traces[1].cells, c))
			}
			all = append(all, h.lines(t, c)...)
		case means:
			shift, _ := h.slot(t)
			fill := c
			if slices.Index(h.style.names, t.dash) > 0 {
				fill = white()
			}
			all = append(all, errorBars(t.cells, shift, c),
				&plotter.Scatter{XYs: positions(t.cells, shift), GlyphStyle: ring(c, fill, 2.7)})
		case bars:
			all = append(all, h.bars(t, c)...)
		case points:
			all = append(all, &plotter.Scatter{XYs: positions(t.cells, 0), GlyphStyle: disc(fade(c, 0.7), 2.4)})
		case arrows:
			all = append(all, h.arrows(t, c))
		case histogram:
			bins := &plotter.Histogram{FillColor: fade(c, 0.55)}
			for _, bin := range t.cells {
				bins.Bins = append(bins.Bins, plotter.HistogramBin{Min: bin.x, Max: bin.z, Weight: bin.y})
			}
			all = append(all, bins)
		case heatmap:
			all = append(all, h.heatmap(t))
		}
	}
	return all
}

func positions(cells []cell, shift float64) plotter.XYs {
	xys := make(plotter.XYs, len(cells))
	for i, c := range cells {
		xys[i] = plotter.XY{X: c.x + shift, Y: c.y}
	}
	return xys
}

func line(cells []cell, style draw.LineStyle) *plotter.Line {
	l := &plotter.Line{LineStyle: style}
	for i, c := range cells {
		// Points inside a flat stretch would add only bytes.
		if i == 0 || i == len(cells)-1 || cells[i-1].y != c.y || cells[i+1].y != c.y {
			l.XYs = append(l.XYs, plotter.XY{X: c.x, Y: c.y})
		}
	}
	return l
}

// widened thickens the stretches of a curve that the next one would hide.
func widened(under, over []cell, c color.NRGBA) freehand {
	const shortest = 20 // cells; anything less is a crossing
	return func(p pen, plt *plot.Plot, at func(x, y float64) point) {
		start, shared := 0, min(len(under), len(over))
		for i := range shared + 1 {
			if i < shared {
				if a, b := at(under[i].x, under[i].y), at(over[i].x, over[i].y); math.Hypot(a.x-b.x, a.y-b.y) < 1 {
					continue
				}
			}
			if i-start >= shortest {
				line(under[start:i], stroke(c, 4.2)).Plot(p.canvas, plt)
			}
			start = i + 1
		}
	}
}

func (s *scene) lines(t trace, c color.NRGBA) (all []plot.Plotter) {
	upper, lower := positions(t.cells, 0), positions(t.cells, 0)
	for i, cell := range t.cells {
		if finite(cell.Low) {
			upper[i].Y, lower[i].Y = cell.High, cell.Low
		}
	}
	if !slices.Equal(upper, lower) {
		slices.Reverse(lower)
		all = append(all, &plotter.Polygon{XYs: []plotter.XYs{append(upper, lower...)}, Color: fade(c, 0.25)})
	}
	all = append(all, line(t.cells, stroke(c, 1.6, dashes(max(0, slices.Index(s.style.names, t.dash)))...)))
	if len(t.cells) <= 21 {
		all = append(all, &plotter.Scatter{XYs: positions(t.cells, 0), GlyphStyle: disc(c, 1.9)})
	}
	return all
}

// slots is the number of bars or means that stand side by side in a category.
func (s *scene) slots() int {
	if !s.x.categorical || s.colour == s.layers[0].x || slices.Contains(s.Chart.facets, s.colour) {
		return 1
	}
	return max(1, len(s.colours.names))
}

// slot returns how far a trace is shifted within its category, and its width.
func (s *scene) slot(t trace) (shift, width float64) {
	width = 0.76 / float64(s.slots())
	if s.slots() == 1 {
		return 0, width
	}
	return width*(float64(slices.Index(s.colours.names, t.colour))+0.5) - 0.38, width
}

func errorBars(cells []cell, shift float64, c color.Color) *plotter.YErrorBars {
	cells = slices.DeleteFunc(slices.Clone(cells), func(c cell) bool { return !finite(c.Low) })
	bars := &plotter.YErrorBars{
		XYs:       positions(cells, shift),
		YErrors:   make(plotter.YErrors, len(cells)),
		LineStyle: stroke(c, 1),
		CapWidth:  5,
	}
	for i, cell := range cells {
		bars.YErrors[i].Low, bars.YErrors[i].High = cell.y-cell.Low, cell.High-cell.y
	}
	return bars
}

func (s *scene) bars(t trace, c color.NRGBA) (all []plot.Plotter) {
	const goldenRatio = 0.618034 // spreads dots evenly without random numbers
	shift, width := s.slot(t)
	for _, cell := range t.cells {
		x := cell.x + shift
		top := plotter.XYs{{X: x - 0.46*width, Y: cell.y}, {X: x + 0.46*width, Y: cell.y}}
		bar := freehand(func(p pen, plt *plot.Plot, at func(x, y float64) point) {
			size := vg.Length(at(top[1].X, cell.y).x - at(top[0].X, cell.y).x)
			(&plotter.BarChart{
				Values: plotter.Values{cell.y},
				XMin:   x,
				Width:  size,
				Color:  mix(c, white(), 0.55),
			}).Plot(p.canvas, plt)
		})
		dots := &plotter.Scatter{GlyphStyle: disc(fade(mix(c, ink(), 0.15), 0.6), 1.3)}
		for i := 0; i < len(cell.samples) && len(cell.samples) > 1 && len(cell.samples) <= 2000; i++ {
			_, jitter := math.Modf(float64(i) * goldenRatio)
			dots.XYs = append(dots.XYs, plotter.XY{X: x + (jitter-0.5)*0.7*width, Y: cell.samples[i]})
		}
		all = append(all, bar, dots, &plotter.Line{XYs: top, LineStyle: stroke(mix(c, ink(), 0.5), 1)})
	}
	all = append(all, errorBars(t.cells, shift, ink()))
	if s.y.low < 0 {
		all = append(all, rule(stroke(muted(), 0.5), 0, false))
	}
	return all
}

func (h *sheet) arrows(t trace, c color.NRGBA) freehand {
	return func(p pen, _ *plot.Plot, at func(x, y float64) point) {
		for _, cell := range t.cells {
			tip := at(cell.x, cell.y)
			if cell.label == "" {
				p.arrow(fade(c, 0.5), 0.5, at(0, 0), tip)
				continue
			}
			p.arrow(c, 1.3, at(0, 0), tip)
			up := math.Copysign(0.5, cell.y)
			p.text(h.letters(tickSize, 0.5+math.Copysign(0.4, cell.x), 0.5-up), tip.plus(0, 8*up), cell.label)
		}
	}
}

// heatmap stands in for gonum's, which shows seams, is blank when constant, and
// misplaces its cells on a logarithmic axis.
func (s *scene) heatmap(t trace) freehand {
	const overlap = 0.25 // hides the seams
	return func(p pen, _ *plot.Plot, at func(x, y float64) point) {
		for _, cell := range t.cells {
			left, right := s.x.edges(cell.x)
			bottom, top := s.y.edges(cell.y)
			from, to := at(left, bottom), at(right, top)
			p.polygon(s.ramp(viridis).at(s.value.fraction(cell.z)),
				box{from.x - overlap, from.y - overlap, to.x + overlap, to.y + overlap}.corners()...)
		}
	}
}
