package chart

import (
	"fmt"
	"hash/crc32"
	"math"
	"os"
	"strings"
	"unicode"

	xfont "golang.org/x/image/font"
	"golang.org/x/image/font/opentype"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"

	"hebbkit.local/hebbkit/internal/files"
)

// fontEnv names a font file for text that the built-in font cannot draw.
const fontEnv = "HEBBKIT_FONT"

// A look is what a page asks of everything on it.
type look struct {
	font    font.Font
	scale   float64 // of text
	stretch point   // of plotting areas
}

func usualLook() look {
	return look{font.Font{Typeface: "Liberation", Variant: "Sans"}, 1, point{1, 1}}
}

// room is the height of some lines of text.
func (k look) room(s string) float64 {
	if s == "" {
		return 0
	}
	return 12 * k.scale * float64(strings.Count(s, "\n")+1)
}

type lettering text.Style

// letters are anchored from (0, 0), the text's bottom left, to (1, 1).
func (k look) letters(size, across, up float64) lettering {
	return lettering{
		Color:   ink(),
		Font:    font.From(k.font, vg.Length(size*k.scale)),
		Handler: typesetter{text.Plain{Fonts: font.DefaultCache}},
		XAlign:  text.XAlignment(-across), YAlign: text.YAlignment(-up),
	}
}

func (k look) bold(size float64) lettering {
	l := k.letters(size, 0, 1)
	l.Font.Weight = xfont.WeightBold
	return l
}

func (k look) small(across, up float64) lettering {
	l := k.letters(tickSize, across, up)
	l.Color = mix(ink(), muted(), 0.7)
	return l
}

func (l lettering) turned() lettering { l.Rotation = math.Pi / 2; return l }

func (l lettering) width(s string) float64 { return float64(text.Style(l).Width(s)) }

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

// A typesetter turns to the user's font for text that the chosen one lacks.
type typesetter struct{ text.Plain }

func (t typesetter) Box(s string, f font.Font) (width, height, depth vg.Length) {
	return t.Plain.Box(s, fontFor(s, f))
}

func (t typesetter) Draw(c vg.Canvas, s string, style text.Style, at vg.Point) {
	style.Font = fontFor(s, style.Font)
	t.Plain.Draw(c, s, style, at)
}

func fontFor(s string, chosen font.Font) font.Font {
	if lacking(font.DefaultCache.Lookup(chosen, 1), s) != 0 {
		if given, err := loadFont(os.Getenv(fontEnv)); err == nil {
			return font.From(given, chosen.Size)
		}
	}
	return chosen
}

func loadFont(path string) (font.Font, error) {
	name := font.Font{Typeface: font.Typeface(fmt.Sprintf("Given%08x", crc32.ChecksumIEEE([]byte(path))))}
	if font.DefaultCache.Has(name) {
		return name, nil
	}
	ttf, err := os.ReadFile(files.Expand(path))
	if err != nil {
		return name, err
	}
	parsed, err := opentype.Parse(ttf)
	if err == nil {
		font.DefaultCache.Add(font.Collection{
			{Font: font.Font{Typeface: name.Typeface, Weight: xfont.WeightBold}, Face: parsed},
			{Font: name, Face: parsed},
		})
	}
	return name, err
}

// lacking returns the first visible character that a face cannot draw, or 0.
func lacking(face font.Face, s string) rune {
	for _, r := range s {
		if r < unicode.MaxASCII || unicode.In(r, unicode.C, unicode.Z, unicode.Variation_Selector) {
			continue
		}
		if glyph, err := face.Face.GlyphIndex(nil, r); err != nil || glyph == 0 {
			return r
		}
	}
	return 0
}

// A proofreader is a canvas that notes text which would come out blank or as boxes.
type proofreader struct {
	vg.CanvasSizer
	err error
}

func (p *proofreader) FillString(face font.Face, at vg.Point, s string) {
	if r := lacking(face, s); r != 0 && p.err == nil {
		p.err = fmt.Errorf("the font has no %q for the label %q: set %s to a .ttf file that has it, or save as .svg",
			r, s, fontEnv)
		if _, err := loadFont(os.Getenv(fontEnv)); err != nil && os.Getenv(fontEnv) != "" {
			p.err = fmt.Errorf("%s cannot be used for the label %q; give a .ttf file: %w", fontEnv, s, err)
		}
	}
	p.CanvasSizer.FillString(face, at, s)
}
