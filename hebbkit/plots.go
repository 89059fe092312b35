package hebbkit

import (
	"errors"
	"slices"

	"github.com/go-gota/gota/dataframe"

	"hebbkit.local/hebbkit/chart"
	"hebbkit.local/hebbkit/dataset"
	"hebbkit.local/hebbkit/dataset/features"
	"hebbkit.local/hebbkit/internal/frame"
)

type (
	// A Chart is a plot of a dataframe. Each of its methods returns a changed copy.
	Chart = chart.Chart
	// A Figure is a [Chart], a diagram, or an arrangement of those.
	Figure = chart.Figure
)

// Plot starts a chart of a frame:
//
//	Plot(curves).Lines("trial", "accuracy").Colour("task").Facet("curriculum")
//
// Rows that share a position are averaged, with a 95% confidence interval in
// which each learner counts once; see [Unit].
func Plot(df dataframe.DataFrame) Chart {
	if unavailable(df.Err) {
		mention(df.Err)
		return chart.Of(dataframe.DataFrame{}).Notice(df.Err.Error())
	}
	return chart.Of(df)
}

// unavailable reports whether an error only means that public data could not
// be fetched, which leaves a notice in place of a result and fails nothing.
func unavailable(err error) bool {
	return errors.Is(err, dataset.ErrUnavailable) || errors.Is(err, features.ErrNoMNIST)
}

// Beside puts figures side by side.
func Beside(figures ...Figure) Figure { return chart.Beside(figures...) }

// Above puts each figure above the next.
func Above(figures ...Figure) Figure { return chart.Above(figures...) }

// Lettered puts a panel letter at a figure's top left.
func Lettered(letter string, figure Figure) Figure { return chart.Lettered(letter, figure) }

// PlotNetwork draws the network's layers.
func PlotNetwork() Figure { return chart.Network(0) }

// PlotGating draws how anti-correlated cue weights open half of the hidden
// units in task 1 or 2, and close the rest.
func PlotGating(task int) Figure {
	if task != 1 && task != 2 {
		return chart.Failed(errors.New("PlotGating draws task 1 or task 2"))
	}
	return chart.Network(task)
}

// plot starts a chart of one of the study's frames, and returns the label
// columns that tell its groups apart.
func (s *Study) plot(df dataframe.DataFrame) (Chart, []string) {
	r, err := s.learners()
	if err != nil {
		return Plot(frame.Failed(err)), nil
	}
	c := Plot(df)
	if r.absent != nil {
		c = c.Notice(r.absent.Error())
	}
	return c, r.varying()
}

func without(columns []string, unwanted string) []string {
	return slices.DeleteFunc(slices.Clone(columns), func(name string) bool { return name == unwanted })
}

// PlotMeasure draws a column of [Study.Behaviour] or [Study.Psychophysics]: a
// bar per group and a dot per learner, or a line if a number was swept.
func (s *Study) PlotMeasure(measure string) Chart {
	df := s.measurements()(measure)
	if s == nil {
		return Plot(df)
	}
	c, varying := s.plot(df)
	if last := len(varying) - 1; last >= 0 {
		if _, err := frame.Numbers(df, varying[last]); err == nil && s.naming.member == "run" {
			return c.Lines(varying[last], measure).Each("run").Colour(s.naming.group).Facet(without(varying[:last], s.naming.group)...)
		}
	}
	return c.Bars(s.naming.group, measure).Colour(s.naming.group).Facet(without(varying, s.naming.group)...)
}

// PlotChoices draws each group's choice matrices: the probability of accepting
// each stimulus in each task.
func (s *Study) PlotChoices() Chart {
	c, varying := s.plot(s.Choices())
	return c.Heatmap("x", "y", "accept").Facet(append(varying, "task")...).ValueRange(0, 1).ValueLabel("p(accept)")
}

// PlotSigmoids draws how choices depend on the relevant and on the irrelevant
// dimension, with a sigmoid fitted to each.
func (s *Study) PlotSigmoids() Chart {
	if s == nil {
		return Plot(s.Profiles())
	}
	c, varying := s.plot(s.Profiles())
	return c.Means("level", "accept").And(s.Sigmoids()).Lines("level", "accept").
		Colour(s.naming.group).Dash("dimension").Facet(without(varying, s.naming.group)...).
		YRange(0, 1).XLabel("feature level").YLabel("p(accept)")
}

func (r *Result) plotCurves(measure string) Chart {
	var varying []string
	if planned, err := r.planned(); err == nil {
		varying = planned.varying()
	}
	return Plot(r.LearningCurves()).Lines("trial", measure).Facet(varying...)
}

// PlotLearningCurves draws the accuracy in each task over training.
func (r *Result) PlotLearningCurves() Chart {
	return r.plotCurves("accuracy").Colour("task").HLine(0.5)
}

// PlotSelectivity draws the percentage of units selective for each task over training.
func (r *Result) PlotSelectivity() Chart {
	return r.plotCurves("selective").Colour("task").YLabel("selective units (%)")
}

// PlotCueCorrelation draws the correlation between the cue units' weights over training.
func (r *Result) PlotCueCorrelation() Chart {
	var facets []string
	if planned, err := r.planned(); err == nil {
		facets = without(planned.varying(), planned.group)
	}
	return Plot(r.LearningCurves()).Lines("trial", "cue_correlation").
		Colour("curriculum").Facet(facets...).YRange(-1, 1).HLine(0).YLabel("cue-weight correlation")
}

// PlotMDS draws the hidden layer's geometry in three dimensions.
func (r *Result) PlotMDS() Chart {
	c, varying := r.study().plot(r.MDS())
	return c.Geometry("mds_task", "mds_x", "mds_y").Facet(varying...)
}

// PlotRSA draws how well the grid, orthogonal and diagonal geometries explain the hidden layer.
func (r *Result) PlotRSA() Chart {
	c, varying := r.study().plot(Stack(r.RSA(), "geometry", "coefficient", "grid", "orthogonal", "diagonal"))
	return c.Bars("geometry", "coefficient").Colour("curriculum").Facet(varying...).YLabel("RSA coefficient")
}
