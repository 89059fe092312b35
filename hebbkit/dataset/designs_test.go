package dataset

import (
	"cmp"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"hebbkit.local/hebbkit/internal/table"
	"hebbkit.local/hebbkit/internal/work"
)

// A reward is what a task offers for a stimulus, to one of four people.
type reward func(person int, x, y float64) float64

// crossed has every stimulus three times in every task, for four people who always answer rightly.
func crossed(xs, ys []float64, tasks ...reward) string {
	text := "participant,task,x,y,reward,choice\n"
	for person := range 4 {
		for i := range 3 * len(tasks) * len(xs) * len(ys) {
			number, x, y := i%len(tasks), xs[i/len(tasks)%len(xs)], ys[i/len(tasks)/len(xs)%len(ys)]
			offer := tasks[number](person, x, y)
			text += fmt.Sprintf("p%d,%d,%g,%g,%g,%t\n", person, number+1, x, y, offer, offer > 0)
		}
	}
	return text
}

func line(a, b, c float64) reward {
	return func(_ int, x, y float64) float64 { return math.Round(1e6*(a*x+b*y+c)) / 1e6 }
}

// mirrored reverses a task for every other person.
func mirrored(r reward) reward {
	return func(person int, x, y float64) float64 { return float64(2*(person%2)-1) * r(person, x, y) }
}

var two, three, five = []float64{0, 1}, []float64{1, 2, 3}, []float64{1, 2, 3, 4, 5}

func TestOwnDesignsAreLearnt(t *testing.T) {
	uneven := []float64{-0.5, -0.1, 0.1, 0.5}
	for want, text := range map[string]string{
		"[-1 1] [-1 1] [0 90]":                crossed(two, two, mirrored(line(1, 0, -0.5)), line(0, 1, -0.5)),
		"[-1 0 1] [-1 1] [90 180]":            crossed(three, two, line(0, 1, -0.5), line(-1, 0, 2)),
		"[-5 -1 1 5] [-5 -1 1 5] [0]":         crossed(uneven, uneven, mirrored(line(1, 0, 0))),
		"[-2 -1 0 1 2] [-1 0 1] [26.565]":     crossed(five, three, line(2, 1, -8)),
		"[-2 -1 0 1 2] [-2 -1 0 1 2] [0 180]": crossed(five, five, line(1, 0, -3), line(-1, 0, 3)),
	} {
		e, err := read(write(t, "a.csv", text), nil)
		must(t, err)
		if got := fmt.Sprintf("%v %v %.6g", e.Design.X, e.Design.Y, e.Design.Angles); got != want {
			t.Errorf("the design is %s, want %s", got, want)
		}
		rewards := e.Design.Rewards()
		for _, p := range e.Participants {
			for _, trial := range p.Trials {
				if cmp.Compare(rewards[e.Design.Index(trial.Condition())], 0) != cmp.Compare(trial.Reward, 0) {
					t.Fatalf("%s: participant %s is not aligned in %v", want, p.ID, trial)
				}
			}
		}
	}
}

func TestOwnDesignsThatAreRefused(t *testing.T) {
	across, up := line(1, 0, -0.5), line(0, 1, -0.5)
	plain := crossed(two, two, across, up)
	exclusiveOr := func(_ int, x, y float64) float64 { return (x - 0.5) * (y - 0.5) }
	oddOneOut := func(person int, x, y float64) float64 { return []reward{up, across}[person/3](person, x, y) }
	for want, text := range map[string]string{
		"a straight line":             crossed(two, two, exclusiveOr),
		"the two designs in separate": crossed(two, two, across, oddOneOut),
		"map the column that names":   strings.Replace(plain, "task", "cue", 1),
		"two or more levels":          crossed(two, two[:1], across),
		`"11" is in only 1 of 97`:     plain + "p0,1,11,0,1,true\n",
		"nobody ever rejects":         strings.NewReplacer("false", "", "reward", "answer").Replace(plain),
	} {
		_, err := read(write(t, "a.csv", text), nil)
		wantError(t, err, want)
	}
}

