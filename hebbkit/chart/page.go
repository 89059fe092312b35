package chart

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"strings"

	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/vg"
)

// A Page is a figure at its final size. Each of its methods returns a changed copy.
type Page struct {
	figure              Figure
	width, height, size float64
	font                string
	dpi                 int
}

// OnPage fits a figure to a width and height in millimetres, by resizing its
// plots and not its text. A height of 0 keeps the plots' proportions.
func OnPage(figure Figure, width, height float64) Page {
	return Page{figure: figure, width: width, height: height, size: labelSize, font: "sans", dpi: 600}
}

// Font sets "sans" or "Arial", "serif" or "Times", "mono" or "Courier", or the path
// of a .ttf file. The names stand for the Liberation fonts, which have those fonts' widths.
func (p Page) Font(name string) Page { p.font = name; return p }

// FontSize sets the size of the axis labels in points, by default 9.5. Other text keeps its proportion to them.
func (p Page) FontSize(points float64) Page { p.size = points; return p }

// DPI sets the dots per inch of a saved PNG. The default is 600.
func (p Page) DPI(dpi int) Page { p.dpi = dpi; return p }

// Err reports why the figure cannot be drawn, if it cannot.
func (p Page) Err() error { return errOf(p) }

func (p Page) prepare() (layout, error) {
	if !(p.width > 0 && p.height >= 0 && p.size > 0 && finite(p.width+p.height+p.size) && p.dpi > 0) {
		return nil, errors.New("a page's size, font size and dots per inch must be positive")
	}
	lay, err := arrange([]Figure{p.figure}, func(_ look, parts ...drawing) drawing { return parts[0] })
	k := look{scale: p.size / labelSize, stretch: point{1, 1}}
	if err == nil {
		k.font, err = fontNamed(p.font)
	}
	if err != nil {
		return nil, err
	}
	width, height := p.width*float64(vg.Millimeter), p.height*float64(vg.Millimeter)
	d := lay(k)
	for range 25 {
		misfit := max(math.Abs(d.width-width), math.Abs(d.height()-cmp.Or(height, d.height())))
		if misfit <= 0.5 {
			break
		}
		across := max(0.15, k.stretch.x*width/d.width)
		k.stretch = point{across, max(0.15, k.stretch.y*height/d.height())}
		if height == 0 {
			k.stretch.y = across
		}
		d = lay(k)
	}
	height = cmp.Or(height, d.height())
	if d.width > width+2*margin || d.height() > height+2*margin {
		return nil, fmt.Errorf("the figure needs about %.0f by %.0f mm at this font size: "+
			"make the page larger, the font smaller, or the facets' Columns fewer",
			max(width, d.width)/float64(vg.Millimeter), max(height, d.height())/float64(vg.Millimeter))
	}
	d.width, d.body, d.dpi = width, height-d.head, p.dpi
	return func(look) drawing { return d }, nil
}

func fontNamed(name string) (font.Font, error) {
	variant, ok := map[string]font.Variant{
		"sans":            "Sans",
		"arial":           "Sans",
		"helvetica":       "Sans",
		"serif":           "Serif",
		"times":           "Serif",
		"times new roman": "Serif",
		"mono":            "Mono",
		"courier":         "Mono",
	}[strings.ToLower(name)]
	if ok {
		return font.Font{Typeface: "Liberation", Variant: variant}, nil
	}
	loaded, err := loadFont(name)
	if err != nil {
		err = fmt.Errorf("the font must be sans, serif, mono or a .ttf file: %w", err)
	}
	return loaded, err
}
