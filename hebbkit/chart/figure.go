package chart

import (
	"errors"
	"slices"

	"gonum.org/v1/plot/vg/draw"
)

// A Figure is anything that can be shown or saved as a picture: a [Chart], a
// diagram, or an arrangement of those.
type Figure interface {
	// Err reports why the figure cannot be drawn, if it cannot.
	Err() error
	prepare() (layout, error)
}

// A layout measures a figure whose data are ready.
type layout func(look) drawing

// A drawing knows its natural size and can paint itself at that size or larger.
// Neighbours are given the same head, so that their plotting areas line up.
type drawing struct {
	width, head, body float64
	paint             func(p pen, b box, head float64)
	dpi               int // set only by a page, whose size is exact
}

func (d drawing) height() float64 { return d.head + d.body }

type figureFunc func() (layout, error)

func (f figureFunc) prepare() (layout, error) { return f() }

func (f figureFunc) Err() error {
	_, err := f()
	return err
}

// Failed is a figure that carries an error.
func Failed(err error) Figure { return figureFunc(func() (layout, error) { return nil, err }) }

func arrange(figures []Figure, join func(look, ...drawing) drawing) Figure {
	return figureFunc(func() (_ layout, err error) {
		if len(figures) == 0 || slices.Contains(figures, nil) {
			return nil, errors.New("there are no figures, or one is nil")
		}
		layouts := make([]layout, len(figures))
		for i := 0; i < len(figures) && err == nil; i++ {
			layouts[i], err = figures[i].prepare()
		}
		return func(k look) drawing {
			parts := make([]drawing, len(layouts))
			for i, lay := range layouts {
				parts[i] = lay(k)
			}
			return join(k, parts...)
		}, err
	})
}

func (l layout) prepare() (layout, error) { return l, nil }
func (l layout) Err() error               { return nil }

// Beside puts figures side by side.
func Beside(figures ...Figure) Figure { return arrange(figures, beside) }

func beside(_ look, parts ...drawing) drawing {
	var d drawing
	for _, part := range parts {
		d.width, d.head, d.body = d.width+part.width, max(d.head, part.head), max(d.body, part.body)
	}
	d.paint = func(p pen, b box, head float64) {
		stretch := b.width() / d.width
		for _, part := range parts {
			b.right = b.left + stretch*part.width
			part.paint(p, b, head)
			b.left = b.right
		}
	}
	return d
}

// Above puts each figure above the next.
func Above(figures ...Figure) Figure {
	return arrange(figures, func(_ look, parts ...drawing) drawing {
		d := drawing{head: parts[0].head, body: -parts[0].head}
		for _, part := range parts {
			d.width, d.body = max(d.width, part.width), d.body+part.height()
		}
		d.paint = func(p pen, b box, head float64) {
			shrink := min(0, b.height()-head-d.body) / float64(len(parts))
			for i, part := range parts {
				if i > 0 {
					head = part.head
				}
				b.bottom = b.top - head - part.body - shrink
				part.paint(p, b, head)
				b.top = b.bottom
			}
		}
		return d
	})
}

// Lettered puts a panel letter at a figure's top left.
func Lettered(letter string, f Figure) Figure {
	return arrange([]Figure{f}, func(k look, parts ...drawing) drawing {
		d := parts[0]
		d.head = max(d.head, margin+letterSize*k.scale+4)
		d.paint = func(p pen, b box, head float64) {
			parts[0].paint(p, b, head)
			p.text(k.bold(letterSize), b.at(0, 1).plus(4, -4), letter)
		}
		return d
	})
}

// A Drawer draws itself on a canvas, as a gonum *plot.Plot does.
type Drawer interface{ Draw(draw.Canvas) }

// Custom makes a figure of a plot built directly with gonum/plot.
func Custom(plot Drawer) Figure {
	return layout(func(k look) drawing {
		return drawing{width: 380 * k.stretch.x, head: margin, body: 250 * k.stretch.y, paint: func(p pen, b box, head float64) {
			plot.Draw(p.within(box{b.left + margin, b.bottom + margin, b.right - margin, b.top - head}).canvas)
		}}
	})
}
