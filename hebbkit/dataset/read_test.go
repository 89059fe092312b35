package dataset

import (
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"hebbkit.local/hebbkit/internal/table"
	"hebbkit.local/hebbkit/task"
)

const small = `participant,group,phase,task,x,y,reward,choice,rt
007,blocked,train,1,5,2,50,1,0.5
007,blocked,train,1,2,5,-25,0,7.25
007,blocked,test,2,1,4,-25,,
007,blocked,test,2,4,1,50,1,-0.1
`

// smallRead is small as worked out by hand: y is mirrored, and a slow response still counts.
const smallRead = "[{007 blocked [{false 1 0 accept 2 1 2 0.5 1 0} {false 1 1 reject -1 -2 -1 7.25 2 1} " +
	"{true 2 0 missed -2 -1 -1 NaN 3 2} {true 2 2 accept 1 2 2 NaN 4 3}]}]"

// read takes a path that holds one experiment.
func read(path string, columns map[string]string) (*Experiment, error) {
	all, err := ReadFiles([]string{path}, Options{Columns: columns})
	if err != nil {
		return nil, err
	}
	return all[0], nil
}

func edit(pairs ...string) string { return strings.NewReplacer(pairs...).Replace(small) }

func write(t testing.TB, name, text string) string {
	path := filepath.Join(t.TempDir(), name)
	must(t, os.WriteFile(path, []byte(text), 0o600))
	return path
}

func wantError(t *testing.T, err error, want string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("got error: %v\nwant one with: %s", err, want)
	}
}

func TestTablesReadAlike(t *testing.T) {
	header, _, _ := strings.Cut(small, "\n")
	for form, c := range map[string]struct {
		text    string
		columns map[string]string
	}{
		"clean":        {text: small},
		"German Excel": {text: "\ufeffStudy 1;;;;;;;;\r\n;;;;;;;;\r\n" + edit(",", ";", ".", ",", "\n", "\r\n")},
		"typed": {text: edit("participant", " Participant ", "rt\n", "RT\n",
			"blocked,test", "Blocked, TEST", "train", "Training")},
		"R":             {text: edit("50,1,", "50,TRUE,", ",0,", ",FALSE,", ",,", ",NA,NA")},
		"R with spaces": {text: edit(",,", " NA NA", ",", " ")},
		"pandas floats": {text: edit("50,1,", "50.0,1.0,", ",0,", ",0.0,", ",2,", ",2.0,")},
		"PsychoPy":      {text: edit(",,", ",None,[]", "\n", ",\n") + "007,blocked,,,,,,,3.2,\n"},
		"joined files":  {text: edit("7.25\n", "7.25\n"+header+"\n")},
		"words":         {text: edit("50,1,", "50,accept,", ",0,", ",reject,", ",,", ",missed,")},
		"French Excel":  {text: edit("50,1,", "50;VRAI;", ",0,", ";FAUX;", ",", ";", ".", ",")},
		"keys and dots": {text: edit("50,1,", "50,y,", ",0,", ",n,", ",,", ",.,.")},
		"small rewards": {text: edit("50", "0.67", "-25", "-0.33")},
		"centred x":     {text: edit("1,5,2", "1,2,2", "1,2,5", "1,-1,5", "2,1,4", "2,-2,4", "2,4,1", "2,1,1")},
		"milliseconds":  {text: edit("rt\n", "RT (ms)\n", "0.5", "500", "7.25", "7250")},
		"mapped": {
			edit("choice", "Key resp", "participant", "choice"),
			map[string]string{"Choice": "key_resp", "participant": "choice"},
		},
		"mapped ms":  {edit("0.5", "500", "7.25", "7250"), map[string]string{"rt_ms": "rt"}},
		"exact name": {edit("rt\n", "rt,X\n", "\n", ",9\n"), map[string]string{"x": "x"}},
	} {
		e, err := read(write(t, "study.csv", c.text), c.columns)
		if err != nil {
			t.Errorf("%s: %v", form, err)
		} else if got := fmt.Sprint(e.Participants); got != smallRead || e.Name != "study" {
			t.Errorf("%s: %s is %s", form, e.Name, got)
		}
	}
}

func TestFaultsGiveRowColumnAndCause(t *testing.T) {
	header, _, _ := strings.Cut(small, "\n")
	for want, text := range map[string]string{
		`no trials`:                                  header,
		`row 1: no column for choice among`:          edit("choice", "resp"),
		`columns 5 ("x") and 9 ("X") could both`:     edit("rt\n", "X\n"),
		`row 2, column "phase": "warm-up" is not`:    edit("train", "warm-up"),
		`x has the levels [1 2 2.5 4] and y`:         edit("1,5,2", "1,2.5,2"),
		`x has the levels [0 1 4 5] and y`:           edit("1,2,5", "1,0,5"),
		`row 3, column "choice": "2" is not 1`:       edit(",0,", ",2,"),
		`row 2, column "reward": the cell is empty`:  edit("2,50", "2,"),
		`row 2, column "reward": "+Inf" is not`:      edit("2,50", "2,inf"),
		`row 2, column "rt": "fast" is not a number`: edit("0.5", "fast"),
		`row 2, column "rt": most reaction times`:    edit("0.5", "500", "7.25", "7250"),
		`row 2, column "participant": the cell is`:   edit("007", "NA"),
		`"S1" differs only in case from "s1"`:        edit("007,blocked,train", "s1,blocked,train", "007", "S1"),
		`not the reward received`:                    edit("-25", "0"),
		`participant "008": too few different`:       small + "008,blocked,train,1,5,2,50,1,1\n",

		`row 4, column "reward": participant "007": the reward is -250 where`: edit("4,-25", "4,-250"),
		`the closest reward scheme gives -25 (1 of 4`:                         edit("4,-25", "4,-250"),

		`separate files`: small + "8,b,test,1,4,3,1,1,1\n8,b,test,1,3,4,1,1,1\n8,b,test,2,4,3,-1,1,1\n",
	} {
		_, err := read(write(t, "study.csv", text), nil)
		wantError(t, err, want)
	}
}

