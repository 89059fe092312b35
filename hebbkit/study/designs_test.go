package study_test

import (
	"cmp"
	"fmt"
	"math"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/go-gota/gota/dataframe"

	"hebbkit.local/hebbkit"
	"hebbkit.local/hebbkit/internal/want"
)

// A design is simulated with people who err on every fifth trial that has a right answer.
type design struct {
	xs, ys   []float64
	tasks    []func(x, y float64) float64
	mirrored bool // for every other person
}

func (d design) trials() dataframe.DataFrame {
	table := hebbkit.NewTable("participant", "session", "age", "task", "x", "y", "reward", "choice")
	random := rand.New(rand.NewPCG(5, 6))
	for p := range 4 {
		var rows [][]any
		for task, reward := range d.tasks {
			for _, x := range d.xs {
				for _, y := range d.ys {
					r := reward(x, y)
					if d.mirrored && p%2 == 0 {
						r = reward(d.xs[0]+d.xs[len(d.xs)-1]-x, y)
					}
					for repeat := range 10 {
						rows = append(rows, []any{
							fmt.Sprint("p", p), 1 + repeat/5, 20 + 10*p, task + 1, x, y, r, (r > 0) != (repeat%5 == 0),
						})
					}
				}
			}
		}
		random.Shuffle(len(rows), func(i, j int) { rows[i], rows[j] = rows[j], rows[i] })
		for _, row := range rows {
			table.Add(row...)
		}
	}
	return table.Frame()
}

func line(a, b, c float64) func(x, y float64) float64 {
	return func(x, y float64) float64 { return math.Round(1e6*(a*x+b*y+c)) / 1e6 }
}

func sign(reward func(x, y float64) float64) func(x, y float64) float64 {
	return func(x, y float64) float64 { return float64(cmp.Compare(reward(x, y), 0)) }
}

type tasks = []func(x, y float64) float64

var fiveLevels = []float64{1, 2, 3, 4, 5}

func TestOwnDesignsAreFoundAndReadBack(t *testing.T) {
	var around tasks
	for i := range 26 {
		sin, cos := math.Sincos(2 * math.Pi * float64(i) / 26)
		around = append(around, sign(line(cos, sin, -3*(cos+sin))))
	}
	coherences := []float64{-0.512, -0.128, -0.032, 0.032, 0.128, 0.512}
	for name, d := range map[string]design{
		"2 × 2":       {[]float64{0, 1}, []float64{0, 1}, tasks{line(1, 0, -0.5), line(0, 1, -0.5)}, true},
		"±1":          {[]float64{-1, 1}, []float64{-1, 1}, tasks{line(1, 0, 0), line(0, -1, 0)}, false},
		"3 × 4":       {[]float64{1, 2, 3}, []float64{1, 2, 3, 4}, tasks{line(0, 1, -2.5), line(1, 0, -2)}, true},
		"uneven":      {coherences, coherences, tasks{sign(line(1, 0, 0)), sign(line(0, 1, 0))}, true},
		"other units": {coherences, []float64{400, 500, 600, 700}, tasks{line(1, 0, 0), line(0, 1, -550)}, false},
		"off centre": {
			[]float64{1, 2, 4, 8}, []float64{1, 2}, tasks{sign(line(1, 0, -3)), line(0, 1, -1.5)}, false,
		},
		"one task":    {fiveLevels, fiveLevels, tasks{line(1, 0, -3)}, true},
		"three tasks": {fiveLevels, fiveLevels, tasks{line(1, 0, -3), line(0, 1, -3), line(1, 1, -6)}, true},
		"reversal":    {fiveLevels, fiveLevels, tasks{line(1, 0, -3), line(-1, 0, 3)}, true},
		"26 tasks":    {fiveLevels, fiveLevels, around, false},
		"steep rewards": {
			fiveLevels,
			fiveLevels,
			tasks{func(x, _ float64) float64 { return math.Sinh(2 * (x - 3)) }, line(0, 1, -3)},
			true,
		},
		"tenths, shifted": {
			[]float64{0.1, 0.2, 0.1 + 0.2, 0.4, 0.5}, fiveLevels, tasks{line(1, 0, -0.3), line(0, 1, -3)}, true,
		},
	} {
		t.Run(name, func(t *testing.T) {
			people := hebbkit.PeopleFrom(d.trials())
			want.Numbers(t, people.Behaviour(), "accuracy", 1e-12, 0.8, 0.8, 0.8, 0.8)
			want.Numbers(t, people.Behaviour(), "missing_conditions", 0, 0, 0, 0, 0)
			// In one frame of reference everyone has the same right answers.
			decisive := hebbkit.Where(people.Trials(), "reward", func(r float64) bool { return r != 0 })
			means := hebbkit.Aggregate(decisive, "mean(choice)", "participant", "task", "x", "y")
			spread := hebbkit.Numbers(hebbkit.Aggregate(means, "sd(mean_choice)", "task", "x", "y"), "sd_mean_choice")
			if slices.Max(spread) > 1e-12 {
				t.Errorf("people differ by %v", slices.Max(spread))
			}
			file := filepath.Join(t.TempDir(), "a.csv")
			want.NoError(t, hebbkit.Save(file, people.Trials()))
			again := hebbkit.ReadTrials(file)
			if asCSV(t, again.Trials()) != asCSV(t, people.Trials()) ||
				asCSV(t, again.Behaviour()) != asCSV(t, people.Behaviour()) {
				t.Errorf("saved\n%v\nread back\n%v", people.Trials(), again.Trials())
			}
		})
	}
}

