package frame_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/go-gota/gota/dataframe"
	"gonum.org/v1/gonum/stat/distuv"

	"hebbkit.local/hebbkit"
	"hebbkit.local/hebbkit/internal/want"
)

func unbalanced() dataframe.DataFrame {
	return hebbkit.ReadCSV("../stats/testdata/oracle/unbalanced.csv")
}

func TestALikelihoodRatioNeedsNestedModels(t *testing.T) {
	const small, large = "y ~ x + (1 | participant)", "y ~ x + cue + (1 + x | participant)"
	df := unbalanced()
	likelihood := func(formula string) float64 {
		return hebbkit.Numbers(hebbkit.Regress(df, formula), "log_likelihood")[0]
	}
	chi2, nan := 2*(likelihood(large)-likelihood(small)), math.NaN()
	test := hebbkit.LikelihoodRatio(df, small, large)
	want.Numbers(t, test, "parameters", 0, 4, 7)
	want.Numbers(t, test, "chi2", 1e-6, nan, chi2)
	want.Numbers(t, test, "p", 1e-12, nan, distuv.ChiSquared{K: 3}.Survival(chi2))
	want.Numbers(t, hebbkit.LikelihoodRatio(df, "y ~ x", small), "df", 0, nan, 1)
	want.Text(t, hebbkit.LikelihoodRatio(df, "choice ~ x", "choice ~ x + (1 | item)"), "model", "logistic", "logistic")

	holed := hebbkit.Recode(hebbkit.Recode(df, "group", "a", nil), "cue", "valid", "valid")
	rows := float64(hebbkit.Where(df, "group", "b", "c").Nrow())
	want.Numbers(t, hebbkit.LikelihoodRatio(holed, small, small+" + group"), "n", 0, rows, rows)

	for _, other := range []string{small, "y ~ cue + group + (1 | participant)", "y ~ x + cue + (1 | item)"} {
		want.Error(t, hebbkit.LikelihoodRatio(df, small, other).Err, "all the terms of the first")
	}
	want.Error(t, hebbkit.LikelihoodRatio(df, "y ~ 1", "y ~ x").Err, "add a random term")
	want.Error(t, hebbkit.LikelihoodRatio(df, "x ~ 1", small).Err, "different responses")
}

// parallel simulates people whose own lines have exactly the same slope.
func parallel() dataframe.DataFrame {
	random := rand.New(rand.NewPCG(1, 2))
	table := hebbkit.NewTable("participant", "x", "y", "keen")
	for person := range 10 {
		own, noise := random.NormFloat64(), random.NormFloat64()
		for x, bend := range []float64{1, -1, -1, 1} {
			table.Add(person, x, own+float64(x)+bend*noise/4, person%2)
		}
	}
	return table.Frame()
}

func TestASingularFitNamesTheTermToDrop(t *testing.T) {
	const note = "singular fit: leave out the random effect x | participant, which has no variance of its own"
	for _, bar := range []string{"|", "||"} {
		want.Text(t, hebbkit.Head(hebbkit.Regress(parallel(), "y ~ x + (1 + x "+bar+" participant)"), 1), "note", note)
	}
	want.Text(t, hebbkit.Head(hebbkit.Regress(parallel(), "y ~ x + (1 | participant)"), 1), "note", "")
	ignored := hebbkit.Head(hebbkit.Regress(unbalanced(), "y ~ x + (1 | item)"), 1)
	want.Text(t, ignored, "note", "no random term is for the 24 participants, so the tests may overstate the evidence")
}

