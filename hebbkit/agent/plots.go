package agent

import (
	"slices"

	"github.com/go-gota/gota/dataframe"

	"hebbkit.local/hebbkit/chart"
	"hebbkit.local/hebbkit/frame"
	"hebbkit.local/hebbkit/study"
)

// panels draws a chart for each agent and parameter, since each has a scale of its own.
func panels(estimates dataframe.DataFrame, draw func(c chart.Chart, agent, parameter string) chart.Chart) chart.Figure {
	const perRow = 4
	keys, err := frame.Columns(estimates, agentColumn, "parameter")
	switch {
	case err != nil:
		return study.Plot(estimates)
	case estimates.Nrow() == 0:
		return study.Plot(dataframe.DataFrame{}).Notice("No agent has a parameter.")
	}
	var charts, rows []chart.Figure
	for _, own := range frame.Split(frame.Rows(estimates.Nrow()), keys...) {
		c := study.Plot(frame.Subset(estimates, own)).Size(120, 110)
		charts = append(charts, draw(c, keys[0].Text[own[0]], keys[1].Text[own[0]]))
	}
	for row := range slices.Chunk(charts, perRow) {
		rows = append(rows, chart.Beside(row...))
	}
	return chart.Above(rows...)
}

// PlotEstimates draws how the people's estimates of each parameter are spread.
func (f *Fits) PlotEstimates() chart.Figure {
	return panels(f.Estimates(), func(c chart.Chart, agent, parameter string) chart.Chart {
		return c.Histogram("estimate").XLabel(parameter).YLabel("people").Title(agent)
	})
}

// PlotEstimates draws each simulated person's estimate against the truth. Perfect ones would lie on the line.
func (r *Recovery) PlotEstimates() chart.Figure {
	return panels(r.Estimates(), func(c chart.Chart, agent, parameter string) chart.Chart {
		return c.Points("truth", "estimate").Lines("truth", "truth").
			XLabel("simulated " + parameter).YLabel("fitted " + parameter).Title(agent)
	})
}

// PlotConfusion draws which agent suits the people simulated from each. A perfect contest would fill the diagonal.
func (r *Recovery) PlotConfusion() chart.Chart {
	return study.Plot(r.Confusion()).Heatmap("fitted", "simulated", "share").
		ValueRange(0, 1).XLabel("best fit").YLabel("simulated from").ValueLabel("share of people")
}

// Overview returns the plots and tables that stand for a recovery.
func Overview(r *Recovery) []any {
	if r.Err() != nil {
		return []any{r.Summary()}
	}
	items := []any{r.PlotEstimates(), r.Summary()}
	if len(r.agents) > 1 {
		items = append(items, r.PlotConfusion(), r.Confusion())
	}
	return items
}
