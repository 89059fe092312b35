package chart

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"math"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
	"gonum.org/v1/plot/vg/vgimg"
	"gonum.org/v1/plot/vg/vgsvg"
)

// maxSide is the longest side of a figure, in points.
const maxSide = 4000

type canvas interface {
	vg.CanvasSizer
	io.WriterTo
}

// PNG renders a figure at the given dots per inch, and returns its width in points.
func PNG(f Figure, dpi int) (png []byte, width float64, err error) {
	png, err = encode(f, func(w, h vg.Length) canvas {
		width = float64(w)
		return vgimg.PngCanvas{Canvas: vgimg.NewWith(vgimg.UseWH(w, h), vgimg.UseDPI(dpi))}
	})
	return png, width, err
}

// SVG renders a figure with its text left as text.
func SVG(f Figure) ([]byte, error) {
	const family = "'Liberation Sans',Arial,Helvetica,sans-serif" // all with the same metrics
	svg, err := encode(f, func(w, h vg.Length) canvas { return vgsvg.New(w, h) })
	return bytes.ReplaceAll(svg, []byte("font-family:Liberation Sans;"), []byte("font-family:"+family+";")), err
}

// PDF renders a figure with its fonts embedded.
func PDF(f Figure) ([]byte, error) { return encode(f, newPDFCanvas) }

func encode(f Figure, newCanvas func(w, h vg.Length) canvas) (encoded []byte, err error) {
	if f == nil {
		return nil, errors.New("the figure is nil")
	}
	d, err := f.layout()
	if err != nil {
		return nil, err
	}
	page := box{right: math.Ceil(d.width), top: math.Ceil(d.height())}
	if !(page.right <= maxSide && page.top <= maxSide) {
		return nil, fmt.Errorf("the figure would be %g by %g points; the limit is %d a side", page.right, page.top, maxSide)
	}
	defer func() { // gonum/plot panics on some of what a Custom figure can hold
		if r := recover(); r != nil {
			err = fmt.Errorf("the figure cannot be drawn: %v", r)
		}
	}()
	c := newCanvas(vg.Length(page.right), vg.Length(page.top))
	proof := &proofreader{CanvasSizer: c}
	p := pen{draw.New(proof)}
	if _, opaque := c.(vgimg.PngCanvas); !opaque {
		p.polygon(white(), page.corners()...)
	}
	d.paint(p, page, d.head)
	if _, viewerHasFonts := c.(*vgsvg.Canvas); proof.err != nil && !viewerHasFonts {
		return nil, proof.err
	}
	var out bytes.Buffer
	_, err = c.WriteTo(&out)
	return out.Bytes(), err
}
