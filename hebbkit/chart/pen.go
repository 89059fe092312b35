package chart

import (
	"image/color"
	"math"

	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// Positions are in points, from the bottom left.
type point struct{ x, y float64 }

type box struct{ left, bottom, right, top float64 }

func (b box) width() float64  { return b.right - b.left }
func (b box) height() float64 { return b.top - b.bottom }

func (b box) at(across, up float64) point {
	return point{b.left + across*b.width(), b.bottom + up*b.height()}
}

func (b box) corners() []point { return []point{b.at(0, 0), b.at(1, 0), b.at(1, 1), b.at(0, 1)} }

func (p point) plus(dx, dy float64) point { return point{p.x + dx, p.y + dy} }

// vg rounds to hundredths of a point, which keeps vector files small.
func (p point) vg() vg.Point {
	return vg.Point{X: vg.Length(math.Round(p.x*100) / 100), Y: vg.Length(math.Round(p.y*100) / 100)}
}

func vgPoints(path []point) []vg.Point {
	converted := make([]vg.Point, len(path))
	for i, p := range path {
		converted[i] = p.vg()
	}
	return converted
}

// A pen draws on a gonum canvas, clipped to the canvas's rectangle.
type pen struct{ canvas draw.Canvas }

func (p pen) within(b box) pen {
	p.canvas.Rectangle = vg.Rectangle{Min: b.at(0, 0).vg(), Max: b.at(1, 1).vg()}
	return p
}

func stroke(c color.Color, width float64, dash ...float64) draw.LineStyle {
	style := draw.LineStyle{Color: c, Width: vg.Length(width)}
	for _, d := range dash {
		style.Dashes = append(style.Dashes, vg.Length(d))
	}
	return style
}

func (p pen) line(style draw.LineStyle, path ...point) {
	p.canvas.StrokeLines(style, p.canvas.ClipLinesXY(vgPoints(path))...)
}

func (p pen) polygon(c color.Color, path ...point) {
	p.canvas.FillPolygon(c, p.canvas.ClipPolygonXY(vgPoints(path)))
}

func disc(c color.Color, radius float64) draw.GlyphStyle {
	return draw.GlyphStyle{Color: c, Radius: vg.Length(radius), Shape: draw.CircleGlyph{}}
}

func ring(outline, fill color.Color, radius float64) draw.GlyphStyle {
	return draw.GlyphStyle{Color: outline, Radius: vg.Length(radius), Shape: filled{fill}}
}

// filled is a ring with a colour inside it.
type filled struct{ fill color.Color }

func (f filled) DrawGlyph(c *draw.Canvas, style draw.GlyphStyle, at vg.Point) {
	c.DrawGlyphNoClip(disc(style.Color, float64(style.Radius)), at)
	c.DrawGlyphNoClip(disc(f.fill, float64(style.Radius)-0.7), at)
}

func (p pen) glyph(style draw.GlyphStyle, at point) { p.canvas.DrawGlyph(style, at.vg()) }

func (p pen) text(l lettering, at point, s string) { p.canvas.FillText(text.Style(l), at.vg(), s) }

func (p pen) arrow(c color.Color, width float64, from, to point) {
	length := math.Hypot(to.x-from.x, to.y-from.y)
	if length == 0 {
		return
	}
	head := min(length, 3+2*width)
	dx, dy := head*(to.x-from.x)/length, head*(to.y-from.y)/length
	neck := to.plus(-dx, -dy)
	p.line(stroke(c, width), from, neck)
	p.polygon(c, to, neck.plus(-0.4*dy, 0.4*dx), neck.plus(0.4*dy, -0.4*dx))
}