func TestSimulatedPeopleAtAnyAngleAreReadBack(t *testing.T) {
	people := hebbkit.Sweep(quick(hebbkit.Vanilla, hebbkit.Interleaved, hebbkit.Angles(10, 60, 200))...).Simulate(4)
	again := hebbkit.PeopleFrom(people.Trials())
	for _, measure := range []string{"accuracy", "relevant_slope", "factorised"} {
		want.Numbers(t, again.Behaviour(), measure, 1e-9, hebbkit.Numbers(people.Behaviour(), measure)...)
	}
}

func TestPsychophysicsRecoversAnUnevenDesignsParameters(t *testing.T) {
	table := hebbkit.NewTable("participant", "x", "y", "reward", "choice")
	levels := []float64{-40, -10, -5, 5, 10, 40}
	for _, x := range levels {
		for _, y := range levels {
			p := 0.1 + 0.8/(1+math.Exp(-3*(x*math.Cos(0.3)+y*math.Sin(0.3))/20)) // the outermost level counts as 2
			for trial := range 1000 {
				table.Add("a", x, y, x, float64(trial)+0.5 < 1000*p)
			}
		}
	}
	fit := hebbkit.PeopleFrom(table.Frame()).Psychophysics()
	want.Numbers(t, fit, "slope", 0.02, 3)
	want.Numbers(t, fit, "lapse", 0.002, 0.1)
	want.Numbers(t, fit, "bias", 0.1, 0.3*180/math.Pi)
}

var paperLike = design{fiveLevels, fiveLevels, tasks{line(1, 0, -3), line(0, 1, -3)}, true}

func TestTheRightAnswerStandsForTheReward(t *testing.T) {
	trials := hebbkit.Recode(paperLike.trials(), "choice", true, 1, false, 0)
	offBoundary := func(r hebbkit.Row) bool { return r.Number("reward") != 0 }
	answers := hebbkit.Recode(trials, "reward", 0, nil, func(r float64) bool { return r > 0 },
		"accept", func(r float64) bool { return r < 0 }, "reject")
	correct := hebbkit.Derive(hebbkit.Recode(trials, "reward", 0, nil), "reward", func(r hebbkit.Row) bool {
		return r.Number("reward") > 0 == (r.Number("choice") == 1)
	})
	expected := asCSV(t, hebbkit.PeopleFrom(trials).Behaviour())
	for _, df := range []dataframe.DataFrame{
		answers, hebbkit.Rename(answers, "reward", "corrAns"), hebbkit.Rename(correct, "reward", "correct"),
	} {
		if got := hebbkit.PeopleFrom(df).Behaviour(); got.Err != nil || asCSV(t, got) != expected {
			t.Errorf("%v gave %v", df.Names(), got)
		}
	}
	binary := hebbkit.Derive(hebbkit.Filter(trials, offBoundary), "reward", func(r hebbkit.Row) int {
		return int(math.Copysign(0.5, r.Number("reward")) + 0.5)
	})
	want.Numbers(t, hebbkit.PeopleFrom(binary).Behaviour(), "accuracy", 1e-12, 0.8, 0.8, 0.8, 0.8)
}

func TestPeopleAreFilteredAndRegroupedByTheirColumns(t *testing.T) {
	trials := paperLike.trials()
	people := hebbkit.PeopleFrom(trials)
	want.Numbers(t, hebbkit.Average(people.Trials(), "participant"), "age", 0, 20, 30, 40, 50)
	want.Text(t, people.Where("age", func(age float64) bool { return age > 35 }).Behaviour(), "participant", "p2", "p3")
	want.Error(t, people.Where("agee", 20).Err(), `no column "agee"`)
	want.Error(t, people.Where("age", 21).Err(), "no trial")

	lapsing := hebbkit.Filter(trials, func(r hebbkit.Row) bool {
		return r.Number("session") == 1 || r.Number("age") < 10*r.Number("x") ||
			r.Number("reward") > 0 == (r.Number("choice") == 1)
	})
	for _, twice := range []*hebbkit.People{
		hebbkit.PeopleFrom(lapsing).GroupBy("session"),
		hebbkit.PeopleFrom(lapsing, hebbkit.Columns{"group": "session"}),
	} {
		want.Numbers(t, twice.Tests("accuracy"), "t", 1e-12,
			hebbkit.Numbers(hebbkit.PairedBy(twice.Behaviour(), "accuracy", "group"), "t")...)
		want.Text(t, twice.Tests("accuracy"), "note", "paired by participant")
	}
}

