package chart

import (
	"fmt"
	"image/color"
)

// A Network is a diagram of inputs and cues that feed a hidden layer, which feeds one output.
type Network struct {
	Title, Inputs, Hidden, Output string
	// Cues are the levels whose colours the two cue units take.
	Cues [2]string
	// On is 1 or 2 to show that cue opening every other hidden unit.
	On int
}

// Draw makes a figure of the diagram.
func (t Theme) Draw(n Network) Figure { return diagram{n, t.palette(n.Cues[:])} }

type diagram struct {
	Network
	colours []color.NRGBA
}

func (diagram) Err() error { return nil }

func (n diagram) prepare() (layout, error) {
	return func(k look) drawing {
		width, height := 215*max(0.8*k.scale, k.stretch.x), 165*max(0.7, k.stretch.y)
		return drawing{width: width, head: margin + 14, body: height, paint: func(p pen, b box, head float64) {
			left := b.at(0.5, 0).x - width/2
			p.text(k.bold(titleSize), point{left + 30, b.top - margin}, n.Title)
			n.paint(p, k, n.colours, box{
				left + margin, b.top - head - height + margin, left + width - margin, b.top - head,
			})
		}}
	}, nil
}

func (n Network) paint(p pen, look look, colours []color.NRGBA, b box) {
	const radius, units = 6.5, 6
	pale := rgb(0xD0D0D0)
	caption := look.letters(tickSize, 0.5, 1)
	var pixels, hidden []point
	for i := range 3 {
		pixels = append(pixels, b.at(0.2, 0.92-0.135*float64(i)))
	}
	for j := range units {
		hidden = append(hidden, b.at(0.6, 0.94-0.145*float64(j)))
	}
	cues := []point{b.at(0.2, 0.41), b.at(0.2, 0.26)}
	output := b.at(0.87, 0.58)
	open := func(j int) bool { return n.On == 0 || j%2 == n.On-1 }

	for j, unit := range hidden {
		if !open(j) {
			continue
		}
		for _, pixel := range pixels {
			p.line(stroke(pale, 0.6), pixel, unit)
		}
		p.line(stroke(muted(), 0.7), unit, output)
	}
	for k, cue := range cues {
		for j, unit := range hidden {
			switch {
			case n.On == 0:
				p.line(stroke(colours[k], 0.7), cue, unit)
			case k == n.On-1 && open(j):
				p.line(stroke(colours[k], 1.4), cue, unit)
			case k == n.On-1:
				p.line(stroke(colours[k], 0.8, dashes(1)...), cue, unit)
			}
		}
	}

	side := look.letters(tickSize, 1, 0.4)
	for i, pixel := range pixels {
		p.glyph(ring(muted(), mix(rgb(0), white(), 0.55+0.2*float64(i)), radius), pixel)
	}
	p.text(side, pixels[1].plus(-radius-3, 0), n.Inputs)
	for k, cue := range cues {
		fill := white()
		if n.On == 0 || k == n.On-1 {
			fill = colours[k]
		}
		p.glyph(ring(colours[k], fill, radius), cue)
		p.text(side, cue.plus(-radius-3, 0), fmt.Sprint("cue ", k+1))
	}
	for j, unit := range hidden {
		fill, sign := white(), "−"
		if n.On != 0 && open(j) {
			fill, sign = colours[n.On-1], "+"
		}
		p.glyph(ring(muted(), fill, radius), unit)
		if n.On != 0 {
			p.text(look.letters(labelSize, 0.5, 0.4), unit, sign)
		}
	}
	p.glyph(ring(ink(), white(), radius), output)
	p.text(caption, output.plus(10, -radius-6), n.Output)
	p.text(caption, b.at(0.58, 0.12), n.Hidden)
}
