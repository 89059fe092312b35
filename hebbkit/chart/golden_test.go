package chart_test

import (
	"bytes"
	"errors"
	"flag"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/cmpimg"
	"gonum.org/v1/plot/plotter"

	"hebbkit.local/hebbkit/chart"
	"hebbkit.local/hebbkit/frame"
)

var update = flag.Bool("update", false, "rewrite the golden images; open them before you commit")

// waves is invented: three values at each of 4 × 3 places, in two groups.
func waves() chart.Chart {
	table := frame.NewTable("group", "task", "x", "y", "v", "across", "run")
	for i := range 72 {
		x, y, task := i%4, i/4%3, i/36+1
		table.Add([]string{"first", "second"}[i/36], task, x, y,
			float64(task*x)/2+math.Sin(float64(i*i)), float64(2*task-3), i/12)
	}
	return theme.Of(table.Frame())
}

func jagged(points int) chart.Chart {
	table := frame.NewTable("x", "y")
	random := rand.New(rand.NewPCG(1, 2))
	for i := range points {
		table.Add(i, random.Float64()*float64(i)/float64(points))
	}
	return theme.Of(table.Frame()).Lines("x", "y")
}

func TestGoldenImages(t *testing.T) {
	c := waves().Colour("group")
	arrows := frame.NewTable("x", "y", "name")
	arrows.Add(1, 2, "up")
	arrows.Add(-2, -1, "down")
	arrows.Add(2, 0, "")
	grid := frame.NewTable("task", "x", "y", "across")
	for i := range 18 {
		grid.Add(i/9+1, i%3-1, i/3%3-1, i/9*4-2)
	}
	for name, figure := range map[string]chart.Figure{
		"lines":     c.Lines("x", "v").Dash("group").Each("run").HLine(0),
		"means":     c.Means("x", "v").Legend("top left"),
		"bars":      c.Bars("x", "v").Legend("right"),
		"trend":     c.Points("x", "v").Trend("x", "v").Legend("bottom"),
		"arrows":    theme.Of(arrows.Frame()).Arrows("x", "y", "name"),
		"histogram": c.Histogram("v").Facet("group"),
		"heatmap":   waves().Heatmap("x", "y", "v").Facet("task"),
		"geometry":  theme.Of(grid.Frame()).Geometry("across", "x", "y"),
		"jagged":    jagged(600),
		"with": waves().Points("x", "v").Facet("group").With(func(p *plot.Plot) {
			p.Add(plotter.NewFunction(math.Sqrt))
			p.X.Min = 0
			p.X.Tick.Marker = plot.ConstantTicks{{Value: 0, Label: "none"}, {Value: 3, Label: "all"}}
			p.Y.Max, p.Y.Label.Text = 6, "height"
		}),
		"page": chart.OnPage(chart.Beside(
			chart.Lettered("A", c.Bars("group", "v").Levels("group", "second").Colours("tomato", "#1b9e77")),
			chart.Lettered("B", c.Lines("x", "v").Facet("y").Levels("y", 2, 0).Title("Waves")),
		), 120, 50).Font("Times").FontSize(7).DPI(200),
	} {
		got, err := chart.Encode(figure, ".png")
		path := filepath.Join("testdata", name+".png")
		if *update {
			err = errors.Join(err, os.WriteFile(path, got, 0o644))
		}
		want, readErr := os.ReadFile(path)
		if same, compareErr := cmpimg.EqualApprox("png", got, want, 0.05); !same {
			t.Errorf("%s differs: %v", path, errors.Join(err, readErr, compareErr))
		}
	}
}

func TestAPageHasItsExactSizeAndFont(t *testing.T) {
	c := waves().Lines("x", "v").Colour("group").Facet("y")
	for _, figure := range []chart.Figure{c, chart.Above(c, waves().Heatmap("x", "y", "v"))} {
		page := chart.OnPage(figure, 127, 101.6).Font("serif").FontSize(7).DPI(100) // 5 by 4 inches
		for extension, marks := range map[string][]string{
			".svg": {`width="360pt" height="288pt"`, "font-size:7px", "Liberation Serif"},
			".pdf": {"/MediaBox [0 0 360.00 288.00]"},
			".png": {"IHDR\x00\x00\x01\xf4\x00\x00\x01\x90", "pHYs\x00\x00\x0f\x61"}, // 500 by 400, at 3,937 a metre
		} {
			encoded, err := chart.Encode(page, extension)
			for _, mark := range marks {
				if !bytes.Contains(encoded, []byte(mark)) {
					t.Errorf("%s lacks %q: %v", extension, mark, err)
				}
			}
		}
	}
}

func TestMistakesInFinishingAreNamed(t *testing.T) {
	c := waves().Lines("x", "v").Colour("group")
	for mention, figure := range map[string]chart.Figure{
		`has no "third"`:  c.Levels("group", "third"),
		"has no 9":        c.Levels("x", 9),
		"is not a colour": c.Colours("red", "#12"),
		"2 levels":        c.Colours("red"),
		"cannot go":       c.Legend("middle"),
		"cannot be drawn": c.With(nil),
		"needs":           chart.OnPage(c, 15, 15),
		"Columns fewer":   chart.OnPage(waves().Heatmap("x", "y", "v").Facet("run").Columns(6), 70, 0),
		"numeric axis":    waves().Bars("x", "v").Trend("x", "v"),
		"above 0":         waves().Trend("x", "v").LogY(),
		"positive":        chart.OnPage(c, math.NaN(), 50),
		".ttf file":       chart.OnPage(c, 80, 50).Font("Comic"),
	} {
		if err := figure.Err(); err == nil || !strings.Contains(err.Error(), mention) {
			t.Errorf("got error %v, want one that mentions %q", err, mention)
		}
	}
}

func TestATrendIsStraightOnItsAxes(t *testing.T) {
	table := frame.NewTable("x", "y")
	for _, x := range []float64{1, 10, 100, 10000} {
		table.Add(x, x*x)
	}
	line := theme.Of(table.Frame()).Trend("x", "y").LogX().LogY().Numbers()
	if x, y := line.Col("x").Float()[20], line.Col("y").Float()[20]; math.Abs(x-100) > 1e-9 || math.Abs(y-1e4) > 1e-6 {
		t.Errorf("half-way along it is at %v, %v", x, y)
	}
}

func TestGreyLeavesLinesAlone(t *testing.T) {
	c := waves().Lines("x", "v").Colour("group")
	plain, err := chart.Encode(c, ".svg")
	if grey, _ := chart.Encode(c.Grey(), ".svg"); err != nil || !bytes.Equal(plain, grey) {
		t.Errorf("error %v, or the lines changed", err)
	}
}

func ExampleChart_With() {
	_ = waves().Points("x", "v").With(func(p *plot.Plot) {
		p.Add(plotter.NewFunction(math.Sqrt))
		fmt.Println(p.X.Label.Text, p.Y.Label.Text)
	}).Err()
	// Output: x v
}

func BenchmarkJaggedLine(b *testing.B) {
	for _, points := range []int{10_000, 100_000} {
		c := jagged(points)
		b.Run(fmt.Sprint(points), func(b *testing.B) {
			for b.Loop() {
				if _, err := chart.Encode(c, ".png"); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
