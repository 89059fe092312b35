package hebbkit_test

import (
	"math"
	"path/filepath"
	"testing"

	"hebbkit.local/hebbkit/internal/want"

	"hebbkit.local/hebbkit"
)

func TestFilesOfOtherProgramsGoOnToTheVerbs(t *testing.T) {
	for _, id := range []string{"Participant Private ID", "subject_nr", "PROLIFIC_PID", "sub"} {
		df := hebbkit.ReadCSV(want.File(t, "a.csv", id+",run,rt\n1,1,1\n1,2,2\n2,1,3\n"))
		want.Numbers(t, hebbkit.Summarise(df, "rt"), "n", 0, 2)
	}
	presses := hebbkit.ReadCSV(want.File(t, "a.csv", "n,rt\n1,[0.5]\n2,\"[0.4, 0.9]\"\n"))
	want.Error(t, hebbkit.Summarise(presses, "rt").Err, `row 2 is "[0.4, 0.9]"`)

	answers := hebbkit.ReadCSV(awkward("true_false.csv"))
	want.Numbers(t, hebbkit.Average(answers, "subject"), "correct", 1e-12, 2.0/3, 0.5)
	want.Text(t, hebbkit.Where(answers, "correct", false), "subject", "a", "b")

	paired := hebbkit.PairedBy(hebbkit.ReadCSV(awkward("long_paired.csv")), "rt", "cond")
	want.Numbers(t, paired, "t", 5e-4, -11.418)
	histogram := hebbkit.Plot(hebbkit.ReadCSV(awkward("long_tail_rt.csv"))).Histogram("rt").LogY()
	want.NoError(t, hebbkit.Save(filepath.Join(t.TempDir(), "a.png"), histogram))
}

func TestSeveralFormatsAddUp(t *testing.T) {
	file := want.File(t, "a.csv", "a,b,c\n\ncode,rt,key\n1.0,-999.0,NA\n2,3,j\n")
	first, second := hebbkit.Format{Header: 3, Text: []string{"code"}}, hebbkit.Format{Missing: []string{"-999", "NA"}}
	df := hebbkit.ReadCSV(file, first, second)
	want.Text(t, df, "code", "1.0", "2")
	want.Text(t, df, "key", "", "j")
	want.Numbers(t, df, "rt", 0, math.NaN(), 3)
}

func TestWeightsReadBackFromArrays(t *testing.T) {
	file := filepath.Join(t.TempDir(), "a.npz")
	weights := hebbkit.Sweep(quick(hebbkit.Hebbian, hebbkit.Blocked)...).Weights()
	want.NoError(t, hebbkit.Save(file, weights))
	if asCSV(t, hebbkit.ReadCSV(file)) != asCSV(t, weights) {
		t.Error("the weights changed")
	}
}
