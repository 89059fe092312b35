package chart

import (
	"cmp"
	"image/color"
	"math"
	"slices"
	"strings"
)

const (
	tickSize   = 8.5
	labelSize  = 9.5
	titleSize  = 10.5
	letterSize = 14
	lineHeight = 12
)

func rgb(hex uint32) color.NRGBA {
	return color.NRGBA{R: uint8(hex >> 16), G: uint8(hex >> 8), B: uint8(hex), A: 0xff}
}

func ink() color.NRGBA   { return rgb(0x222222) }
func muted() color.NRGBA { return rgb(0x777777) }
func white() color.NRGBA { return rgb(0xffffff) }

// meaning returns the colour reserved for a level. Tasks and curricula have Okabe
// and Ito's colour-blind-safe set, and learners Paul Tol's muted one.
func meaning(level string) (color.NRGBA, bool) {
	hex, ok := map[string]uint32{
		"task 1": 0xE69F00, "task 2": 0x56B4E9,
		"blocked": 0x009E73, "blocked200": 0x009E73, "blocked20": 0x0072B2, "blocked2": 0xD55E00,
		"interleaved": 0xCC79A7, "agnostic": 0x999999,
		"vanilla": 0x882255, "sgd": 0x882255, "hebbian": 0x117733, "sluggish-hebbian": 0x44AA99, "manual-gating": 0x777777,
		"owm": 0x332288, "cab": 0xCC6677, "ewc": 0x999933, "online-ewc": 0xDDCC77, "si": 0xAA4499, "joint": 0x88CCEE,
	}[level]
	return rgb(hex), ok
}

// palette gives each level a colour of its own: the one reserved for it, then
// one of a fixed set, and past those the colour least like any in use.
func palette(levels []string) []color.NRGBA {
	free := []uint32{0x332288, 0xCC6677, 0x999933, 0x44AA99, 0x882255, 0x88CCEE, 0x117733, 0xDDCC77, 0xAA4499, 0x222222}
	colours := make([]color.NRGBA, len(levels))
	for i, level := range levels {
		if reserved, ok := meaning(level); ok && !slices.Contains(colours, reserved) {
			colours[i], free = reserved, slices.DeleteFunc(free, func(hex uint32) bool { return rgb(hex) == reserved })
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
		c := color.NRGBA{R: uint8(i % steps * 38), G: uint8(i / steps % steps * 38), B: uint8(i / steps / steps * 38), A: 0xff}
		luma, _, _ := color.RGBToYCbCr(c.R, c.G, c.B)
		nearest := math.Inf(1)
		for _, other := range used {
			if other.A != 0 {
				dr, dg, db := float64(c.R)-float64(other.R), float64(c.G)-float64(other.G), float64(c.B)-float64(other.B)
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
type ramp func(t float64) color.NRGBA

func viridis(t float64) color.NRGBA {
	return along(t, 0x440154, 0x472D7B, 0x3B528B, 0x2C728E, 0x21918C, 0x28AE80, 0x5EC962, 0xADDC30, 0xFDE725)
}

// ember stops short of yellow, so that thin lines show on white.
func ember(t float64) color.NRGBA {
	return along(t, 0x160B39, 0x57106E, 0x9F2A63, 0xDD513A, 0xF8A07A)
}

func greys(t float64) color.NRGBA { return along(t, 0x000000, 0xffffff) }

func along(t float64, stops ...uint32) color.NRGBA {
	position := max(0, min(1, t)) * float64(len(stops)-1)
	i := min(int(position), len(stops)-2)
	return mix(rgb(stops[i]), rgb(stops[i+1]), position-float64(i))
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

// pretty turns a column name into an axis label.
func pretty(column string) string {
	if symbol, ok := map[string]string{"alpha": "α", "eta": "η"}[column]; ok {
		return symbol
	}
	return strings.ReplaceAll(column, "_", " ")
}
