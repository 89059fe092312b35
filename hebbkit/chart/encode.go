package chart

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"math"
	"strings"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
	"gonum.org/v1/plot/vg/vgsvg"

	"hebbkit.local/hebbkit/internal/version"
)

// maxSide is the longest side of a figure, in points.
const maxSide = 4000

type canvas interface {
	vg.CanvasSizer
	io.WriterTo
}

// Screen renders a figure as PNG, and returns its width in CSS pixels.
func Screen(f Figure) (png []byte, width int, err error) {
	png, err = encode(f, func(w, h vg.Length, _ int) canvas {
		width = int(w * 4 / 3)
		return newRaster(w, h, 144)
	})
	return png, width, err
}

// Encode renders a figure for a file that ends in .png, .svg or .pdf. SVG
// leaves text as text, and PDF embeds its fonts.
func Encode(f Figure, extension string) ([]byte, error) {
	switch extension {
	case ".png":
		return encode(f, func(w, h vg.Length, dpi int) canvas { return newRaster(w, h, cmp.Or(dpi, 200)) })
	case ".svg":
		svg, err := encode(f, func(w, h vg.Length, _ int) canvas { return vgsvg.New(w, h) })
		return []byte(strings.NewReplacer(
			"</svg>", "<metadata>"+version.Maker+"</metadata>\n</svg>",
			// Each font's fallbacks have the same widths.
			"font-family:Liberation Sans;", "font-family:'Liberation Sans',Arial,Helvetica,sans-serif;",
			"font-family:Liberation Serif;", "font-family:'Liberation Serif','Times New Roman',Times,serif;",
			"font-family:Liberation Mono;", "font-family:'Liberation Mono','Courier New',monospace;",
		).Replace(string(svg))), err
	case ".pdf":
		return encode(f, func(w, h vg.Length, _ int) canvas { return newPDFCanvas(w, h) })
	}
	return nil, fmt.Errorf("a figure saves as .png, .svg or .pdf, not %q", extension)
}

// catch is deferred where gonum/plot meets a user's plotters, on some of which it panics.
func catch(err *error) {
	if cause := recover(); cause != nil {
		*err = fmt.Errorf("the figure cannot be drawn: %v", cause)
	}
}

func encode(f Figure, newCanvas func(w, h vg.Length, dpi int) canvas) (encoded []byte, err error) {
	if f == nil {
		return nil, errors.New("the figure is nil")
	}
	defer catch(&err)
	lay, err := f.prepare()
	if err != nil {
		return nil, err
	}
	d := lay(usualLook())
	page := box{right: d.width, top: d.height()}
	if d.dpi == 0 {
		page = box{right: math.Ceil(d.width), top: math.Ceil(d.height())}
	}
	if most := maxSide * 200 / float64(max(200, d.dpi)); !(page.right <= most && page.top <= most) {
		return nil, fmt.Errorf("the figure would be %.0f by %.0f points; the limit is %.0f a side",
			page.right, page.top, most)
	}
	c := newCanvas(vg.Length(page.right), vg.Length(page.top), d.dpi)
	proof := &proofreader{CanvasSizer: c}
	p := pen{draw.New(proof)}
	if _, opaque := c.(*raster); !opaque {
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
