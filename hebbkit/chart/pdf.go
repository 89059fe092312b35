package chart

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"io"
	"math"
	"strings"
	"time"

	"codeberg.org/go-pdf/fpdf"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/vg"

	"hebbkit.local/hebbkit/internal/version"
)

// A pdfCanvas stands in for gonum's, which garbles Greek letters and minus
// signs, panics on bold, and darkens translucent colours.
type pdfCanvas struct {
	doc           *fpdf.Fpdf
	width, height vg.Length
	pdfState
	saved  []pdfState
	fonts  map[string]bool
	images int
}

type pdfState struct {
	colour          color.NRGBA
	lineWidth       vg.Length
	dash, transform string // as PDF operators
}

func newPDFCanvas(w, h vg.Length) canvas {
	doc := fpdf.NewCustom(&fpdf.InitType{UnitStr: "pt", Size: fpdf.SizeType{Wd: float64(w), Ht: float64(h)}})
	doc.SetCatalogSort(true) // with fixed dates, this makes the bytes repeat
	doc.SetCreationDate(time.Unix(0, 0).UTC())
	doc.SetModificationDate(time.Unix(0, 0).UTC())
	doc.SetCreator(version.Maker, false)
	doc.AddPage()
	doc.SetLineCapStyle("butt")
	doc.SetLineJoinStyle("round")
	return &pdfCanvas{
		doc:      doc,
		width:    w,
		height:   h,
		fonts:    map[string]bool{},
		pdfState: pdfState{colour: ink(), lineWidth: 1},
	}
}

func (c *pdfCanvas) Size() (w, h vg.Length)   { return c.width, c.height }
func (c *pdfCanvas) SetLineWidth(w vg.Length) { c.lineWidth = w }
func (c *pdfCanvas) Push()                    { c.saved = append(c.saved, c.pdfState) }
func (c *pdfCanvas) Pop() {
	c.pdfState, c.saved = c.saved[len(c.saved)-1], c.saved[:len(c.saved)-1]
}
func (c *pdfCanvas) Translate(by vg.Point)   { c.apply(1, 0, 0, 1, float64(by.X), float64(by.Y)) }
func (c *pdfCanvas) Scale(x, y float64)      { c.apply(x, 0, 0, y, 0, 0) }
func (c *pdfCanvas) Fill(path vg.Path)       { c.paint(path, "f") }
func (c *pdfCanvas) apply(matrix ...float64) { c.transform += operator("cm", matrix...) }

func (c *pdfCanvas) Rotate(radians float64) {
	sin, cos := math.Sincos(radians)
	c.apply(cos, sin, -sin, cos, 0, 0)
}

func (c *pdfCanvas) SetColor(colour color.Color) {
	if colour == nil {
		colour = color.Black
	}
	c.colour, _ = color.NRGBAModel.Convert(colour).(color.NRGBA)
}

func (c *pdfCanvas) SetLineDash(pattern []vg.Length, offset vg.Length) {
	c.dash = fmt.Sprintf("%.2f %.2f d ", pattern, offset) // a slice prints as a PDF array does
}

func (c *pdfCanvas) Stroke(path vg.Path) {
	if c.lineWidth > 0 {
		c.paint(path, "S")
	}
}

func operator(name string, operands ...float64) string {
	var out strings.Builder
	for _, v := range operands {
		out.WriteString(strings.TrimSuffix(strings.TrimRight(fmt.Sprintf("%.3f", v), "0"), ".") + " ")
	}
	return out.String() + name + " "
}

// transformed draws under the current transform and opacity, and leaves no state behind.
func (c *pdfCanvas) transformed(paint func()) {
	if opacity, _ := c.doc.GetAlpha(); opacity != float64(c.colour.A)/255 {
		c.doc.SetAlpha(float64(c.colour.A)/255, "Normal")
	}
	c.doc.RawWriteStr("q " + c.transform)
	paint()
	c.doc.RawWriteStr("Q")
}

