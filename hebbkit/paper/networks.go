package paper

import (
	"strings"

	"github.com/go-gota/gota/dataframe"

	"hebbkit.local/hebbkit"
)

// Figures 1 to 4 and 7, which show networks alone.

func (p *Paper) figure1(s sheet) hebbkit.Figure {
	rewards := hebbkit.Plot(hebbkit.Conditions()).Heatmap("x", "y", "reward").Facet("task")
	order := p.sweep(hebbkit.Vanilla, hebbkit.Blocked, hebbkit.Interleaved, hebbkit.Trials(30)).Trials()
	return hebbkit.Above(
		hebbkit.Beside(
			s.panel("A", "stimuli", hebbkit.PlotStimuli().Size(120, 120).Title("Stimuli")),
			s.keep("A", "rewards", rewards.Size(120, 120).Title("Rewards")),
			hebbkit.Lettered("B", hebbkit.PlotNetwork()),
		),
		hebbkit.Beside(
			s.panel("C", "curricula", hebbkit.Plot(order).Points("trial", "task").Colour("task").
				Facet("curriculum").Columns(1).Size(190, 46).Title("Curricula")),
			s.panel("D", "accuracy", p.vanilla.PlotLearningCurves().Each("run").Size(225, 120).Title("Learning")),
		),
		hebbkit.Beside(
			s.panel("E", "choices", p.vanilla.PlotChoices().Columns(2).Size(85, 85).Title("Choices")),
			s.panel("F", "mds", p.vanilla.PlotMDS().Size(225, 200).Title("Hidden-layer geometry")),
		),
		hebbkit.Beside(
			s.panel("G", "selectivity",
				p.vanilla.PlotSelectivity().Each("run").Size(215, 120).Title("Task-selective units")),
			s.panel("H", "cue-correlation",
				p.vanilla.PlotCueCorrelation().Each("run").Size(200, 120).Title("Cue weights")),
		),
	)
}

func (p *Paper) figure2(s sheet) hebbkit.Figure {
	const width, height = 185, 140
	behaviour := p.sluggish.Behaviour()
	byAlpha := func(df dataframe.DataFrame, measure string) hebbkit.Chart {
		return hebbkit.Plot(df).Lines("alpha", measure).Each("run").XLabel("sluggishness α").Size(width, height)
	}
	ideal := hebbkit.Stack(hebbkit.Conditions(), "model", "accept", "factorised", "linear")
	matrices := func(df dataframe.DataFrame, facets ...string) hebbkit.Chart {
		return hebbkit.Plot(df).Heatmap("x", "y", "accept").Facet(facets...).ValueRange(0, 1).ValueLabel("p(accept)")
	}
	sigmoids := hebbkit.Plot(p.sluggish.Sigmoids()).Lines("level", "accept").Colour("alpha").Dash("dimension").
		XLabel("feature level").YLabel("p(accept)").YRange(0, 1).Size(165, height)
	strategies := hebbkit.Stack(behaviour, "strategy", "coefficient", "factorised", "linear")
	shown := hebbkit.Sort(hebbkit.Where(p.sluggish.Choices(), "alpha", 0, 0.6, 0.75, 0.85, 0.95), "task")
	agnostic := hebbkit.Where(p.sluggish.Selectivity(), "units", "agnostic")
	return hebbkit.Above(
		hebbkit.Beside(
			s.panel("A", "models", matrices(ideal, "model", "task").Columns(2).Size(66, 66).Title("Two solutions")),
			s.panel("B", "accuracy", byAlpha(behaviour, "accuracy").Title("Test accuracy")),
			s.panel("C", "sigmoids", sigmoids.Title("Sensitivity to each feature")),
		),
		hebbkit.Beside(
			s.panel("D", "congruency", byAlpha(behaviour, "congruency").
				YLabel("congruent − incongruent accuracy").Size(170, 190).Title("Congruency effect")),
			s.panel("E", "choices", matrices(shown, "task", "alpha").Columns(5).Size(76, 76).Title("Choices")),
		),
		hebbkit.Beside(
			s.panel("F", "strategies", byAlpha(strategies, "coefficient").
				Dash("strategy").Size(250, height).Title("Fit of the two solutions")),
			s.panel("G", "selectivity", byAlpha(selectiveByRule(agnostic), "selective").Facet("rule").
				YLabel("selective units (%)").Size(170, height).Title("Task-selective units")),
		),
	)
}

// The two ways of counting selective units.
const writtenRule, releasedRule = "written definition", "released code"

// selectiveByRule turns each run's agnostic percentages into selective ones.
func selectiveByRule(agnostic dataframe.DataFrame) dataframe.DataFrame {
	if agnostic.Err != nil {
		return agnostic
	}
	table := hebbkit.NewTable("rule", "alpha", "run", "selective")
	alphas, runs := hebbkit.Numbers(agnostic, "alpha"), hebbkit.Numbers(agnostic, "run")
	for _, rule := range [][2]string{{writtenRule, "percent"}, {releasedRule, "percent_released"}} {
		for row, percent := range hebbkit.Numbers(agnostic, rule[1]) {
			table.Add(rule[0], alphas[row], runs[row], 100-percent)
		}
	}
	return table.Frame()
}

