package chart_test

import (
	"bytes"
	"compress/zlib"
	"encoding/xml"
	"errors"
	"fmt"
	"image/color"
	"image/png"
	"io"
	"math"
	"strings"
	"testing"

	"github.com/go-gota/gota/dataframe"
	"pgregory.net/rapid"

	"hebbkit.local/hebbkit/chart"
	"hebbkit.local/hebbkit/frame"
)

var theme = chart.Theme{Colours: map[string]uint32{"blocked": 0x009E73}, Series: "task", Grid: [2]string{"x", "y"}}

func scores() dataframe.DataFrame {
	table := frame.NewTable("group", "task", "x", "score")
	for i := range 3 {
		table.Add("blocked", 1, i, float64(i+1))
		table.Add("<b>&", 2, i, float64(2*i))
	}
	return table.Frame()
}

// With three values a unit apart, the interval is 2 ± t(2)/√3.
func ExampleChart_Numbers() {
	numbers := theme.Of(scores()).Bars("group", "score").Numbers()
	fmt.Printf("%.3f from %.3f\n", numbers.Col("score").Float()[0], numbers.Col("ci_low").Float()[0])
	// Output: 2.000 from -0.484
}

func TestHeatmapPutsHighYAtTheTop(t *testing.T) {
	table := frame.NewTable("x", "y", "v")
	table.Add(0, 0, 0.0)
	table.Add(0, 1, 1.0)
	encoded, _, err := chart.Screen(theme.Of(table.Frame()).Heatmap("x", "y", "v"))
	if err != nil {
		t.Fatal(err)
	}
	picture, err := png.Decode(bytes.NewReader(encoded))
	if err != nil {
		t.Fatal(err)
	}
	size := picture.Bounds().Size()
	for y, want := range map[int]color.NRGBA{
		size.Y / 5: {0xFD, 0xE7, 0x25, 0xff}, 3 * size.Y / 5: {0x44, 0x01, 0x54, 0xff},
	} {
		if got := color.NRGBAModel.Convert(picture.At(size.X/2, y)); got != want {
			t.Errorf("row %d is %v, want %v", y, got, want)
		}
	}
}

func TestFormatsRepeatAndKeepTextInert(t *testing.T) {
	figure := chart.Lettered("A", theme.Of(scores()).Bars("group", "score").Colour("group").Title("α and η"))
	for _, extension := range []string{".png", ".svg", ".pdf"} {
		first, err := chart.Encode(figure, extension)
		if again, _ := chart.Encode(figure, extension); err != nil || !bytes.Equal(first, again) {
			t.Errorf("error %v, or the bytes changed", err)
		}
	}
	svg, _ := chart.Encode(figure, ".svg")
	for decoder := xml.NewDecoder(bytes.NewReader(svg)); ; {
		if _, err := decoder.Token(); errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			t.Fatal(err)
		}
	}
	if !bytes.Contains(svg, []byte("&lt;b&gt;&amp;")) ||
		!bytes.Contains(svg, []byte("#009E73")) && !bytes.Contains(svg, []byte("#8CD3C0")) {
		t.Error("the SVG lacks the escaped name, or the colour reserved for blocked")
	}
}

func TestPDFKeepsGreekLetters(t *testing.T) {
	pdf, err := chart.Encode(theme.Of(scores()).Lines("x", "score").XLabel("α"), ".pdf")
	if err != nil {
		t.Fatal(err)
	}
	for _, stream := range bytes.Split(pdf, []byte("stream\n")) {
		if reader, err := zlib.NewReader(bytes.NewReader(stream)); err == nil {
			if content, _ := io.ReadAll(reader); bytes.Contains(content, []byte("(\x03\xb1) Tj")) {
				return
			}
		}
	}
	t.Error("no text is drawn with the code point of α")
}

func TestFacetsLeaveOutTheBarsTheyLack(t *testing.T) {
	svg, err := chart.Encode(theme.Of(scores()).Bars("group", "score").Facet("task"), ".svg")
	if n := bytes.Count(svg, []byte(">blocked<")); err != nil || n != 1 {
		t.Errorf("error %v, and %d slots for the group that only one facet has", err, n)
	}
}

func TestMistakesAreNamed(t *testing.T) {
	c := theme.Of(scores())
	for mention, figure := range map[string]chart.Figure{
		`no column "scor"`:   c.Lines("x", "scor"),
		`no column "colour"`: c.Lines("x", "score").Colour("colour"),
		`"group" holds text`: c.Lines("x", "group"),
		"no marks":           c,
		"logarithmic":        c.Lines("x", "score").LogX(),
		"must rise":          c.Lines("x", "score").YRange(1, 1),
		"nothing to draw":    theme.Of(frame.NewTable("x", "y").Frame()).Points("x", "y"),
		"the frame's failure": chart.Beside(c.Lines("x", "score"),
			theme.Of(frame.Failed(errors.New("the frame's failure"))).Lines("x", "y")),
		"limit": c.Lines("x", "score").Size(1e6, 10),
		"nil":   chart.Above(nil),
	} {
		if _, err := chart.Encode(figure, ".svg"); err == nil || !strings.Contains(err.Error(), mention) {
			t.Errorf("got error %v, want one that mentions %q", err, mention)
		}
	}
}

// Constant, missing and extreme values either draw or are refused by name.
func TestAwkwardDataNeverBreaksTheDrawing(t *testing.T) {
	value := rapid.SampledFrom([]float64{0, 1, 1, 2, -3, 0.5, 1e-300, 1e300, 1 + 1e-15, math.NaN(), math.Inf(1)})
	rapid.Check(t, func(t *rapid.T) {
		table := frame.NewTable("task", "x", "y", "v")
		for range rapid.IntRange(1, 6).Draw(t, "rows") {
			table.Add(rapid.IntRange(1, 2).Draw(t, "task"), value.Draw(t, "x"), value.Draw(t, "y"), value.Draw(t, "v"))
		}
		c := theme.Of(table.Frame()).Colour(rapid.SampledFrom([]string{"", "task", "v"}).Draw(t, "colour"))
		if rapid.Bool().Draw(t, "log") {
			c = c.LogY()
		}
		for _, figure := range []chart.Chart{
			c.Lines("x", "y").Each("task"), c.Means("x", "y"), c.Bars("x", "y"), c.Points("x", "y").Facet("task"),
			c.Arrows("x", "y", "v"), c.Histogram("x"), c.Heatmap("x", "y", "v"), c.Geometry("v", "x", "y"),
		} {
			if figure.Err() != nil {
				continue
			}
			svg, err := chart.Encode(figure, ".svg")
			if err != nil || bytes.Contains(svg, []byte("NaN,")) || figure.Numbers().Err != nil {
				t.Fatalf("error %v, or a NaN position, for %v", err, table.Frame())
			}
		}
	})
}
