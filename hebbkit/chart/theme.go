package chart

import (
	"image/color"
	"math"
	"slices"
	"strings"
	"sync"

	"codeberg.org/go-fonts/liberation/liberationsansbold"
	"codeberg.org/go-fonts/liberation/liberationsansregular"
	xfont "golang.org/x/image/font"
	"golang.org/x/image/font/opentype"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/text"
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

// spare returns a colour for the i-th of a chart's levels, from those that no
// other level in it has reserved.
func spare(i int, levels []string) color.NRGBA {
	free := []uint32{0x332288, 0xCC6677, 0x999933, 0x44AA99, 0x882255, 0x88CCEE, 0x117733, 0xDDCC77, 0xAA4499, 0x222222}
	for _, level := range levels {
		if taken, ok := meaning(level); ok {
			free = slices.DeleteFunc(free, func(hex uint32) bool { return rgb(hex) == taken })
		}
	}
	return rgb(free[i%len(free)])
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

func dashes(i int) []float64 {
	return [][]float64{nil, {4, 2.5}, {1.2, 1.8}, {6, 2, 1.2, 2}}[i%4]
}

// pretty turns a column name into an axis label.
func pretty(column string) string {
	if symbol, ok := map[string]string{"alpha": "α", "eta": "η"}[column]; ok {
		return symbol
	}
	return strings.ReplaceAll(column, "_", " ")
}

func regularFont() font.Font { return font.Font{Typeface: "Hebbkit"} }
func boldFont() font.Font    { return font.Font{Typeface: "Hebbkit", Weight: xfont.WeightBold} }

var fonts struct {
	once    sync.Once
	handler text.Plain
}

func typesetter() text.Plain {
	fonts.once.Do(func() {
		face := func(name font.Font, ttf []byte) font.Face {
			parsed, err := opentype.Parse(ttf)
			if err != nil {
				panic(err) // the font is compiled in
			}
			return font.Face{Font: name, Face: parsed}
		}
		fonts.handler.Fonts = font.NewCache(font.Collection{
			face(regularFont(), liberationsansregular.TTF),
			face(boldFont(), liberationsansbold.TTF),
		})
	})
	return fonts.handler
}
