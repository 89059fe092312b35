package chart

import (
	"image/color"
	"math"
	"strings"

	"gonum.org/v1/plot/font"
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

func (p pen) line(c color.Color, width float64, dash []float64, path ...point) {
	style := draw.LineStyle{Color: c, Width: vg.Length(width)}
	for _, d := range dash {
		style.Dashes = append(style.Dashes, vg.Length(d))
	}
	if len(path) > 1 {
		p.canvas.StrokeLines(style, p.canvas.ClipLinesXY(vgPoints(path))...)
	}
}

func (p pen) polygon(c color.Color, path ...point) {
	p.canvas.FillPolygon(c, p.canvas.ClipPolygonXY(vgPoints(path)))
}

func (p pen) disc(c color.Color, centre point, radius float64) {
	if !p.canvas.Contains(centre.vg()) {
		return
	}
	var path vg.Path
	path.Move(centre.plus(radius, 0).vg())
	path.Arc(centre.vg(), vg.Length(radius), 0, 2*math.Pi)
	path.Close()
	p.canvas.SetColor(c)
	p.canvas.Fill(path)
}

func (p pen) ring(outline, fill color.Color, centre point, radius float64) {
	p.disc(outline, centre, radius)
	p.disc(fill, centre, radius-0.7)
}

func (p pen) arrow(c color.Color, width float64, from, to point) {
	length := math.Hypot(to.x-from.x, to.y-from.y)
	if length == 0 {
		return
	}
	head := min(length, 3+2*width)
	dx, dy := head*(to.x-from.x)/length, head*(to.y-from.y)/length
	neck := to.plus(-dx, -dy)
	p.line(c, width, nil, from, neck)
	p.polygon(c, to, neck.plus(-0.4*dy, 0.4*dx), neck.plus(0.4*dy, -0.4*dx))
}

// A lettering is a text style. Its anchor runs from (0, 0), the text's bottom
// left, to (1, 1).
type lettering struct {
	size         float64
	anchor       point
	bold, turned bool
	faint        bool
}

func (l lettering) style(label string) text.Style {
	s := text.Style{
		Color: ink(), Font: font.From(fontFor(label, l.bold), vg.Length(l.size)), Handler: typesetter(),
		XAlign: text.XAlignment(-l.anchor.x), YAlign: text.YAlignment(-l.anchor.y),
	}
	if l.turned {
		s.Rotation = math.Pi / 2
	}
	if l.faint {
		s.Color = mix(ink(), muted(), 0.7)
	}
	return s
}

func (l lettering) width(s string) float64 { return float64(l.style(s).Width(s)) }

// wrap breaks text at spaces into lines no wider than width, where it can.
func (l lettering) wrap(s string, width float64) string {
	var wrapped []string
	for _, word := range strings.Fields(s) {
		if last := len(wrapped) - 1; last >= 0 && l.width(wrapped[last]+" "+word) <= width {
			wrapped[last] += " " + word
		} else {
			wrapped = append(wrapped, word)
		}
	}
	return strings.Join(wrapped, "\n")
}

func textHeight(s string) float64 {
	if s == "" {
		return 0
	}
	return lineHeight * float64(strings.Count(s, "\n")+1)
}

func (p pen) text(l lettering, at point, s string) { p.canvas.FillText(l.style(s), at.vg(), s) }