func TestPracticeIsLeftOutAndEachFileIsAPerson(t *testing.T) {
	text := asCSV(
		t,
		hebbkit.Label(
			hebbkit.Pick(hebbkit.Where(paperLike.trials(), "participant", "p1"), "task", "x", "y", "reward", "choice"),
			"phase",
			"test",
		),
	)
	people := hebbkit.ReadTrials(folderOf(t, "ann.csv", text+"Practice,demo,9,9,1,1\n", "bo.v2.csv", text))
	want.Text(t, people.Behaviour(), "participant", "ann", "bo.v2")
	want.Text(t, hebbkit.Count(people.Trials(), "file"), "n", "500", "500")
}

func TestExperimentsSavedTogetherAreReadApart(t *testing.T) {
	diagonal := design{fiveLevels, fiveLevels, tasks{line(1, 1, -6), line(-1, 1, 0)}, false}
	both := hebbkit.PeopleFrom(hebbkit.Concat(hebbkit.Label(paperLike.trials(), "experiment", "1a"),
		hebbkit.Label(diagonal.trials(), "experiment", "1b")))
	want.Text(t, hebbkit.Count(both.Behaviour(), "experiment"), "n", "4", "4")
	if asCSV(t, hebbkit.PeopleFrom(both.Trials()).Trials()) != asCSV(t, both.Trials()) {
		t.Error("the trials changed")
	}
}

func TestAMeasureThatADesignCannotSupportHasAReason(t *testing.T) {
	two := hebbkit.ReadTrials(awkward("two_levels.csv"))
	want.Numbers(t, two.Behaviour(), "accuracy", 0, 0.8125, 0.9375)
	want.Numbers(t, two.Behaviour(), "relevant_slope", 0, math.NaN(), math.NaN())
	want.Text(t, two.GroupBy("participant").Tests("relevant_slope", "lapse"),
		"note", "relevant_slope needs three levels", "lapse needs five stimuli")
	note := hebbkit.PeopleFrom(hebbkit.Where(paperLike.trials(), "task", 1)).Behaviour().Col("note").Elem(0).String()
	if !strings.HasPrefix(note, "congruency needs") {
		t.Errorf("with one task the note is %q", note)
	}
	six := hebbkit.ReadTrials(awkward("six_coherences.csv"))
	want.Numbers(t, six.Behaviour(), "accuracy", 5e-5, 0.8472)
	networks := hebbkit.Sweep(quick(hebbkit.Hebbian, hebbkit.Blocked)...)
	want.Error(t, networks.Fit(six).Err, "these people saw others")
	want.NoError(t, networks.Fit(two).Err)
}

func TestDesignsThatAreRefused(t *testing.T) {
	two := []float64{0, 1}
	trials := design{two, two, tasks{line(1, 0, -0.5), line(0, 1, -0.5)}, false}.trials()
	for mention, df := range map[string]dataframe.DataFrame{
		"a straight line": design{
			two, two, tasks{func(x, y float64) float64 { return (x - 0.5) * (y - 0.5) }}, false,
		}.trials(),
		"map the column that names": hebbkit.Rename(trials, "task", "cue"),
		`"11" is in only 1 of 321`: hebbkit.Concat(trials,
			hebbkit.Derive(hebbkit.Head(trials, 1), "x", func(hebbkit.Row) int { return 11 })),
		`1 trials in "b"`: hebbkit.Concat(hebbkit.Label(trials, "group", "a"),
			hebbkit.Label(hebbkit.Head(trials, 1), "group", "b")),
		"go/no-go":           hebbkit.Rename(hebbkit.Recode(trials, "choice", false, nil), "reward", "answer"),
		"two or more levels": hebbkit.Where(trials, "y", 1),
		"not the reward received": hebbkit.Derive(trials, "reward", func(r hebbkit.Row) float64 {
			return r.Number("reward") * r.Number("choice")
		}),
		"the two designs in separate": hebbkit.Derive(trials, "reward", func(r hebbkit.Row) float64 {
			return map[bool]float64{true: r.Number("x") - 0.5, false: r.Number("reward")}[r.Number("age") == 50]
		}),
		"no column for choice among": hebbkit.Rename(trials, "choice", "key"),
	} {
		want.Error(t, hebbkit.PeopleFrom(df).Err(), mention)
	}
}
