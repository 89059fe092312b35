package stats_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/go-gota/gota/dataframe"

	"hebbkit.local/hebbkit"
	"hebbkit.local/hebbkit/internal/datatest"
	"hebbkit.local/hebbkit/internal/want"
	"hebbkit.local/hebbkit/study"
)

// testdata/oracle/make.R made the data and the answers.
func TestStatisticsAgreeWithR(t *testing.T) {
	d, answers := hebbkit.ReadCSV("testdata/oracle/simulated.csv"), hebbkit.ReadCSV("testdata/oracle/answers.csv")
	rows := hebbkit.Unit(d)
	statistic := func(df dataframe.DataFrame, name string) dataframe.DataFrame {
		return hebbkit.Rename(df, name, "statistic")
	}
	mixed := hebbkit.ANOVA(d, "rt ~ group * level * cue")
	aged := hebbkit.Derive(d, "age", func(r hebbkit.Row) int {
		number, _ := strconv.Atoi(r.Text("participant")[1:])
		return 20 + number*number%17
	})
	plain := hebbkit.MarginalMeans(rows, "rt ~ group * cue + hand + x * group", "group", "cue")
	cells := hebbkit.MarginalMeans(rows, "choice ~ group * cue + x", "group:cue")
	nine := hebbkit.Head(hebbkit.Sort(hebbkit.Average(hebbkit.Filter(d, func(r hebbkit.Row) bool {
		return !r.Missing("rt") && !r.Missing("x")
	}), "participant"), "participant"), 9)
	ours := map[string]dataframe.DataFrame{
		"ancova":          hebbkit.ANOVA(aged, "rt ~ (group + covariate(age)) * cue"),
		"plain means":     hebbkit.Where(plain, "kind", "mean"),
		"plain contrasts": hebbkit.Where(plain, "kind", "contrast"),
		"cells means":     hebbkit.Where(cells, "kind", "mean"),
		"cells contrasts": hebbkit.Where(cells, "kind", "contrast"),
		"few":             hebbkit.Where(hebbkit.Correlate(nine, "rt", "x"), "method", "spearman"),
		"logistic":        hebbkit.Logistic(d, "choice ~ x * group + cue"),
		"logistic rows":   hebbkit.Logistic(rows, "choice ~ x * group + cue"),
		"between":         hebbkit.ANOVA(d, "rt ~ group * hand"),
		"mixed":           mixed,
		"level":           hebbkit.Where(mixed, "term", "level"),
		"mann-whitney": statistic(
			hebbkit.MannWhitney(hebbkit.Sort(hebbkit.Where(d, "group", "a", "c"), "group"), "rt", "group"), "U",
		),
		"mann-whitney ties": statistic(hebbkit.MannWhitney(hebbkit.Sort(rows, "choice"), "level", "choice"), "U"),
		"wilcoxon":          statistic(hebbkit.WilcoxonBy(hebbkit.Sort(d, "cue"), "rt", "cue"), "V"),
		"wilcoxon ties": statistic(
			hebbkit.Wilcoxon(hebbkit.Recode(rows, "level", 1, -1, 2, 0, 3, 1), "level", "choice"), "V",
		),
		"correlate":   hebbkit.Where(hebbkit.Correlate(d, "rt", "x"), "method", "pearson", "spearman"),
		"pearson":     hebbkit.Head(hebbkit.Correlate(d, "rt", "x"), 1),
		"corrections": hebbkit.FalseDiscovery(hebbkit.Holm(hebbkit.Regress(rows, "rt ~ level * group"))),
		"quantiles":   hebbkit.Sort(hebbkit.Aggregate(d, "q10(rt)", "participant"), "participant"),
	}
	checked := hebbkit.Apply(answers, func(theirs dataframe.DataFrame) dataframe.DataFrame {
		test, column := theirs.Col("test").Elem(0).String(), theirs.Col("column").Elem(0).String()
		got := ours[test]
		if formula, found := strings.CutPrefix(test, "regress "); found {
			got = hebbkit.Regress(d, formula)
		} else if formula, found := strings.CutPrefix(test, "rows "); found {
			got = hebbkit.Regress(rows, formula)
		}
		t.Run(test, func(t *testing.T) { want.Numbers(t, got, column, 1e-7, hebbkit.Numbers(theirs, "value")...) })
		return theirs
	}, "test", "column")
	if checked.Nrow() < 300 {
		t.Errorf("checked %v", checked)
	}
	want.Text(t, mixed, "kind", "between", "within", "within", "mixed", "mixed", "within", "mixed")
	want.Text(t, hebbkit.Head(mixed, 1), "note", "1 of 27 learners lack a cell, and are left out")
	want.Text(t, hebbkit.Regress(d, "rt ~ level * hand"), "term",
		"(Intercept)", "level", "hand[right]", "level:hand[right]")
	want.Numbers(t, hebbkit.Where(hebbkit.Regress(d, "rt ~ x", "group"), "term", "x"),
		"learners", 0, hebbkit.Numbers(hebbkit.Summarise(d, "rt", "group"), "n")...)
}