func TestBadMappings(t *testing.T) {
	for want, columns := range map[string]map[string]string{
		`cannot map "resp"`:       {"resp": "choice"},
		`rt is mapped to "time"`:  {"rt": "time"},
		`cannot be both x and y`:  {"y": "x"},
		`mapped to an empty name`: {"y": " "},
		`mapped twice`:            {"y": "y", "Y": "y"},
	} {
		_, err := read(write(t, "study.csv", small), columns)
		wantError(t, err, want)
	}
}

func TestBadFiles(t *testing.T) {
	huge := write(t, "huge.csv", "")
	must(t, os.Truncate(huge, table.MaxBytes+1))
	for want, path := range map[string]string{
		"limit of 512 MB":        huge,
		"folder":                 t.TempDir(),
		"not a level-5 MAT-file": write(t, "a.mat", small),
		"truncated":              write(t, "a", "MATLAB 5.0 MAT-file"),
		"laid out like":          write(t, "a.mat", fmt.Sprintf("%-124s\x00\x01IM", "MATLAB 5.0 MAT-file")),
	} {
		_, err := read(path, nil)
		wantError(t, err, want)
	}
}

func TestUntestedConditionsAreReportedNotFilledIn(t *testing.T) {
	e, err := read(write(t, "study.csv", small), nil)
	must(t, err)
	untested := e.Untested(e.Participants[0])
	if len(untested) != 48 || slices.Contains(untested, task.Condition{Task: 2, X: 1, Y: 2}) {
		t.Errorf("untested: %v", untested)
	}
}

// Each participant sees the stimuli turned and mirrored at random, with rewards at a scale of their own.
func TestCounterbalancingIsUndone(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	cardinal := func(c task.Condition) float64 { return float64([]int{c.X, c.Y}[c.Task-1]) }
	diagonal := func(c task.Condition) float64 { return float64([]int{c.X + c.Y, c.Y - c.X}[c.Task-1]) }
	for name, design := range map[string]struct {
		tasks  task.Design
		reward func(task.Condition) float64
	}{
		"cardinal":    {task.Cardinal(), cardinal},
		"win or lose": {task.Cardinal(), func(c task.Condition) float64 { return 2 * max(-1, min(1, cardinal(c))) }},
		"clipped":     {task.Diagonal(), func(c task.Condition) float64 { return max(-2, min(2, diagonal(c))) }},
		"unclipped":   {task.Diagonal(), func(c task.Condition) float64 { return diagonal(c) / 2 }},
	} {
		lines := []string{"participant,group,phase,task,x,y,reward,choice"}
		for p := range 64 {
			turns := random.IntN(4)
			mirror := 1 - 2*random.IntN(2)
			scale := math.Exp(5 * random.NormFloat64())
			for i := range 50 {
				c := task.Cardinal().At(i)
				x, y := mirror*c.X, c.Y
				for range turns {
					x, y = -y, x
				}
				reward := scale * design.reward(c)
				lines = append(lines, fmt.Sprintf("%d,g,test,%d,%d,%d,%g,1", p, c.Task, x+3, y+3, reward))
			}
		}
		e, err := read(write(t, "a.csv", strings.Join(lines, "\n")), nil)
		must(t, err)
		if !e.Design.Equal(design.tasks) || len(e.Participants) != 64 {
			t.Fatalf("%s: tasks %v, %d people", name, e.Design, len(e.Participants))
		}
		for _, p := range e.Participants {
			for i, trial := range p.Trials {
				want := task.Cardinal().At(i)
				if trial.Condition() != want || float64(trial.Reward) != design.reward(want) {
					t.Fatalf("%s, participant %s: got %v, want %v", name, p.ID, trial, want)
				}
			}
		}
	}
}

func FuzzReadTable(f *testing.F) {
	f.Add(small)
	f.Add("title\n" + edit(",", ";", ".", ","))
	f.Fuzz(func(t *testing.T, text string) {
		e, err := read(write(t, "a.csv", text), nil)
		if err != nil {
			return
		}
		for _, p := range e.Participants {
			for _, trial := range p.Trials {
				at := e.Design.Index(trial.Condition())
				if at < 0 || e.Design.Rewards()[at]*float64(trial.Reward) < 0 {
					t.Fatalf("not aligned: %v", trial)
				}
			}
		}
	})
}

func BenchmarkReadMillionTrials(b *testing.B) {
	var text strings.Builder
	text.WriteString("participant,group,phase,task,x,y,reward,choice,rt\n")
	for i := range 1_000_000 {
		c := task.Cardinal().At(i % 50)
		reward := task.Cardinal().Rewards()[i%50]
		fmt.Fprintf(&text, "p%d,blocked,test,%d,%d,%d,%g,1,0.812\n", i/500, c.Task, c.X, c.Y, reward)
	}
	path := write(b, "million.csv", text.String())
	b.ReportAllocs()
	for b.Loop() {
		_, err := read(path, nil)
		must(b, err)
	}
}

func TestAccentsMatchHoweverComposed(t *testing.T) {
	e, err := read(write(t, "a.csv", edit("007,blocked,train", "Jose\u0301,blocked,train", "007", "Jos\u00e9")), nil)
	must(t, err)
	if len(e.Participants) != 1 || e.Participants[0].ID != "Jos\u00e9" {
		t.Errorf("got %v", e.Participants)
	}
}
