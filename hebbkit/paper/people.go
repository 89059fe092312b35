package paper

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/go-gota/gota/dataframe"

	"hebbkit.local/hebbkit"
)

// Figures 5 and 6, which put people beside networks.

// learners are those of the study: without the human data, the networks alone.
func (p *Paper) learners() []string {
	if p.Unavailable() != nil {
		return []string{"vanilla", "hebbian"}
	}
	return []string{"people", "vanilla", "hebbian"}
}

// contrast draws a measure's blocked and interleaved groups, with their t-test above.
func contrast(df dataframe.DataFrame, measure string, learners ...string) hebbkit.Chart {
	var labelled []dataframe.DataFrame
	for _, learner := range learners {
		own := hebbkit.Where(df, "learner", learner)
		test := hebbkit.Student(own, measure, "group")
		if test.Err != nil {
			return hebbkit.Plot(test)
		}
		label := "t undefined"
		if t := hebbkit.Mean(test, "t"); !math.IsNaN(t) {
			label = strings.Replace(fmt.Sprintf("t(%.0f) = %.2f", hebbkit.Mean(test, "df"), t), "-", "−", 1)
		}
		labelled = append(labelled, hebbkit.Label(own, "test", label))
	}
	return hebbkit.Plot(hebbkit.Concat(labelled...)).Bars("group", measure).Colour("group").Facet("learner", "test")
}

func (p *Paper) figure5(s sheet) hebbkit.Figure {
	const width, height = 98, 115
	bars := func(df dataframe.DataFrame, measure string) hebbkit.Chart {
		return contrast(df, measure, p.learners()...).Size(width, height)
	}
	figure := hebbkit.Above(
		hebbkit.Beside(
			s.panel("A", "accuracy", bars(p.accuracy(), "accuracy").YRange(0.5, 1).Title("Test accuracy")),
			s.panel("B", "congruency",
				bars(p.behaviour(), "congruency").YLabel("congruent − incongruent").Title("Congruency effect")),
		),
		hebbkit.Beside(
			s.panel("C", "sigmoids",
				p.study.PlotSigmoids().Notice("").Size(width, height).Title("Sensitivity to each feature")),
			s.keep("C", "slopes", bars(p.behaviour(), "irrelevant_slope_released").
				YLabel("slope").Title("Slope along the irrelevant feature")),
		),
		hebbkit.Beside(
			s.panel("D", "factorised",
				bars(p.behaviour(), "factorised").YLabel("coefficient").Title("Fit of the factorised solution")),
			s.keep("D", "linear",
				bars(p.behaviour(), "linear").YLabel("coefficient").Title("Fit of the linear solution")),
		),
	)
	if p.Unavailable() != nil {
		return hebbkit.Beside(hebbkit.Plot(p.people.Behaviour()).Bars("group", "accuracy"), figure)
	}
	return figure
}

func (p *Paper) figure6(s sheet) hebbkit.Figure {
	var rows []hebbkit.Figure
	for i, learner := range []string{"people", "vanilla", "hebbian"} {
		letter := string(rune('A' + i))
		if learner == "people" && p.Unavailable() != nil {
			rows = append(rows, hebbkit.Lettered(letter, hebbkit.Plot(p.people.Behaviour()).Bars("group", "accuracy")))
			continue
		}
		parameter := func(name, label string) hebbkit.Chart {
			all := hebbkit.Numbers(p.psychophysics(), name) // the rows share their scales
			c := contrast(p.psychophysics(), name, learner).YRange(min(0, slices.Min(all)), slices.Max(all))
			return s.keep(letter, name, c.YLabel(label).Size(130, 115))
		}
		rows = append(rows, hebbkit.Lettered(letter, hebbkit.Beside(
			parameter("bias", "angular bias (°)"), parameter("lapse", "lapse rate"),
			parameter("slope", "slope"), parameter("offset", "offset"),
		)))
	}
	return hebbkit.Above(rows...)
}