// The values are those of statsmodels and pingouin. The rank test's are from R 4.6, and the clustered errors from
// clubSandwich, whose CR2 weighs the rows of a logistic model in a slightly different way.
func TestStatisticsOfExperiment1a(t *testing.T) {
	datatest.Use(t)
	trials := hebbkit.Where(hebbkit.Humans().Trials(), "phase", "test")
	if study.Unavailable(trials.Err) {
		t.Skip(trials.Err)
	}
	oneWay := hebbkit.ANOVA(trials, "correct ~ group")
	want.Numbers(t, oneWay, "F", 5e-5, 5.0605)
	want.Numbers(t, oneWay, "p", 5e-7, 0.002202)
	two := hebbkit.Where(trials, "group", "blocked200", "interleaved")
	congruency := hebbkit.Derive(two, "congruent", func(r hebbkit.Row) float64 { return r.Number("x") * r.Number("y") })
	congruency = hebbkit.Recode(congruency, "congruent", 0, nil, func(v float64) bool { return v > 0 },
		"yes", func(v float64) bool { return v < 0 }, "no")
	want.Numbers(t, hebbkit.ANOVA(congruency, "correct ~ group * congruent"), "F", 5e-5, 6.3868, 33.0162, 7.2021)
	ranks := hebbkit.MannWhitney(two, "correct", "group")
	want.Numbers(t, ranks, "U", 0, 1449.5)
	want.Numbers(t, ranks, "p", 5e-9, 0.016207459)
	fit := hebbkit.Derive(hebbkit.Where(trials, "group", "interleaved"), "other", func(r hebbkit.Row) float64 {
		return r.Number("x") + r.Number("y") - r.Number("reward")
	})
	want.Numbers(t, hebbkit.Logistic(fit, "choice ~ reward + other"), "estimate", 5e-5, -0.2869, 1.4435, 0.3829)
	want.Numbers(t, hebbkit.Logistic(fit, "choice ~ reward + other"), "se", 1e-4, 0.09765, 0.10324, 0.05439)
	want.Numbers(t, hebbkit.Logistic(hebbkit.Unit(fit), "choice ~ reward + other"), "se", 5e-5, 0.0290, 0.0279, 0.0212)
}

// experiment has simulated learners, whose slopes on x differ around 0.5, and whose groups differ by 1.
func experiment(learners int, random *rand.Rand) dataframe.DataFrame {
	table := hebbkit.NewTable("participant", "group", "cue", "x", "y", "choice", "trait", "score")
	for p := range learners {
		own, slope, trait := random.NormFloat64(), 0.5+0.3*random.NormFloat64(), random.NormFloat64()
		score := 0.6*trait + 0.8*random.NormFloat64()
		group := float64(p % 2)
		cued := 0.5 + random.NormFloat64()
		for trial := range 12 {
			x, cue := random.NormFloat64(), float64(trial%2)
			odds := 0.7 * x
			table.Add(p, group, cue, x, own+group+slope*x+random.NormFloat64(),
				random.Float64() < 1/(1+math.Exp(-odds)), trait+cued*cue-cued/2, score)
		}
	}
	return table.Frame()
}

