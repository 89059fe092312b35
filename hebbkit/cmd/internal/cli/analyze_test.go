package cli

import (
	"encoding/csv"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

const fewTrials = `subject,group,phase,task,x,y,reward,"key, resp"
007,=1+1,test,1,2,1,2,1
007,=1+1,test,1,-1,2,-1,1
007,=1+1,test,2,1,-2,-2,0
007,=1+1,test,2,-2,-1,-1,0
`

func analyzeFewTrials(t *testing.T, path string, flags ...string) (stdout, stderr string, err error) {
	t.Helper()
	if err := os.WriteFile(path, []byte(fewTrials), 0o600); err != nil {
		t.Fatal(err)
	}
	var out, warnings strings.Builder
	root := rootCommand(nil)
	root.SetOut(&out)
	root.SetErr(&warnings)
	root.SetArgs(append([]string{"analyze", path, "--column", "participant=subject", "--column", "choice=key, resp"},
		flags...))
	err = root.Execute()
	return out.String(), warnings.String(), err
}

func TestAnalyzePrintsARowPerParticipant(t *testing.T) {
	page := filepath.Join(t.TempDir(), "report.html")
	stdout, stderr, err := analyzeFewTrials(t, filepath.Join(t.TempDir(), "trials.csv"), "--report", page)
	if err != nil {
		t.Fatal(err)
	}
	rows, err := csv.NewReader(strings.NewReader(stdout)).ReadAll()
	if err != nil || len(rows) != 2 {
		t.Fatalf("got %q, %v", stdout, err)
	}
	for column, want := range map[string]string{
		"participant": "007", "group": "'=1+1", "accuracy": "0.75", "congruency": "0.5", "missing_conditions": "46",
	} {
		if i := slices.Index(rows[0], column); i < 0 || rows[1][i] != want {
			t.Errorf("%s is not %s in %q", column, want, stdout)
		}
	}
	if !strings.Contains(stderr, `"007" is missing 46 of the test`) {
		t.Errorf("the warning is %q", stderr)
	}
	if content, err := os.ReadFile(page); err != nil || !strings.Contains(string(content), "<h1>trials.csv</h1>") {
		t.Errorf("there is no report: %v", err)
	}
}

func TestAnalyzeRefusesAndKeepsTheTrials(t *testing.T) {
	path := filepath.Join(t.TempDir(), "trials.html")
	link := filepath.Join(t.TempDir(), "link")
	if err := os.Symlink(filepath.Dir(path), link); err != nil {
		t.Fatal(err)
	}
	for _, c := range []struct{ flag, value, want string }{
		{"--report", path, "would overwrite"},
		{"--report", filepath.Join(link, "trials.html"), "would overwrite"},
		{"--report", "", "must end in .html"},
		{"--column", "resp", "as in choice=resp"},
		{"--column", "choice=x", "mapped twice"},
		{"--column", "rt=time", `rt is mapped to "time"`},
	} {
		stdout, _, err := analyzeFewTrials(t, path, c.flag, c.value)
		if err == nil || !strings.Contains(err.Error(), c.want) || stdout != "" {
			t.Errorf("%s %s: got %v and output %q, want %q", c.flag, c.value, err, stdout, c.want)
		}
		if content, _ := os.ReadFile(path); string(content) != fewTrials {
			t.Errorf("%s %s changed the trials", c.flag, c.value)
		}
	}
}

func TestAnalyzeTakesALabsOwnCodes(t *testing.T) {
	analyze := func(line string) (accuracies string, err error) {
		var out strings.Builder
		root := rootCommand(nil)
		root.SetOut(&out)
		root.SetArgs(strings.Fields("analyze " + strings.ReplaceAll(line, "@", "../../../testdata/awkward/")))
		err = root.Execute()
		rows, _ := csv.NewReader(strings.NewReader(out.String())).ReadAll() // none after an error
		for _, row := range rows {
			accuracies += " " + row[2]
		}
		return accuracies, err
	}
	for _, line := range []string{
		"@phase_as_number.csv --recode phase:2=test",
		"@task_as_name.csv",
		"@task_as_name.csv --recode task:north=2 --recode task:south=1",
		"@no_group_no_phase.csv",
		"@choice_as_key.csv --recode choice:j=accept",
		"@choice_as_key.csv --recode Choice:F=0",
		"@row_per_screen.csv --where screen=response",
		"@task_as_name.csv @task_as_nam?.csv --where participant=p1 --where participant=p2 --where phase=test",
	} {
		if got, err := analyze(line); got != " accuracy 0.9 0.85" {
			t.Errorf("%s: got%s, %v", line, got, err)
		}
	}
	for line, want := range map[string]string{
		"@choice_as_key.csv":                           "choice:j=accept",
		"@phase_as_number.csv":                         "phase:2=test",
		"@choice_as_key.csv --recode choice:k=accept":  `has no "k"; it has "f", "j"`,
		"@choice_as_key.csv --recode key:j=accept":     "our names",
		"@choice_as_key.csv --recode j=accept":         "as in choice:j=accept",
		"@row_per_screen.csv --where screen=answer":    `has no "answer"`,
		"@row_per_screen.csv --where display=response": `"screen"`,
		"@no_group_no_phase.csv --recode phase:2=test": "no column for phase", "": "usage",
	} {
		if _, err := analyze(line); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %s", line, err, want)
		}
	}
}
