package hebbkit_test

import (
	"math"
	"os"
	"path/filepath"
	"testing"

	"hebbkit.local/hebbkit"
)

func folderOf(t *testing.T, namesAndContents ...string) string {
	t.Helper()
	dir := t.TempDir()
	for i := 0; i < len(namesAndContents); i += 2 {
		check(t, os.MkdirAll(filepath.Dir(filepath.Join(dir, namesAndContents[i])), 0o700))
		check(t, os.WriteFile(filepath.Join(dir, namesAndContents[i]), []byte(namesAndContents[i+1]), 0o600))
	}
	return dir
}

func TestFilesOfOtherProgramsGoOnToTheVerbs(t *testing.T) {
	for _, id := range []string{"Participant Private ID", "subject_nr", "PROLIFIC_PID", "sub"} {
		df := hebbkit.ReadCSV(fileOf(t, "a.csv", id+",run,rt\n1,1,1\n1,2,2\n2,1,3\n"))
		wantNumbers(t, hebbkit.Summarise(df, "rt"), "n", 0, 2)
	}
	presses := hebbkit.ReadCSV(fileOf(t, "a.csv", "n,rt\n1,[0.5]\n2,\"[0.4, 0.9]\"\n"))
	wantError(t, hebbkit.Summarise(presses, "rt").Err, `row 2 is "[0.4, 0.9]"`)

	answers := hebbkit.ReadCSV(awkward("true_false.csv"))
	wantNumbers(t, hebbkit.Average(answers, "subject"), "correct", 1e-12, 2.0/3, 0.5)
	wantText(t, hebbkit.Where(answers, "correct", false), "subject", "a", "b")

	paired := hebbkit.PairedBy(hebbkit.ReadCSV(awkward("long_paired.csv")), "rt", "cond")
	wantNumbers(t, paired, "t", 5e-4, -11.418)
	histogram := hebbkit.Plot(hebbkit.ReadCSV(awkward("long_tail_rt.csv"))).Histogram("rt").LogY()
	check(t, hebbkit.Save(filepath.Join(t.TempDir(), "a.png"), histogram))
}

func TestSeveralFormatsAddUp(t *testing.T) {
	file := fileOf(t, "a.csv", "a,b,c\n\ncode,rt,key\n1.0,-999.0,NA\n2,3,j\n")
	first, second := hebbkit.Format{Header: 3, Text: []string{"code"}}, hebbkit.Format{Missing: []string{"-999", "NA"}}
	df := hebbkit.ReadCSV(file, first, second)
	wantText(t, df, "code", "1.0", "2")
	wantText(t, df, "key", "", "j")
	wantNumbers(t, df, "rt", 0, math.NaN(), 3)
}

func TestWeightsReadBackFromArrays(t *testing.T) {
	file := filepath.Join(t.TempDir(), "a.npz")
	weights := hebbkit.Sweep(quick(hebbkit.Hebbian, hebbkit.Blocked)...).Weights()
	check(t, hebbkit.Save(file, weights))
	if asCSV(t, hebbkit.ReadCSV(file)) != asCSV(t, weights) {
		t.Error("the weights changed")
	}
}
