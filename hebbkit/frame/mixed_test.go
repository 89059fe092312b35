package frame_test

import (
	"math"
	"math/rand/v2"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/go-gota/gota/dataframe"
	"gonum.org/v1/gonum/stat/distuv"

	"hebbkit.local/hebbkit"
	"hebbkit.local/hebbkit/internal/datatest"
	"hebbkit.local/hebbkit/internal/want"
	"hebbkit.local/hebbkit/study"
)

func unbalanced() dataframe.DataFrame { return hebbkit.ReadCSV("testdata/oracle/unbalanced.csv") }

func TestMixedModelsAgreeWithLme4(t *testing.T) { compareWithLme4(t, "unbalanced", unbalanced()) }

// The examples are lme4's to distribute, so the test asks R for them.
func TestMixedModelsAgreeOnLme4sExamples(t *testing.T) {
	folder := t.TempDir()
	if out, err := exec.Command("Rscript", "testdata/oracle/examples.R", folder).CombinedOutput(); err != nil {
		t.Skipf("this needs R and lme4: %v %s", err, out)
	}
	for _, name := range []string{"sleepstudy", "Penicillin", "Pastes", "cbpp", "VerbAgg"} {
		compareWithLme4(t, name, hebbkit.ReadCSV(filepath.Join(folder, name+".csv")))
	}
}

// compareWithLme4 checks every answer about one data set that testdata/oracle/mixed.R stored.
func compareWithLme4(t *testing.T, name string, df dataframe.DataFrame) {
	answers := hebbkit.Where(hebbkit.ReadCSV("testdata/oracle/mixed.csv"), "data", name)
	first := func(df dataframe.DataFrame, column string) string { return df.Col(column).Elem(0).String() }
	want.NoError(t, hebbkit.Apply(answers, func(theirs dataframe.DataFrame) dataframe.DataFrame {
		formula, part := first(theirs, "formula"), first(theirs, "part")
		t.Run(formula+": "+part, func(t *testing.T) {
			ours := partOfFit(df, formula, part)
			want.NoError(t, ours.Err)
			for _, column := range slices.Compact(theirs.Col("column").Records()) {
				values := hebbkit.Numbers(hebbkit.Where(theirs, "column", column), "value")
				compareColumn(t, ours, column, values)
			}
		})
		return theirs
	}, "formula", "part").Err)
}

func partOfFit(df dataframe.DataFrame, formula, part string) dataframe.DataFrame {
	kind, of, _ := strings.Cut(part, " ")
	switch kind {
	case "own":
		return hebbkit.Sort(hebbkit.OwnCoefficients(df, formula, of), of)
	case "means":
		return hebbkit.MarginalMeans(df, formula, of)
	}
	fit := hebbkit.Regress
	if response := strings.Fields(formula)[0]; slices.Contains([]string{"choice", "ill", "yes"}, response) {
		fit = hebbkit.Logistic
	}
	switch kind {
	case "criteria":
		return hebbkit.Head(fit(df, formula), 1)
	case "fixed":
		return hebbkit.Where(fit(df, formula), "kind", kind)
	}
	return hebbkit.Sort(hebbkit.Where(fit(df, formula), "kind", kind), "estimate")
}

// compareColumn wants an estimate within 0.1% of its standard error, and any other value within 0.2% of itself.
func compareColumn(t *testing.T, ours dataframe.DataFrame, column string, theirs []float64) {
	t.Helper()
	got := hebbkit.Numbers(ours, column)
	if len(got) != len(theirs) {
		t.Fatalf("%s: got %v, want %v", column, got, theirs)
	}
	for row, value := range theirs {
		tolerance := 1e-4 + 0.002*math.Abs(value)
		if slices.Contains([]string{"log_likelihood", "aic", "bic", "reml"}, column) {
			tolerance = 1e-4
		}
		if column == "estimate" && slices.Contains(ours.Names(), "se") && !ours.Col("se").Elem(row).IsNA() {
			tolerance = min(tolerance, 0.001*ours.Col("se").Elem(row).Float())
		}
		if !(math.Abs(min(got[row], 1e99)-value) <= tolerance) {
			t.Errorf("%s, row %d: got %v, want %v", column, row+1, got[row], value)
		}
	}
}

// The values are those of lme4 2.0.6 and lmerTest.
func TestMixedModelsOfExperiment1a(t *testing.T) {
	datatest.Use(t)
	trials := hebbkit.Where(hebbkit.Humans().Groups("blocked200", "interleaved").Trials(), "phase", "test")
	if study.Unavailable(trials.Err) {
		t.Skip(trials.Err)
	}
	trials = hebbkit.Derive(hebbkit.Lag(trials, "task", 1), "switch", func(r hebbkit.Row) float64 {
		return math.Abs(r.Number("task") - r.Number("task_lag1"))
	})
	timed := hebbkit.Where(trials, "rt", func(rt float64) bool { return rt > 0 })
	fit := hebbkit.Regress(timed, "log(rt) ~ switch * group + (1 + switch | participant) + (1 | x:y)")
	slopes := hebbkit.Where(fit, "term", "switch", "switch:group[interleaved]")
	want.Numbers(t, slopes, "estimate", 1e-6, 0.029848, -0.023456)
	want.Numbers(t, slopes, "se", 1e-6, 0.005744, 0.008166)
	want.Numbers(t, slopes, "df", 0.05, 93.26, 93.28)
	want.Numbers(t, slopes, "reml", 1e-3, 2217.9675, 2217.9675)
	want.Numbers(t, hebbkit.Where(fit, "kind", "sd"), "estimate", 2e-5, 0.14885, 0.01694, 0.04431, 0.25309)
	want.Text(t, hebbkit.Head(fit, 1), "counted", "95 participants, 25 levels of x:y")

	trials = hebbkit.Derive(hebbkit.Rename(trials, "reward", "relevant"), "irrelevant", func(r hebbkit.Row) float64 {
		return r.Number("x") + r.Number("y") - r.Number("relevant")
	})
	fit = hebbkit.Logistic(trials,
		"choice ~ (relevant + irrelevant) * group + (1 + relevant + irrelevant | participant)")
	// By default lme4 stops its inner search early, so it is held only to 1% of a standard error, and errors to 2%.
	for term, theirs := range map[string]struct{ estimate, se float64 }{
		"relevant":                      {2.6166, 0.1725},
		"irrelevant":                    {0.2064, 0.0684},
		"irrelevant:group[interleaved]": {0.2405, 0.0967},
	} {
		want.Numbers(t, hebbkit.Where(fit, "term", term), "estimate", 0.01*theirs.se, theirs.estimate)
		want.Numbers(t, hebbkit.Where(fit, "term", term), "se", 0.02*theirs.se, theirs.se)
	}
	// With tolPwrss = 1e-12 it gives these.
	want.Numbers(t, hebbkit.Where(fit, "term", "relevant"), "estimate", 2e-5, 2.61801)
	want.Numbers(t, hebbkit.Head(fit, 1), "log_likelihood", 1e-4, -6176.8474)
	want.Numbers(t, hebbkit.Where(fit, "kind", "sd"), "estimate", 0.002, 0.7936, 1.1231, 0.4346)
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