func TestIntervalsCoverTheTruth(t *testing.T) {
	const experiments = 1000
	term := func(df dataframe.DataFrame, name string) dataframe.DataFrame { return hebbkit.Where(df, "term", name) }
	method := func(df dataframe.DataFrame, name string) dataframe.DataFrame {
		return hebbkit.Where(hebbkit.Correlate(df, "trait", "score"), "method", name)
	}
	type frame = dataframe.DataFrame
	for name, c := range map[string]struct {
		truth    float64
		interval func(frame) frame
	}{
		"slope":        {0.5, func(df frame) frame { return term(hebbkit.Regress(df, "y ~ x + group"), "x") }},
		"group":        {1, func(df frame) frame { return term(hebbkit.Regress(df, "y ~ x + group"), "group") }},
		"logistic":     {0.7, func(df frame) frame { return term(hebbkit.Logistic(df, "choice ~ x"), "x") }},
		"pearson":      {0.6, func(df frame) frame { return method(df, "pearson") }},
		"spearman":     {6 / math.Pi * math.Asin(0.3), func(df frame) frame { return method(df, "spearman") }},
		"mann-whitney": {-1, func(df frame) frame { return hebbkit.MannWhitney(df, "y", "group") }},
		"wilcoxon":     {-0.5, func(df frame) frame { return hebbkit.WilcoxonBy(df, "trait", "cue") }},
		"between":      {0.25 / (0.25 + 1 + 1.34/12), func(df frame) frame { return hebbkit.ANOVA(df, "y ~ group") }},
		"within":       {0.25 / 1.25, func(df frame) frame { return hebbkit.ANOVA(df, "trait ~ cue") }},
		"bootstrap": {0, func(df frame) frame {
			return hebbkit.Bootstrap(hebbkit.Pick(hebbkit.Head(hebbkit.Average(df, "participant"), 12), "score"),
				func(df frame) float64 { return hebbkit.Mean(df, "score") })
		}},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			random, covered := rand.New(rand.NewPCG(1, 2)), 0.0
			for range experiments {
				interval := c.interval(experiment(40, random))
				if hebbkit.Numbers(interval, "ci_low")[0] <= c.truth &&
					c.truth <= hebbkit.Numbers(interval, "ci_high")[0] {
					covered++
				}
			}
			t.Logf("covered %.1f%%", 100*covered/experiments)
			if math.Abs(covered/experiments-0.95) > 3*math.Sqrt(0.95*0.05/experiments) {
				t.Errorf("covered %v of %d", covered, experiments)
			}
		})
	}
}

func TestBootstrapResamplesWholeLearners(t *testing.T) {
	df := experiment(40, rand.New(rand.NewPCG(3, 4)))
	difference := hebbkit.Bootstrap(df, func(df dataframe.DataFrame) float64 {
		people := hebbkit.Average(df, "participant")
		if !slices.Equal(hebbkit.Numbers(hebbkit.Count(people, "group"), "n"), []float64{20, 20}) {
			t.Fatal("a resample has other groups than the experiment")
		}
		return hebbkit.Mean(hebbkit.Where(people, "group", 0), "y") -
			hebbkit.Mean(hebbkit.Where(people, "group", 1), "y")
	})
	student := hebbkit.Student(df, "y", "group")
	want.Numbers(t, difference, "estimate", 1e-12, hebbkit.Numbers(student, "difference")...)
	// three times the error of 2,000 resamples
	want.Numbers(t, difference, "ci_low", 0.06, hebbkit.Numbers(student, "ci_low")...)
}