func TestAMixedModelThatCannotBeFittedIsAnError(t *testing.T) {
	df := parallel()
	for formula, mention := range map[string]string{
		"y ~ x + (1 + factor(x) | participant)":         "cannot be told from the residuals",
		"y ~ x + (1 + keen | participant)":              "never varies within",
		"y ~ x + (1 | participant) + (1 | participant)": "repeats the others",
		"y ~ x + (1 | I(0 * x))":                        "only one level",
		"y ~ x + (0 | participant)":                     "no effects",
		"I(participant + x) ~ x + (1 | participant)":    "did not converge",
		"I(2 * x) ~ x + (1 | participant)":              "explain every row exactly",
		"y ~ x + (1 + x + (1 | keen) | participant)":    "only be added",
	} {
		t.Run(formula, func(t *testing.T) { want.Error(t, hebbkit.Regress(df, formula).Err, mention) })
	}
	want.Error(t, hebbkit.Logistic(df, "keen ~ x + (1 | participant)").Err, "did not converge")
	want.Error(t, hebbkit.Logistic(df, "keen ~ factor(participant) + (1 | x)").Err, "separation")
	want.Error(t, hebbkit.ANOVA(df, "y ~ x + (1 | participant)").Err, "no random terms")
	want.Error(t, hebbkit.OwnCoefficients(df, "y ~ x", "participant").Err, "no random term")
	want.Error(t, hebbkit.MarginalMeans(df, "y ~ x", "x").Err, "factor(x)")
}

func TestAMeanOfAnEmptyCellIsUndefined(t *testing.T) {
	df := hebbkit.Unit(hebbkit.ReadCSV(want.File(t, "a.csv", "a,b,y\np,u,1\np,u,3\np,v,4\np,v,6\nq,v,7\nq,v,9\n")))
	means := hebbkit.Where(hebbkit.MarginalMeans(df, "y ~ a * b", "a:b"), "kind", "mean")
	want.Text(t, means, "term", "p:u", "q:u", "p:v", "q:v")
	want.Numbers(t, means, "estimate", 1e-12, 2, math.NaN(), 5, 8)
}

func TestOwnCoefficientsAverageToTheFixedOne(t *testing.T) {
	const formula = "y ~ x + (1 | participant)"
	own := hebbkit.OwnCoefficients(parallel(), formula, "participant")
	want.Numbers(t, hebbkit.Head(hebbkit.Regress(parallel(), formula), 1),
		"estimate", 1e-9, hebbkit.Mean(own, "estimate"))
}

func TestOwnCoefficientsIncludeThoseOfTheGroup(t *testing.T) {
	const formula = "y ~ x * group + (1 + x | participant)"
	own := hebbkit.Merge(hebbkit.OwnCoefficients(unbalanced(), formula, "participant"),
		hebbkit.Count(unbalanced(), "participant", "group"))
	fixed := hebbkit.Where(hebbkit.Regress(unbalanced(), formula), "term", "x", "x:group[c]")
	slopes := hebbkit.Where(hebbkit.Where(own, "group", "c"), "term", "x")
	shared := hebbkit.Mean(slopes, "estimate") - hebbkit.Mean(slopes, "deviation")
	want.Numbers(t, hebbkit.Aggregate(fixed, "sum(estimate)"), "sum_estimate", 1e-9, shared)
}

func TestARandomTermFollowsTheUnitOfAnalysis(t *testing.T) {
	const formula = "y ~ group + (1 | participant)"
	df := unbalanced()
	again := hebbkit.Derive(df, "participant", func(r hebbkit.Row) float64 {
		return r.Number("participant") - map[string]float64{"b": 5, "c": 13}[r.Text("group")]
	})
	want.Error(t, hebbkit.Regress(again, formula).Err, `Unit(df, "group", "participant")`)
	errors := hebbkit.Numbers(hebbkit.Regress(df, formula), "se")
	want.Numbers(t, hebbkit.Regress(hebbkit.Unit(again, "group", "participant"), formula), "se", 1e-6, errors...)
	unknown := hebbkit.Rename(hebbkit.Sort(df.Drop("class"), "participant"), "participant", "ppn")
	want.Error(t, hebbkit.Regress(unknown, "y ~ group + (1 | item)").Err, `Unit(df, "ppn")`)
	want.Numbers(t, hebbkit.Regress(unknown, "y ~ group + (1 | ppn)"), "se", 1e-6, errors...)
}
