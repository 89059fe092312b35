package chart

import (
	"cmp"
	"image/color"
	"math"
	"slices"
	"strings"

	"hebbkit.local/hebbkit/frame"
)

const (
	tickSize   = 8.5
	labelSize  = 9.5
	titleSize  = 10.5
	letterSize = 14
)

func rgb(hex uint32) color.NRGBA {
	return color.NRGBA{R: uint8(hex >> 16), G: uint8(hex >> 8), B: uint8(hex), A: 0xff}
}

func ink() color.NRGBA   { return rgb(0x222222) }
func muted() color.NRGBA { return rgb(0x777777) }
func white() color.NRGBA { return rgb(0xffffff) }

// A Theme holds what a caller knows about its own columns. The zero value knows nothing.
type Theme struct {
	// Convention finds the learners, who each count once.
	frame.Convention
	// Colours are reserved for some levels, as 0xRRGGBB, and Names replace some columns' on axes.
	Colours map[string]uint32
	Names   map[string]string
	// Series is a column whose numbers are categories, shown after its name.
	Series string
	// Grid has the two columns that place a row of [Chart.Geometry] among its neighbours.
	Grid [2]string
}

func (t Theme) level(c frame.Column, row int) string {
	switch {
	case !c.Numeric():
		return c.Text[row]
	case c.Name == t.Series:
		return c.Name + " " + c.String(row)
	case c.Whole():
		return number(c.Numbers[row], 15)
	}
	return number(c.Numbers[row], 6)
}

func (t Theme) label(column string) string {
	return cmp.Or(t.Names[column], strings.ReplaceAll(column, "_", " "))
}

// palette gives each level a colour of its own: the one reserved for it, then
// one of a fixed set, and past those the colour least like any in use.
func (t Theme) palette(levels []string) []color.NRGBA {
	free := []uint32{0x332288, 0xCC6677, 0x999933, 0x44AA99, 0x882255, 0x88CCEE, 0x117733, 0xDDCC77, 0xAA4499, 0x222222}
	colours := make([]color.NRGBA, len(levels))
	for i, level := range levels {
		if reserved, ok := t.Colours[level]; ok && !slices.Contains(colours, rgb(reserved)) {
			colours[i] = rgb(reserved)
			free = slices.DeleteFunc(free, func(hex uint32) bool { return hex == reserved })
		}
	}
	for i := range min(len(colours), len(free)) {
		colours[i] = cmp.Or(colours[i], rgb(free[i]))
	}
	for i, c := range colours {
		if c.A == 0 {
			colours[i] = unlike(colours)
		}
	}
	return colours
}

// unlike searches a grid of colours for the furthest from those in use and from the white page.
func unlike(used []color.NRGBA) (best color.NRGBA) {
	const steps = 7
	furthest := -1.0
	for i := range steps * steps * steps {
		c := color.NRGBA{
			R: uint8(i % steps * 38),
			G: uint8(i / steps % steps * 38),
			B: uint8(i / steps / steps * 38),
			A: 0xff,
		}
		luma, _, _ := color.RGBToYCbCr(c.R, c.G, c.B)
		nearest := math.Inf(1)
		for _, other := range used {
			if other.A != 0 {
				dr := float64(c.R) - float64(other.R)
				dg := float64(c.G) - float64(other.G)
				db := float64(c.B) - float64(other.B)
				nearest = min(nearest, 3*dr*dr+4*dg*dg+2*db*db) // roughly as the eye weighs them
			}
		}
		if luma < 160 && nearest > furthest {
			best, furthest = c, nearest
		}
	}
	return best
}

// A ramp maps 0…1 to colours of steadily changing lightness.
type ramp []color.NRGBA

var (
	viridis = ramp{
		rgb(0x440154), rgb(0x472D7B), rgb(0x3B528B), rgb(0x2C728E), rgb(0x21918C),
		rgb(0x28AE80), rgb(0x5EC962), rgb(0xADDC30), rgb(0xFDE725),
	}
	// ember stops short of yellow, so that thin lines show on white.
	ember = ramp{rgb(0x160B39), rgb(0x57106E), rgb(0x9F2A63), rgb(0xDD513A), rgb(0xF8A07A)}
)

func (r ramp) at(t float64) color.NRGBA {
	position := max(0, min(1, t)) * float64(len(r)-1)
	return mix(r[int(position)], r[min(int(position)+1, len(r)-1)], position-math.Floor(position))
}

func mix(a, b color.NRGBA, t float64) color.NRGBA {
	channel := func(a, b uint8) uint8 { return uint8(math.Round(float64(a)*(1-t) + float64(b)*t)) }
	return color.NRGBA{R: channel(a.R, b.R), G: channel(a.G, b.G), B: channel(a.B, b.B), A: 0xff}
}

func fade(c color.NRGBA, opacity float64) color.NRGBA {
	c.A = uint8(255 * opacity)
	return c
}

// dashes ends with a dash followed by ever more dots.
func dashes(i int) []float64 {
	first := [][]float64{nil, {4, 2.5}, {1.2, 1.8}, {6, 2, 1.2, 2}, {10, 3}, {1.2, 5}}
	if i < len(first) {
		return first[i]
	}
	return append([]float64{5, 1.5}, slices.Repeat([]float64{1.2, 1.5}, i-len(first)+2)...)
}