func (c *pdfCanvas) paint(path vg.Path, how string) {
	var out strings.Builder
	rgb := []float64{float64(c.colour.R) / 255, float64(c.colour.G) / 255, float64(c.colour.B) / 255}
	out.WriteString(operator("rg", rgb...) + operator("RG", rgb...) + operator("w", float64(c.lineWidth)) + c.dash)
	for i, part := range path {
		x, y := float64(part.Pos.X), float64(part.Pos.Y)
		reach := "l"
		if i == 0 || part.Type == vg.MoveComp {
			reach = "m"
		}
		switch part.Type {
		case vg.MoveComp, vg.LineComp:
			out.WriteString(operator(reach, x, y))
		case vg.CurveComp:
			first, last := part.Control[0], part.Control[len(part.Control)-1]
			out.WriteString(operator("c", float64(first.X), float64(first.Y), float64(last.X), float64(last.Y), x, y))
		case vg.ArcComp:
			out.WriteString(arc(reach, x, y, float64(part.Radius), part.Start, part.Angle))
		case vg.CloseComp:
			out.WriteString("h ")
		}
	}
	c.transformed(func() { c.doc.RawWriteStr(out.String() + how) })
}

// arc approximates each quarter of the sweep by a Bézier curve.
func arc(reach string, x, y, r, start, sweep float64) string {
	handle := 4.0 / 3 * math.Tan(sweep/16) * r
	sin, cos := math.Sincos(start)
	out := operator(reach, x+r*cos, y+r*sin)
	for quarter := 1.0; quarter <= 4; quarter++ {
		nextSin, nextCos := math.Sincos(start + quarter*sweep/4)
		out += operator("c", x+r*cos-handle*sin, y+r*sin+handle*cos,
			x+r*nextCos+handle*nextSin, y+r*nextSin-handle*nextCos, x+r*nextCos, y+r*nextSin)
		sin, cos = nextSin, nextCos
	}
	return out
}

func (c *pdfCanvas) FillString(face font.Face, at vg.Point, text string) {
	text = strings.Map(func(r rune) rune { return min(r, '\uFFFD') }, text) // fpdf handles 16-bit characters only
	name := face.Name()
	if !c.fonts[name] {
		var ttf bytes.Buffer
		_, err := face.Face.WriteSourceTo(nil, &ttf)
		c.doc.SetError(err)
		c.doc.AddUTF8FontFromBytes(name, "", ttf.Bytes())
		c.fonts[name] = true
	}
	c.doc.SetFont(name, "", float64(face.Font.Size))
	c.doc.SetTextColor(int(c.colour.R), int(c.colour.G), int(c.colour.B))
	c.transformed(func() { c.doc.Text(float64(at.X), float64(c.height-at.Y), text) })
}

func (c *pdfCanvas) DrawImage(r vg.Rectangle, picture image.Image) {
	var encoded bytes.Buffer
	eightBit := image.NewNRGBA(picture.Bounds()) // fpdf reads no deeper PNG
	draw.Draw(eightBit, picture.Bounds(), picture, picture.Bounds().Min, draw.Src)
	c.doc.SetError(png.Encode(&encoded, eightBit))
	c.images++
	name := fmt.Sprint("image", c.images)
	options := fpdf.ImageOptions{ImageType: "png", AllowNegativePosition: true}
	c.doc.RegisterImageOptionsReader(name, options, &encoded)
	c.transformed(func() {
		c.doc.ImageOptions(name, float64(r.Min.X), float64(c.height-r.Max.Y),
			float64(r.Size().X), float64(r.Size().Y), false, options, 0, "")
	})
}

func (c *pdfCanvas) WriteTo(w io.Writer) (int64, error) {
	var out bytes.Buffer
	if err := c.doc.Output(&out); err != nil {
		return 0, err
	}
	return out.WriteTo(w)
}