// A listener collects notices.
type listener struct {
	work.Watcher
	heard string
}

func (l *listener) Notice(text string) { l.heard += text + "\n" }

func listen(t *testing.T) *listener {
	l := &listener{Watcher: work.Watch}
	work.Watch = l
	t.Cleanup(func() { work.Watch = l.Watcher })
	return l
}

func TestRowsThatAreNoTrialsAreNamed(t *testing.T) {
	l := listen(t)
	_, err := read(write(t, "a.csv", small+"007,blocked,,,,,,,3\n007,blocked,practice,1,5,2,50,1,1\n"), nil)
	must(t, err)
	_, err = read("../testdata/awkward/row_per_screen.csv", nil)
	must(t, err)
	for _, want := range []string{
		"a.csv, row 6: passed over, as instructions", "a.csv, row 7: passed over, as practice",
		"screen.csv, rows 2, 4, 6",
	} {
		if !strings.Contains(l.heard, want) {
			t.Errorf("no notice has %q:\n%s", want, l.heard)
		}
	}
}

func idsIn(t *testing.T, path string) string {
	t.Helper()
	e, err := read(path, nil)
	must(t, err)
	return strings.Join(work.Each(e.Participants, func(p Participant) string { return p.ID }), " ")
}

func TestWhoseTheTrialsAre(t *testing.T) {
	header, body, _ := strings.Cut(edit("007,", ","), "\n")
	onOneRow := func(id string) string {
		return strings.Replace(header, "participant", "subject_id", 1) + "\n" + id + ",,,,,,,,\n" + body
	}
	alone := write(t, "run1.csv", onOneRow("s1"))
	if got := idsIn(t, alone); got != "s1" {
		t.Errorf("one file has %s", got)
	}
	must(t, os.WriteFile(filepath.Join(filepath.Dir(alone), "run2.csv"), []byte(onOneRow("s2")), 0o600))
	if got := idsIn(t, filepath.Dir(alone)); got != "s1 s2" {
		t.Errorf("the folder has %s", got)
	}
	gorilla := edit("participant", "Participant Private ID,Participant Public ID", "007", ",p7")
	if got := idsIn(t, write(t, "a.csv", gorilla)); got != "p7" {
		t.Errorf("beside an empty ID there is %s", got)
	}
	numbered := write(t, "ann.csv", edit("participant", "id"))
	if got := idsIn(t, filepath.Dir(numbered)); got != "ann" {
		t.Errorf("a folder whose files have only an id has %s", got)
	}
}

func TestALabsOwnCodes(t *testing.T) {
	text := edit("train", "1", "test", "2", "50,1,", "50,j,", ",0,", ",f,", "rt\n", "rt,screen\n", "\n", ",key\n")
	all, err := ReadFiles([]string{write(t, "a.csv", text+"007,blocked,1,1,1,1,1,j,1,demo\n")}, Options{
		Format: table.Format{Header: 1},
		Recode: map[string]map[string]string{"phase": {"2": "test"}, "choice": {"J": "accept"}},
		Where:  map[string][]string{"Screen": {"key"}},
	})
	must(t, err)
	got := fmt.Sprint(all[0].Participants)
	extras := all[0].Extras.Names()
	if got != smallRead || !slices.Equal(extras, []string{"screen"}) {
		t.Errorf("got %s, with %v", got, extras)
	}
}

func TestExperimentsWithLikeIDsAreReadApart(t *testing.T) {
	header, body, _ := strings.Cut(small, "\n")
	text := header + ",experiment\n" + strings.ReplaceAll(body, "\n", ",a\n") + strings.ReplaceAll(body, "\n", ",b\n")
	all, err := ReadFiles([]string{write(t, "a.csv", text)}, Options{})
	must(t, err)
	if len(all) != 2 || all[1].Name != "b" || len(all[1].Participants[0].Trials) != 4 {
		t.Errorf("got %v", all)
	}
}