func (p *Paper) figure3(s sheet) hebbkit.Figure {
	return hebbkit.Above(
		hebbkit.Beside(
			hebbkit.Lettered("A", hebbkit.PlotGating(1)),
			hebbkit.Lettered("B", hebbkit.PlotGating(2)),
			s.panel("C", "accuracy", p.manual.PlotLearningCurves().Each("run").Size(220, 125).Title("Learning")),
		),
		hebbkit.Beside(
			s.panel("D", "selectivity",
				p.manual.PlotSelectivity().Each("run").Size(170, 125).Title("Task-selective units")),
			s.panel("E", "choices", p.manual.PlotChoices().Title("Choices")),
			s.panel("F", "mds", p.manual.PlotMDS().Size(200, 150).Title("Hidden-layer geometry")),
		),
	)
}

func (p *Paper) figure4(s sheet) hebbkit.Figure {
	const width, height = 190, 130
	pca := hebbkit.InputPCA(hebbkit.CueScale(6))
	biplot := hebbkit.Plot(pca.Scores).Points("pc1", "pc2").Colour("task").
		And(biplotArrows(pca.Loadings)).Arrows("pc1", "pc2", "input").XLabel("component 1").YLabel("component 2")

	cues := hebbkit.NewTable("task", "cue 1", "cue 2")
	cues.Add(1, 0.5, -0.5)
	cues.Add(2, -0.5, 0.5)
	axis := hebbkit.NewTable("cue 1", "cue 2", "label")
	axis.Add(0.43, -0.43, "component 1")
	axis.Add(-0.43, 0.43, " ")
	schematic := hebbkit.Plot(cues.Frame()).Means("cue 1", "cue 2").Colour("task").
		And(axis.Frame()).Arrows("cue 1", "cue 2", "label").HLine(0).VLine(0).XRange(-0.7, 0.7).YRange(-0.7, 0.7)

	oja := hebbkit.Plot(hebbkit.OjaUnit(p.settings...)).
		Lines("trial", "aligned_weight").Colour("task").Each("run").HLine(0)
	return hebbkit.Above(
		hebbkit.Beside(
			s.panel("A", "biplot", biplot.Size(width, height).Title("Principal components of the inputs")),
			s.panel("B", "centred-cues", schematic.Size(width, height).Title("Centred cues differ along one axis")),
			s.panel("C", "oja-unit", oja.YLabel("cue weight").Size(width, height).Title("One unit under Oja's rule")),
		),
		hebbkit.Beside(
			s.panel("D", "accuracy", p.hebbian.PlotLearningCurves().Each("run").Size(width, height).Title("Learning")),
			s.panel("E", "selectivity",
				p.hebbian.PlotSelectivity().Each("run").Size(width, height).Title("Task-selective units")),
			s.panel("F", "cue-correlation",
				p.hebbian.PlotCueCorrelation().Each("run").Size(width, height).Title("Cue weights")),
		),
		hebbkit.Beside(
			s.panel("G", "choices", p.hebbian.PlotChoices().Size(140, 140).Title("Choices")),
			s.panel("H", "mds", p.hebbian.PlotMDS().Size(280, 175).Title("Hidden-layer geometry")),
		),
	)
}

// biplotArrows lengthens the loadings to the scale of the scores, and labels only the cues.
func biplotArrows(loadings dataframe.DataFrame) dataframe.DataFrame {
	const stretch = 4
	if loadings.Err != nil {
		return loadings
	}
	arrows := hebbkit.NewTable("input", "pc1", "pc2")
	first, second := hebbkit.Numbers(loadings, "pc1"), hebbkit.Numbers(loadings, "pc2")
	for row, input := range loadings.Col("input").Records() {
		if strings.HasPrefix(input, "pixel") {
			input = ""
		}
		arrows.Add(input, stretch*first[row], stretch*second[row])
	}
	return arrows.Frame()
}

func (p *Paper) figure7(s sheet) hebbkit.Figure {
	selectivity := p.geometry.Selectivity()
	byRule := func(measure string) dataframe.DataFrame {
		rule := func(name, column string) dataframe.DataFrame {
			picked := hebbkit.Pick(selectivity, "curriculum", "run", "units", column)
			return hebbkit.Label(picked.Rename(measure, column), "rule", name)
		}
		return hebbkit.Concat(rule(writtenRule, measure), rule(releasedRule, measure+"_released"))
	}
	kinds := hebbkit.Plot(byRule("percent")).Bars("units", "percent").Colour("curriculum").Facet("rule")
	readout := hebbkit.Plot(withRunCounts(hebbkit.Sort(hebbkit.Where(byRule("readout"), "curriculum", "interleaved"),
		"units"))).
		Bars("units", "readout").Colour("units").Facet("rule", "runs")
	return hebbkit.Above(
		hebbkit.Beside(
			s.panel("A", "rsa",
				p.geometry.PlotRSA().Size(140, 150).Title("Hidden-layer geometry (interleaved: α = 0.95)")),
			s.keep("A", "mds", p.geometry.PlotMDS().Size(195, 165)),
		),
		hebbkit.Beside(
			s.panel("B", "selectivity", kinds.YLabel("units (%)").Size(160, 140).Title("Kinds of unit")),
			s.panel("C", "readout",
				readout.YLabel("mean |readout weight|").Size(150, 140).Title("Readout after interleaved training")),
		),
	)
}

// withRunCounts says, for each rule, how many runs have a unit of each kind: most have no selective one.
func withRunCounts(df dataframe.DataFrame) dataframe.DataFrame {
	if df.Err != nil {
		return df
	}
	var labelled []dataframe.DataFrame
	for _, rule := range []string{writtenRule, releasedRule} {
		own := hebbkit.Where(df, "rule", rule)
		counts := hebbkit.Summarise(own, "readout", "units").Col("n").Records()
		labelled = append(labelled, hebbkit.Label(own, "runs", "n = "+strings.Join(counts, ", ")+" runs"))
	}
	return hebbkit.Concat(labelled...)
}
