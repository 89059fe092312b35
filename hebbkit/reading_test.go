package hebbkit_test

import (
	"os"
	"path/filepath"
	"strings"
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

func wantRead(t *testing.T, want, path string, format ...hebbkit.Format) {
	t.Helper()
	if df := hebbkit.ReadCSV(path, format...); df.Err != nil {
		t.Errorf("%s: %v", path, df.Err)
	} else if got := asCSV(t, df); got != want {
		t.Errorf("%s: got\n%s\nwant\n%s", path, got, want)
	}
}

func TestFilesAreJoinedByColumnName(t *testing.T) {
	dir := folderOf(t, "p10.csv", "RT;age\n0,75;30\n", "p2.csv", "id,rt\n007,0.5\n", "p2.json", `[{"rt": 0.5}]`, "p3.json", `{"rt": 1, "id": 3}`,
		"p4.csv", "", "p2.log", "noise", "notes.txt", "noise", "._p2.csv", "\x00", "~$p2.xlsx", "\x00", "old/p2.csv", "rt\n9\n", "new/p2.csv", "rt\n8\n")
	wantRead(t, "id,rt,age,file\n007,0.5,,p2.csv\n3,1,,p3.json\n,0.75,30,p10.csv\n", dir)
	wantRead(t, "RT,age,file\n0.75,30,p10.csv\n", filepath.Join(dir, "p1*.csv"))
	wantRead(t, "rt,file\n8,new/p2.csv\n9,old/p2.csv\n", filepath.Join(dir, "*", "p2.csv"))
	wantError(t, hebbkit.ReadCSV(filepath.Join(dir, "q*")).Err, "no such file")
	wantError(t, hebbkit.ReadCSV(t.TempDir()).Err, "has no .csv")
	wantError(t, hebbkit.ReadCSV(folderOf(t, "a.csv", "x,y\n1,2\n", "b.csv", "u,v\n1,2\n")).Err, "b.csv has no column in common")
	wantError(t, hebbkit.ReadCSV(folderOf(t, "a.csv", "x,y\n1,2\n", "b.csv", "x,y\n1,2\n1,2\n3\n")).Err, "b.csv: row 4")
}

func TestJSONAsJsPsychSavesIt(t *testing.T) {
	const first, second = `{"trial_type": "survey", "rt": null, "response": {"age": "31"}}`, `{"rt": 512.5, "trial_type": "key", "keys": ["f", "j"], "correct": true}`
	for _, text := range []string{
		"[" + first + ",\n" + second + "]", "\ufeff" + first + "\r\n\r\n" + second + "\r\n", "[" + first + "]\n[" + second + "]", `{"trials": [` + first + "," + second + "]}",
	} {
		wantRead(t, "trial_type,rt,response.age,keys,correct\nsurvey,,31,,\nkey,512.5,,\"[\"\"f\"\",\"\"j\"\"]\",true\n", fileOf(t, "a.txt", text))
	}
	wantError(t, hebbkit.ReadCSV(fileOf(t, "a.json", "["+first+",")).Err, "JSON")
	wantError(t, hebbkit.ReadCSV(fileOf(t, "a.json", "["+first+", 3]")).Err, "must be an object")
}

// openpyxl wrote the workbook. Its first sheet is empty, and its second has a title.
func TestWorkbooks(t *testing.T) {
	wantRead(t, "participant,rt,correct,day,comment\n007,1.234,true,2024-03-01,\"a, b\"\n2,870,false,,\n3,,,,é\n", awkward("book.xlsx"))
	wantRead(t, "age\n30\n", awkward("book.xlsx"), hebbkit.Format{Sheet: "PEOPLE"})
	wantError(t, hebbkit.ReadCSV(awkward("book.xlsx"), hebbkit.Format{Sheet: "other"}).Err, "Empty, Trials, People")
	book, err := os.ReadFile(awkward("book.xlsx"))
	check(t, err)
	for at := 100; at < len(book); at += 97 {
		damaged := []byte(string(book))
		damaged[at] ^= 0xFF
		if df := hebbkit.ReadCSV(fileOf(t, "a.xlsx", string(damaged))); df.Err == nil && df.Nrow() != 3 {
			t.Errorf("damage at byte %d gave %v", at, df)
		}
	}
}

func TestAFormatSaysWhatAFileLeavesOpen(t *testing.T) {
	file := fileOf(t, "a.csv", "a,b,c\n\ncode,rt,key\n1.0,-999.0,NA\n2,3,j\n")
	wantRead(t, "code,rt,key\n1.0,,\n2,3,j\n", file, hebbkit.Format{Header: 3, Text: []string{"code"}}, hebbkit.Format{Missing: []string{"-999", "NA"}})
	wantError(t, hebbkit.ReadCSV(file, hebbkit.Format{Header: 2}).Err, "row 2 is empty")
	wantError(t, hebbkit.ReadCSV(file, hebbkit.Format{Text: []string{"kode"}}).Err, `no column "kode"`)
}

func TestOrdinaryFilesOfOtherPrograms(t *testing.T) {
	wantRead(t, "trial,correct\n1,1\n2,\n3,0\n4,1\n", awkward("dash_missing.tsv"))
	wantRead(t, "participant,resp.keys,resp.rt\np1,f,0.5\np1,j,0.7\np1,None,\n", awkward("bracketed_rt.csv"))
	wantRead(t, "ExperimentName,Subject,Probe.ACC\ndemo,1,1\ndemo,1,0\ndemo,1,1\n", awkward("eprime_header_rows.tsv"))
	for _, footer := range []string{"END OF FILE\n", "END OF FILE,,\n", "\nextraInfo\nsession,1\n"} {
		wantRead(t, "a,b,c\n1,2,3\n4,5,6\n7,8,9\n", fileOf(t, "a.csv", "a,b,c\n1,2,3\n4,5,6\n"+footer+"a,b,c\n7,8,9\n"+footer))
	}
	for _, id := range []string{"Participant Private ID", "subject_nr", "PROLIFIC_PID", "sub"} {
		wantNumbers(t, hebbkit.Summarise(hebbkit.ReadCSV(fileOf(t, "a.csv", id+",run,rt\n1,1,1\n1,2,2\n2,1,3\n")), "rt"), "n", 0, 2)
	}
	wantError(t, hebbkit.Summarise(hebbkit.ReadCSV(fileOf(t, "a.csv", "n,rt\n1,[0.5]\n2,\"[0.4, 0.9]\"\n")), "rt").Err, `row 2 is "[0.4, 0.9]"`)
	wantNumbers(t, hebbkit.PairedBy(hebbkit.ReadCSV(awkward("long_paired.csv")), "rt", "cond"), "t", 5e-4, -11.418)
	check(t, hebbkit.Save(filepath.Join(t.TempDir(), "a.png"), hebbkit.Plot(hebbkit.ReadCSV(awkward("long_tail_rt.csv"))).Histogram("rt").LogY()))
}

// NumPy has opened frame-1.npz, and found these values in it.
func TestArraysForNumPy(t *testing.T) {
	const want = "id,n,rt,gaps,correct\n1,1,1e-07,,true\nzoë,-2,,3,false\n"
	wantRead(t, want, "testdata/frame-1.npz")
	file := filepath.Join(t.TempDir(), "a.npz")
	check(t, hebbkit.Save(file, hebbkit.ReadCSV(fileOf(t, "a.csv", want))))
	wantRead(t, want, file)
	saved, err := os.ReadFile(file)
	check(t, err)
	wantError(t, hebbkit.ReadCSV(fileOf(t, "a.npz", strings.Replace(string(saved), "hebbkit frame 1", "hebbkit frame 2", 1))).Err, "this release reads")

	weights := hebbkit.Sweep(quick(hebbkit.Hebbian, hebbkit.Blocked)...).Weights()
	check(t, hebbkit.Save(file, weights))
	wantRead(t, asCSV(t, weights), file)
}
