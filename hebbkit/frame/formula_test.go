package frame_test

import (
	"math"
	"slices"
	"testing"

	"github.com/go-gota/gota/dataframe"

	"hebbkit.local/hebbkit"
	"hebbkit.local/hebbkit/internal/want"
)

func TestModelsNameWhatCannotBeEstimated(t *testing.T) {
	df := hebbkit.ReadCSV(want.File(
		t,
		"a.csv",
		"x,twice,late,kind,y,sorted\n1,2,1700000001,a,0,0\n2,4,1700000002,a,1,0\n3,6,1700000003,a,0,0\n"+
			"4,8,1700000004,a,1,1\n5,10,1700000005,a,1,1\n6,12,1700000006,b,1,1\n7,14,1700000007,b,1,1\n",
	))
	nan := math.NaN()
	want.Text(t, hebbkit.Regress(df, "y ~ x + twice + late"), "note", "", "",
		"collinear with x, and so left out", "collinear with (Intercept), x, and so left out")
	want.Numbers(t, hebbkit.Where(hebbkit.Regress(df, "y ~ late"), "term", "late"), "estimate", 1e-7, 1.0/7)
	want.Numbers(t, hebbkit.Regress(df, "twice ~ x"), "p", 0, nan, nan)
	want.Numbers(t, hebbkit.Logistic(df, "sorted ~ x"), "estimate", 0, nan, nan)
	partly := hebbkit.Logistic(df, "y ~ kind")
	want.Numbers(t, partly, "estimate", 1e-9, math.Log(1.5), nan)
	want.Text(t, partly, "note", "",
		"separation: kind[b] can predict some responses perfectly, so there is no finite estimate")
	for formula, mention := range map[string]string{
		"y":                      "needs a ~",
		"y ~":                    "ends too soon",
		"y ~ z":                  `no column "z"`,
		"y ~ x | kind":           "brackets of its own",
		"y ~ x:(1 | kind)":       "only be added",
		"y ~ relevel(kind, 'z')": `no level "z"`,
		"y ~ C(kind, helmert)":   "the codings are",
		"y ~ x^2":                "I(x^2)",
		"y ~ (x":                 "ends too soon",
		"kind ~ x":               "holds text",
		"y ~ log(x - 1)":         "infinite",
		"y ~ sqrt(-x)":           "undefined in row 1",
		"y ~ y":                  "both sides",
		"y ~ sin(x)":             "no function",
		"y ~ x late":             "backquotes",
		"y ~ 0":                  "no terms",
	} {
		want.Error(t, hebbkit.Regress(df, formula).Err, mention)
	}
	want.Error(t, hebbkit.Logistic(df, "x ~ y").Err, "must be 0 or 1")
	want.Error(t, hebbkit.ANOVA(df, "y ~ x").Err, "covariate(")
	want.Error(t, hebbkit.ANOVA(df, "x ~ kind * y").Err, "has no learner")
	want.Error(t, hebbkit.ANOVA(df, "x ~ kind:y").Err, "cross factors with *")
}

func FuzzFormulas(f *testing.F) {
	df := hebbkit.Head(hebbkit.Sort(hebbkit.ReadCSV("../stats/testdata/oracle/simulated.csv"), "participant"), 60)
	for _, formula := range []string{
		"rt ~ .",
		"choice ~ (x + cue)^2 - 1",
		"log(rt) ~ hand / I(-x^2 * 3) + `level`:factor(choice)",
		"choice ~ cue * level",
		"rt ~ C(cue, sum) + (1 + x | participant)",
		"choice ~ x + (1 || participant/cue)",
	} {
		f.Add(formula, uint8(60))
		f.Add(formula, uint8(1))
	}
	f.Fuzz(func(t *testing.T, formula string, rows uint8) {
		for _, test := range []func(dataframe.DataFrame, string, ...string) dataframe.DataFrame{
			hebbkit.Regress, hebbkit.Logistic, hebbkit.ANOVA,
		} {
			got := test(hebbkit.Head(df, int(rows)), formula)
			if got.Err == nil && slices.ContainsFunc(hebbkit.Numbers(got, "p"),
				func(p float64) bool { return p < 0 || p > 1 }) {
				t.Errorf("%v", got)
			}
		}
	})
}
