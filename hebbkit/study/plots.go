package study

import (
	"errors"
	"fmt"

	"github.com/go-gota/gota/dataframe"

	"hebbkit.local/hebbkit/chart"
	"hebbkit.local/hebbkit/frame"
	"hebbkit.local/hebbkit/internal/work"
)

// plot starts a chart of one of the study's frames, and returns the label
// columns that tell its groups apart.
func (s *Study) plot(df dataframe.DataFrame) (chart.Chart, []string) {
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

// PlotMeasure draws a column of [Study.Behaviour] or [Study.Psychophysics]: a
// bar per group and a dot per learner, or a line if a number was swept.
func (s *Study) PlotMeasure(measure string) chart.Chart {
	df := s.measurements()(measure)
	if s == nil {
		return Plot(df)
	}
	c, varying := s.plot(df)
	if last := len(varying) - 1; last >= 0 {
		if _, err := frame.Numbers(df, varying[last]); err == nil && s.naming.member == "run" {
			return c.Lines(varying[last], measure).Each("run").Colour(s.naming.group).
				Facet(work.Without(varying[:last], s.naming.group)...)
		}
	}
	return c.Bars(s.naming.group, measure).Colour(s.naming.group).Facet(work.Without(varying, s.naming.group)...)
}

// PlotChoices draws each group's choice matrices: the probability of accepting
// each stimulus in each task.
func (s *Study) PlotChoices() chart.Chart {
	c, varying := s.plot(s.Choices())
	return c.Heatmap("x", "y", "accept").Facet(append(varying, "task")...).ValueRange(0, 1).ValueLabel("p(accept)")
}

// PlotSigmoids draws how choices depend on the relevant and on the irrelevant
// dimension, with a sigmoid fitted to each.
func (s *Study) PlotSigmoids() chart.Chart {
	if s == nil {
		return Plot(s.Profiles())
	}
	c, varying := s.plot(s.Profiles())
	return c.Means("level", "accept").And(s.Sigmoids()).Lines("level", "accept").
		Colour(s.naming.group).Dash("dimension").Facet(work.Without(varying, s.naming.group)...).
		YRange(0, 1).XLabel("feature level").YLabel("p(accept)")
}

func (r *Result) plotCurves(measure string) chart.Chart {
	var varying []string
	if planned, err := r.study().planned(); err == nil {
		varying = planned.varying()
	}
	return Plot(r.LearningCurves()).Lines("trial", measure).Facet(varying...)
}

// PlotLearningCurves draws the accuracy in each task over training.
func (r *Result) PlotLearningCurves() chart.Chart {
	return r.plotCurves("accuracy").Colour("task").HLine(0.5)
}

// PlotSelectivity draws the percentage of units selective for each task over training.
func (r *Result) PlotSelectivity() chart.Chart {
	planned, err := r.study().planned()
	if err != nil || planned.depth() == 1 {
		return r.plotCurves("selective").Colour("task").YLabel("selective units (%)")
	}
	columns, numbers := planned.selectiveColumns(), []any{}
	for i, name := range columns {
		numbers = append(numbers, name, i+1)
	}
	layers := frame.Recode(frame.Stack(r.LearningCurves(), "layer", "percent", columns...), "layer", numbers...)
	return Plot(layers).Lines("trial", "percent").Facet(append(planned.varying(), "layer")...).
		Colour("task").YLabel("selective units (%)")
}

// PlotCueCorrelation draws the correlation between the cue units' weights over training.
func (r *Result) PlotCueCorrelation() chart.Chart {
	var facets []string
	if planned, err := r.study().planned(); err == nil {
		facets = work.Without(planned.varying(), planned.group)
	}
	return Plot(r.LearningCurves()).Lines("trial", "cue_correlation").
		Colour("curriculum").Facet(facets...).YRange(-1, 1).HLine(0).YLabel("cue-weight correlation")
}

// PlotMDS draws the hidden layer's geometry in three dimensions.
func (r *Result) PlotMDS() chart.Chart {
	c, varying := r.study().plot(r.MDS())
	return c.Geometry("mds_task", "mds_x", "mds_y").Facet(append(varying, r.layerColumn()...)...)
}

// PlotRSA draws how well the grid, orthogonal and diagonal geometries explain the hidden layer.
func (r *Result) PlotRSA() chart.Chart {
	c, varying := r.study().plot(frame.Stack(r.RSA(), "geometry", "coefficient", "grid", "orthogonal", "diagonal"))
	return c.Bars("geometry", "coefficient").Colour("curriculum").
		Facet(append(varying, r.layerColumn()...)...).YLabel("RSA coefficient")
}

// PlotNetwork draws the network's layers.
// The details are at hebbkit.PlotNetwork.
func PlotNetwork() chart.Figure { return diagram("Network", "100 ReLU units", 0) }

// PlotGating draws how anti-correlated cue weights open half of the hidden units in task 1 or 2, and close the rest.
// The details are at hebbkit.PlotGating.
func PlotGating(task int) chart.Figure {
	if task != 1 && task != 2 {
		return chart.Failed(errors.New("PlotGating draws task 1 or task 2"))
	}
	return diagram(fmt.Sprint("Gating in task ", task), "+ opens a unit, − closes it", task)
}

func diagram(title, hidden string, on int) chart.Figure {
	return Theme.Draw(chart.Network{
		Title:  title,
		Inputs: "25\npixels",
		Hidden: hidden,
		Output: "p(accept)",
		Cues:   [2]string{"task 1", "task 2"},
		On:     on,
	})
}
