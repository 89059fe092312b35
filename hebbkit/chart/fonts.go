package chart

import (
	"fmt"
	"hash/crc32"
	"os"
	"sync"
	"unicode"

	"codeberg.org/go-fonts/liberation/liberationsansbold"
	"codeberg.org/go-fonts/liberation/liberationsansregular"
	xfont "golang.org/x/image/font"
	"golang.org/x/image/font/opentype"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"

	"hebbkit.local/hebbkit/internal/files"
)

// fontEnv names a font file for text that the built-in font cannot draw.
const fontEnv = "HEBBKIT_FONT"

func regularFont() font.Font { return font.Font{Typeface: "Hebbkit"} }
func boldFont() font.Font    { return font.Font{Typeface: "Hebbkit", Weight: xfont.WeightBold} }

var typesetter = sync.OnceValue(func() text.Plain {
	face := func(name font.Font, ttf []byte) font.Face {
		parsed, err := opentype.Parse(ttf)
		if err != nil {
			panic(err) // the font is compiled in
		}
		return font.Face{Font: name, Face: parsed}
	}
	return text.Plain{Fonts: font.NewCache(font.Collection{
		face(regularFont(), liberationsansregular.TTF),
		face(boldFont(), liberationsansbold.TTF),
	})}
})

// fontFor returns the built-in font, unless it lacks some of the text and the user gave another.
func fontFor(s string, bold bool) font.Font {
	own := regularFont()
	if bold {
		own = boldFont()
	}
	if lacking(typesetter().Fonts.Lookup(own, 1), s) != 0 {
		if given, err := usersFont(); err == nil {
			return given
		}
	}
	return own
}

func usersFont() (font.Font, error) {
	path := os.Getenv(fontEnv)
	name := font.Font{Typeface: font.Typeface(fmt.Sprintf("Given%08x", crc32.ChecksumIEEE([]byte(path))))}
	if typesetter().Fonts.Has(name) {
		return name, nil
	}
	ttf, err := os.ReadFile(files.Expand(path))
	if err != nil {
		return name, err
	}
	parsed, err := opentype.Parse(ttf)
	if err == nil {
		typesetter().Fonts.Add(font.Collection{{Font: name, Face: parsed}})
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
		p.err = fmt.Errorf("the font has no %q for the label %q: set %s to a .ttf file that has it, or save as .svg", r, s, fontEnv)
		if _, err := usersFont(); err != nil && os.Getenv(fontEnv) != "" {
			p.err = fmt.Errorf("%s cannot be used for the label %q; give a .ttf file: %w", fontEnv, s, err)
		}
	}
	p.CanvasSizer.FillString(face, at, s)
}
