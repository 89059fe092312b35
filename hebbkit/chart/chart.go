package chart

import (
	"errors"
	"fmt"
	"slices"

	"github.com/go-gota/gota/dataframe"
	"gonum.org/v1/plot"
)

// A Chart is a plot of a dataframe, in one or several facets that share axes.
type Chart struct {
	theme              Theme
	frame              dataframe.DataFrame
	layers             []layer
	colour, dash, each string
	facets             []string
	columns            int
	title, notice      string
	x, y, value        axis
	width, height      float64
	grey, within       bool
	paints             []string
	legend             string
	orders             map[string][]any
	edits              []func(*plot.Plot)
}

type mark int

const (
	lines mark = iota
	means
	bars
	points
	arrows
	histogram
	heatmap
	geometry
	trend
)

type layer struct {
	mark        mark
	frame       dataframe.DataFrame
	x, y, value string
	// trace is set only for a trend, so that other charts link no regression.
	trace func(*scene, *columns, []int) []cell
}

func (l layer) hasMeans() bool { return l.mark == lines || l.mark == means || l.mark == bars }

// An axis holds what the user asked of a scale.
type axis struct {
	label  *string
	limits []float64
	rules  []float64
	log    bool
}

// Of starts a chart of a frame.
func (t Theme) Of(df dataframe.DataFrame) Chart { return Chart{theme: t, frame: df} }

// And switches to another frame for the marks that follow, to draw it on top.
func (c Chart) And(df dataframe.DataFrame) Chart { c.frame = df; return c }

func (c Chart) with(m mark, x, y, value string) Chart {
	c.layers = append(slices.Clip(c.layers), layer{mark: m, frame: c.frame, x: x, y: y, value: value})
	return c
}

// Lines joins the mean of y at each x, inside a confidence band.
func (c Chart) Lines(x, y string) Chart { return c.with(lines, x, y, "") }

// Means marks the mean of y at each x, with an error bar.
func (c Chart) Means(x, y string) Chart { return c.with(means, x, y, "") }

// Bars draws the mean of y for each value of x, with an error bar and a dot per learner or row.
func (c Chart) Bars(x, y string) Chart { return c.with(bars, x, y, "") }

// Points draws a dot per row.
func (c Chart) Points(x, y string) Chart { return c.with(points, x, y, "") }

// Arrows draws an arrow per row from the origin, with a label if the row has one.
func (c Chart) Arrows(x, y, label string) Chart { return c.with(arrows, x, y, label) }

// Histogram counts the rows in equal bins of x.
func (c Chart) Histogram(x string) Chart { return c.with(histogram, x, x, "") }

// Heatmap colours a cell at each x and y by the mean of value.
func (c Chart) Heatmap(x, y, value string) Chart { return c.with(heatmap, x, y, value) }

// Geometry draws rows as points in three dimensions, joined to their neighbours
// in a grid. It also needs the columns of [Theme.Grid].
func (c Chart) Geometry(across, depth, up string) Chart {
	c.colour = c.theme.Series
	return c.with(geometry, across, up, depth)
}

// Colour gives each value of a column its own colour. The theme's levels
// have the same colours in every chart.
func (c Chart) Colour(column string) Chart { c.colour = column; return c }

// Dash gives each value of a column its own line style.
func (c Chart) Dash(column string) Chart { c.dash = column; return c }

// Each adds to [Chart.Lines] or [Chart.Trend] a faint line for each value of a column, such as "run".
func (c Chart) Each(column string) Chart { c.each = column; return c }

// Facet draws a separate plot for each combination of the columns' values.
func (c Chart) Facet(columns ...string) Chart { c.facets = slices.Clone(columns); return c }

// Columns sets the number of facets in a row.
func (c Chart) Columns(n int) Chart { c.columns = n; return c }

// Title puts a heading above the chart.
func (c Chart) Title(text string) Chart { c.title = text; return c }

// Notice adds a facet that holds only text, in place of data that are absent.
func (c Chart) Notice(text string) Chart { c.notice = text; return c }

// XLabel names the horizontal axis.
func (c Chart) XLabel(text string) Chart { c.x.label = &text; return c }

// YLabel names the vertical axis.
func (c Chart) YLabel(text string) Chart { c.y.label = &text; return c }

// ValueLabel names a heatmap's colour bar.
func (c Chart) ValueLabel(text string) Chart { c.value.label = &text; return c }

// XRange fixes the horizontal axis.
func (c Chart) XRange(low, high float64) Chart { c.x.limits = []float64{low, high}; return c }

// YRange fixes the vertical axis.
func (c Chart) YRange(low, high float64) Chart { c.y.limits = []float64{low, high}; return c }

// ValueRange fixes the ends of a heatmap's colour bar.
func (c Chart) ValueRange(low, high float64) Chart { c.value.limits = []float64{low, high}; return c }

// HLine adds a dotted horizontal reference line.
func (c Chart) HLine(y float64) Chart { c.y.rules = append(slices.Clip(c.y.rules), y); return c }

// VLine adds a dotted vertical reference line.
func (c Chart) VLine(x float64) Chart { c.x.rules = append(slices.Clip(c.x.rules), x); return c }

// LogX makes the horizontal axis logarithmic.
func (c Chart) LogX() Chart { c.x.log = true; return c }

// LogY makes the vertical axis logarithmic.
func (c Chart) LogY() Chart { c.y.log = true; return c }

// Grey draws a heatmap from black to white, as suits an image.
func (c Chart) Grey() Chart { c.grey = true; return c }

// Size sets the plotting area of each facet, in points (72 to the inch).
// [OnPage] sets the size of the whole figure.
func (c Chart) Size(width, height float64) Chart { c.width, c.height = width, height; return c }

// Err reports why the chart cannot be drawn, if it cannot.
func (c Chart) Err() error { return errOf(c) }

// Mistake is [Chart.Err] for a chart that may be given its marks later.
func Mistake(c Chart) error {
	if len(c.layers) == 0 {
		return c.frame.Err
	}
	return c.Err()
}

func (c Chart) check() error {
	switch {
	case len(c.layers) == 0 && c.frame.Err != nil:
		return c.frame.Err
	case len(c.layers) == 0:
		return errors.New("the chart has no marks; add Lines, Bars, Points or Heatmap")
	case c.within && !slices.ContainsFunc(c.layers, layer.hasMeans):
		return errors.New("only Lines, Means or Bars can have within-person intervals")
	case !(c.width >= 0 && c.height >= 0):
		return errors.New("the chart's size must be positive")
	case c.legend != "" && !slices.Contains(legendPlaces, c.legend):
		return fmt.Errorf("the legend cannot go %q: choose from %q", c.legend, legendPlaces)
	}
	return nil
}
