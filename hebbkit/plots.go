package hebbkit

import (
	"github.com/go-gota/gota/dataframe"

	"hebbkit.local/hebbkit/chart"
	"hebbkit.local/hebbkit/study"
)

type (
	// A Chart is a plot of a dataframe. Each of its methods returns a changed copy.
	Chart = chart.Chart
	// A Figure is a [Chart], a diagram, or an arrangement of those.
	Figure = chart.Figure
	// A Page is a figure at its final size.
	Page = chart.Page
)

// Plot starts a chart of a frame:
//
//	Plot(curves).Lines("trial", "accuracy").Colour("task").Facet("curriculum")
//
// Rows that share a position are averaged, with a 95% confidence interval in
// which each learner counts once; see [Unit].
func Plot(df dataframe.DataFrame) Chart { return study.Plot(df) }

// Beside puts figures side by side.
func Beside(figures ...Figure) Figure { return chart.Beside(figures...) }

// Above puts each figure above the next.
func Above(figures ...Figure) Figure { return chart.Above(figures...) }

// Lettered puts a panel letter at a figure's top left.
func Lettered(letter string, figure Figure) Figure { return chart.Lettered(letter, figure) }

// OnPage fits a figure to an exact width and height in millimetres, by resizing
// its plots and not its text. A height of 0 keeps the plots' proportions.
//
//	OnPage(figure, 85, 60).Font("Arial").FontSize(7)
func OnPage(figure Figure, width, height float64) Page { return chart.OnPage(figure, width, height) }

// PlotStimuli draws the images that networks see, in grey, each at its x and y:
// the blobs, or an exemplar of each of some [Trees] or [Pictures].
func PlotStimuli(stimuli ...Setting) Chart { return study.PlotStimuli(stimuli...) }

// PlotNetwork draws the network's layers.
func PlotNetwork() Figure { return study.PlotNetwork() }

// PlotGating draws how anti-correlated cue weights open half of the hidden
// units in task 1 or 2, and close the rest.
func PlotGating(task int) Figure { return study.PlotGating(task) }
