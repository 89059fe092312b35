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

// errOf is the Err of any figure.
func errOf(f Figure) error {
	_, err := f.prepare()
	return err
}

// Failed is a figure that carries an error.
func Failed(err error) Figure { return failed{err} }

type failed struct{ err error }

func (f failed) Err() error               { return f.err }
func (f failed) prepare() (layout, error) { return nil, f.err }

// arrange lays out several figures as one.
func arrange(figures []Figure, join func(look, ...drawing) drawing) (_ layout, err error) {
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
}

// Beside puts figures side by side.
func Beside(figures ...Figure) Figure { return sideBySide(slices.Clone(figures)) }

type sideBySide []Figure

func (f sideBySide) Err() error               { return errOf(f) }
func (f sideBySide) prepare() (layout, error) { return arrange(f, beside) }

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
func Above(figures ...Figure) Figure { return stacked(slices.Clone(figures)) }

type stacked []Figure

func (f stacked) Err() error { return errOf(f) }

func (f stacked) prepare() (layout, error) {
	return arrange(f, func(_ look, parts ...drawing) drawing {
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
func Lettered(letter string, f Figure) Figure { return lettered{letter, f} }

type lettered struct {
	letter string
	figure Figure
}

func (f lettered) Err() error { return errOf(f) }

func (f lettered) prepare() (layout, error) {
	return arrange([]Figure{f.figure}, func(k look, parts ...drawing) drawing {
		d := parts[0]
		d.head = max(d.head, margin+letterSize*k.scale+4)
		d.paint = func(p pen, b box, head float64) {
			parts[0].paint(p, b, head)
			p.text(k.bold(letterSize), b.at(0, 1).plus(4, -4), f.letter)
		}
		return d
	})
}

// A Drawer draws itself on a canvas, as a gonum *plot.Plot does.
type Drawer interface{ Draw(draw.Canvas) }

// Custom makes a figure of a plot built directly with gonum/plot.
func Custom(plot Drawer) Figure { return custom{plot} }

type custom struct{ plot Drawer }

func (custom) Err() error { return nil }

func (f custom) prepare() (layout, error) {
	paint := func(p pen, b box, head float64) {
		f.plot.Draw(p.within(box{b.left + margin, b.bottom + margin, b.right - margin, b.top - head}).canvas)
	}
	return func(k look) drawing {
		return drawing{width: 380 * k.stretch.x, head: margin, body: 250 * k.stretch.y, paint: paint}
	}, nil
}
