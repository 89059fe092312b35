package chart

import (
	"image/color"
	"math"
	"slices"
)

// A painter draws marks in the data's coordinates.
type painter struct {
	pen
	*scene
	plot box
}

func (p painter) at(x, y float64) point { return p.plot.at(p.x.fraction(x), p.y.fraction(y)) }

func (s *scene) paintMarks(outer pen, plot box, f *facet) {
	p := painter{outer.within(plot), s, plot}
	dotted := []float64{1, 2}
	for _, y := range s.y.rules {
		p.line(muted(), 0.8, dotted, p.at(s.x.low, y), p.at(s.x.high, y))
	}
	for _, x := range s.x.rules {
		p.line(muted(), 0.8, dotted, p.at(x, s.y.low), p.at(x, s.y.high))
	}
	for _, t := range f.traces {
		for _, own := range t.faint {
			p.line(fade(s.colours.colour(t.colour), 0.16), 0.5, nil, p.path(own)...)
		}
	}
	for i, t := range f.traces {
		c := s.colours.colour(t.colour)
		switch t.mark {
		case lines:
			if len(f.traces) == 2 && i == 0 && t.colour != f.traces[1].colour {
				p.widen(t, f.traces[1], c)
			}
			p.lines(t, c)
		case means:
			p.means(t, c)
		case bars:
			p.bars(t, c)
		case points:
			for _, at := range p.path(t.cells) {
				p.disc(fade(c, 0.7), at, 2.4)
			}
		case arrows:
			p.arrows(t, c)
		case histogram:
			for _, bin := range t.cells {
				p.polygon(fade(c, 0.55), p.at(bin.x, 0), p.at(bin.z, 0), p.at(bin.z, bin.y), p.at(bin.x, bin.y))
			}
		case heatmap:
			p.heatmap(t)
		}
	}
}

func (p painter) path(cells []cell) []point {
	var path []point
	for i, c := range cells {
		// Points inside a flat stretch add nothing but bytes.
		flat := c.layer.mark == lines && i > 0 && i < len(cells)-1 && cells[i-1].y == c.y && cells[i+1].y == c.y
		if !flat {
			path = append(path, p.at(c.x, c.y))
		}
	}
	return path
}

// widen thickens the stretches of a curve that the next one would hide.
func (p painter) widen(under, over trace, c color.NRGBA) {
	const shortest = 20 // points; anything less is a crossing
	var hidden []cell
	for i := range len(under.cells) + 1 {
		if i < min(len(under.cells), len(over.cells)) {
			if a, b := p.at(under.cells[i].x, under.cells[i].y), p.at(over.cells[i].x, over.cells[i].y); math.Hypot(a.x-b.x, a.y-b.y) < 1 {
				hidden = append(hidden, under.cells[i])
				continue
			}
		}
		if len(hidden) >= shortest {
			p.line(c, 4.2, nil, p.path(hidden)...)
		}
		hidden = nil
	}
}

func (p painter) lines(t trace, c color.NRGBA) {
	var upper, lower []point
	for _, cell := range t.cells {
		low, high := cell.Low, cell.High
		if !finite(low) {
			low, high = cell.y, cell.y
		}
		upper, lower = append(upper, p.at(cell.x, high)), append(lower, p.at(cell.x, low))
	}
	if !slices.Equal(upper, lower) {
		slices.Reverse(lower)
		p.polygon(fade(c, 0.25), append(upper, lower...)...)
	}
	p.line(c, 1.6, dashes(max(0, slices.Index(p.style.names, t.dash))), p.path(t.cells)...)
	if len(t.cells) <= 21 {
		for _, cell := range t.cells {
			p.disc(c, p.at(cell.x, cell.y), 1.9)
		}
	}
}

// slots is the number of bars or means that stand side by side in a category.
func (s *scene) slots() int {
	if !s.x.categorical || s.colour == s.layers[0].x || slices.Contains(s.Chart.facets, s.colour) {
		return 1
	}
	return max(1, len(s.colours.names))
}

// slot returns how far a trace is shifted within its category, and its width.
func (p painter) slot(t trace) (shift, width float64) {
	width = 0.76 / float64(p.slots())
	if p.slots() == 1 {
		return 0, width
	}
	return width*(float64(slices.Index(p.colours.names, t.colour))+0.5) - 0.38, width
}

func (p painter) errorBar(c color.Color, x float64, cell cell) {
	if finite(cell.Low) {
		low, high := p.at(x, cell.Low), p.at(x, cell.High)
		p.line(c, 1, nil, low, high)
		p.line(c, 1, nil, low.plus(-2.5, 0), low.plus(2.5, 0))
		p.line(c, 1, nil, high.plus(-2.5, 0), high.plus(2.5, 0))
	}
}

func (p painter) means(t trace, c color.NRGBA) {
	shift, _ := p.slot(t)
	fill := c
	if slices.Index(p.style.names, t.dash) > 0 {
		fill = white()
	}
	for _, cell := range t.cells {
		p.errorBar(c, cell.x+shift, cell)
		p.ring(c, fill, p.at(cell.x+shift, cell.y), 2.7)
	}
}

func (p painter) bars(t trace, c color.NRGBA) {
	const goldenRatio = 0.618034 // spreads dots evenly without random numbers
	shift, width := p.slot(t)
	floor := max(0, p.y.low)
	dots := p.within(box{p.plot.left, p.plot.bottom - 0.1, p.plot.right, p.plot.top}) // keeps those on the axis
	for _, cell := range t.cells {
		x := cell.x + shift
		left, right := x-0.46*width, x+0.46*width
		p.polygon(mix(c, white(), 0.55), p.at(left, floor), p.at(right, floor), p.at(right, cell.y), p.at(left, cell.y))
		if n := len(cell.samples); n > 1 && n <= 2000 {
			for i, y := range cell.samples {
				_, jitter := math.Modf(float64(i) * goldenRatio)
				dots.disc(fade(mix(c, ink(), 0.15), 0.6), p.at(x+(jitter-0.5)*0.7*width, y), 1.3)
			}
		}
		p.line(mix(c, ink(), 0.5), 1, nil, p.at(left, cell.y), p.at(right, cell.y))
		p.errorBar(ink(), x, cell)
	}
	if p.y.low < 0 {
		p.line(muted(), 0.5, nil, p.at(p.x.low, 0), p.at(p.x.high, 0))
	}
}

func (p painter) arrows(t trace, c color.NRGBA) {
	for _, cell := range t.cells {
		tip := p.at(cell.x, cell.y)
		if cell.label == "" {
			p.arrow(fade(c, 0.5), 0.5, p.at(0, 0), tip)
			continue
		}
		p.arrow(c, 1.3, p.at(0, 0), tip)
		anchor, lift := point{0.5 + math.Copysign(0.4, cell.x), 0}, 4.0
		if cell.y < 0 {
			anchor.y, lift = 1, -4
		}
		p.text(lettering{size: tickSize, anchor: anchor}, tip.plus(0, lift), cell.label)
	}
}

func (p painter) heatmap(t trace) {
	const overlap = 0.25 // hides the seams that antialiasing leaves between cells
	_, colours := p.colourBar()
	for _, cell := range t.cells {
		left, right := p.x.edges(cell.x)
		bottom, top := p.y.edges(cell.y)
		from, to := p.plot.at(left, bottom), p.plot.at(right, top)
		p.polygon(colours(p.value.fraction(cell.z)), box{from.x - overlap, from.y - overlap, to.x + overlap, to.y + overlap}.corners()...)
	}
}
