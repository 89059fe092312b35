package stats_test

import (
	"math"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/go-gota/gota/dataframe"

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
