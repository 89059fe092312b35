package report

import (
	"math"
	"slices"
	"strings"

	"github.com/go-gota/gota/dataframe"

	"hebbkit.local/hebbkit"
	"hebbkit.local/hebbkit/study"
)

// Past these sizes a plot cannot be read, or needs a frame too large for its worth.
const maxGroups, maxConditionRows, maxUntestedRows = 12, 500_000, 200

type experiment struct {
	people    *hebbkit.People
	behaviour dataframe.DataFrame
	groups    int
}

func newExperiment(people *hebbkit.People, behaviour dataframe.DataFrame) experiment {
	return experiment{people, behaviour, hebbkit.Summarise(behaviour, "accuracy", "group").Nrow()}
}

func measures() []string {
	return []string{"accuracy", "congruency", "relevant_slope", "irrelevant_slope", "factorised", "linear"}
}

func (e experiment) sections() []section {
	sections := []section{
		{
			"Groups",
			"Means per participant. Accuracy leaves out stimuli on the boundary. It counts a missed trial as wrong, " +
				"whereas accuracy_answered and the choices are over answered trials only. " +
				"Someone who answered nothing has no measures.", e.overview(),
		},
		{
			"Missing conditions",
			"A condition is one stimulus in one task. Those in which someone answered no test trial " +
				"are left out of their measures, and never filled in.", e.untested(),
		},
	}
	if e.groups > maxGroups {
		sections = append(sections, section{Heading: "Plots and tests", Items: []item{
			note("There are %d groups, and this page compares up to %d. Is the right column read as group?",
				e.groups, maxGroups),
		}})
	} else {
		sections = append(sections,
			section{
				"Learning",
				"Accuracy in bins of 25 trials. Here and below, bands and error bars are 95% confidence intervals " +
					"over participants.", []item{picture("The learning curve", e.people.PlotLearningCurves())},
			},
			section{
				"Choices at test",
				"How often each stimulus was accepted, with everyone's rewards turned to one frame of reference. " +
					"A learner who keeps the tasks apart has a steep curve for the relevant feature and a flat " +
					"one for the irrelevant.", e.choices(),
			},
			section{
				"Measures at test",
				"A dot is a participant. Congruency is accuracy where the tasks want the same answer, minus accuracy " +
					"where they conflict. The slopes are those of the curves above. " +
					"Factorised and linear say how far the choices " +
					"follow a boundary per task, or one boundary for both.", e.measures(),
			},
			section{
				"Group tests",
				"Student's two-sided t-tests, paired where people are in both groups, " +
					"with the 95% interval of the difference and Cohen's d. " +
					"The p-values are not corrected for the number of tests.", e.tests(),
			},
			section{
				"Speed and switch costs at test",
				"Reaction times are each participant's median on correct trials. A switch cost is " +
					"how much slower, or less accurate, a trial is when the task has just changed.", e.speed(),
			},
		)
	}
	return append(sections, section{"Participants", "hebbkit analyze prints these as CSV, in full.",
		[]item{table(hebbkit.Pick(e.behaviour, append([]string{"group", "participant"}, measures()...)...))}})
}

func (e experiment) overview() []item {
	missed := e.people.MissedTrials()
	means := hebbkit.Average(missed, "group", "phase")
	sizes := hebbkit.Summarise(missed, "trials", "group", "phase").Col("n")
	sizes.Name = "participants"
	return []item{
		table(hebbkit.Pick(means.Mutate(sizes), "group", "phase", "participants",
			"trials", "percent_missed", "accuracy", "accuracy_answered")),
	}
}

func (e experiment) untested() []item {
	incomplete := hebbkit.Where(e.behaviour, "missing_conditions", func(n float64) bool { return n > 0 })
	if incomplete.Nrow() == 0 {
		return []item{note("Everyone answered in every condition.")}
	}
	count := note("Participants with missing conditions: %d of %d.", incomplete.Nrow(), e.behaviour.Nrow())
	if missing := incomplete.Col("missing_conditions").Sum(); missing <= maxUntestedRows {
		// If the counts differ, some conditions were shown and never answered.
		if untested := e.people.Untested(); float64(untested.Nrow()) == missing {
			return []item{count, table(untested)}
		}
	}
	return []item{count, table(hebbkit.Pick(incomplete, "group", "participant", "missing_conditions"))}
}

func (e experiment) choices() []item {
	conditions := study.ConditionCount(e.people)
	switch {
	case !slices.ContainsFunc(hebbkit.Numbers(e.behaviour, "missing_conditions"),
		func(n float64) bool { return n < float64(conditions) }):
		return []item{note("No test trial was answered.")}
	case conditions*e.behaviour.Nrow() > maxConditionRows:
		return []item{note("Choices are drawn for up to %d participants.", maxConditionRows/conditions)}
	}
	return []item{
		picture("The choice matrix", e.people.PlotChoices().Columns(4)),
		picture("The choice curve", e.people.PlotSigmoids()),
	}
}

func (e experiment) measures() (items []item) {
	for _, measure := range measures() {
		name := strings.ReplaceAll(measure, "_", " ")
		why := "There are too few test trials for " + name + "."
		if slices.Contains(e.behaviour.Names(), "note") {
			for reason := range strings.SplitSeq(e.behaviour.Col("note").Elem(0).String(), "; ") {
				if needs, found := strings.CutPrefix(reason, measure+" "); found {
					why = "This design has no " + name + ", which " + needs + "."
				}
			}
		}
		items = append(items, bars(e.behaviour, "group", measure, name, why))
	}
	return items
}

func (e experiment) tests() []item {
	if e.groups < 2 {
		return []item{note("There is only one group, so there is nothing to compare.")}
	}
	return []item{table(e.people.Tests())}
}

func (e experiment) speed() []item {
	times := hebbkit.Where(e.people.ReactionTimes(), "phase", "test")
	costs := hebbkit.Where(e.people.SwitchCosts(), "phase", "test")
	const needsBoth = " needs test trials both with and without a change of task."
	items := []item{bars(times, "stimulus", "rt", "reaction time (s)", "There are no reaction times at test.")}
	if hasValues(times, "rt") {
		items = append(items, bars(costs, "group", "rt_cost", "switch cost (s)", "The switch cost in time"+needsBoth))
	}
	return append(items,
		bars(costs, "group", "accuracy_cost", "switch cost (accuracy)", "The switch cost in accuracy"+needsBoth))
}

func bars(df dataframe.DataFrame, x, y, label, ifEmpty string) item {
	if !hasValues(df, y) {
		return item{Note: ifEmpty}
	}
	return picture("The plot of "+label, hebbkit.Plot(df).Bars(x, y).Colour("group").YLabel(label))
}

func hasValues(df dataframe.DataFrame, column string) bool {
	return !math.IsNaN(hebbkit.Mean(df, column))
}
