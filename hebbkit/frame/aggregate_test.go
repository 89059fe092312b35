package frame_test

import (
	"math"
	"testing"

	"github.com/go-gota/gota/dataframe"

	"hebbkit.local/hebbkit"
	"hebbkit.local/hebbkit/internal/want"
)

// unevenRows has the means 1, 2 and 6 in group a, and 3 and 5 in group b.
func unevenRows(learner string) dataframe.DataFrame {
	table := hebbkit.NewTable("group", learner, "v")
	for i, values := range [][]any{{0, 2}, {2, 2, 2, 2, nil}, {6}, {2, 4}, {5, 5, 5}} {
		for _, v := range values {
			table.Add([]string{"a", "b"}[i/3], i+1, v)
		}
	}
	return table.Frame()
}

func TestTheLearnerIsTheUnit(t *testing.T) {
	for _, learner := range []string{"participant", "Participant", "subject", "run", "id"} {
		df := unevenRows(learner)
		summary := hebbkit.Summarise(df, "v", "group")
		want.Numbers(t, summary, "n", 0, 3, 2)
		want.Numbers(t, summary, "mean", 1e-12, 3, 4)
		want.Numbers(t, summary, "sd", 1e-12, math.Sqrt(7), math.Sqrt2)
		want.Numbers(t, hebbkit.Average(df, "group"), "v", 1e-12, 3, 4)
		want.Numbers(t, hebbkit.Plot(df).Bars("group", "v").Numbers(),
			"ci_low", 1e-5, 3-4.302653*math.Sqrt(7.0/3), 4-12.706205)
		// The pooled variance is (2·7 + 2)/3.
		want.Numbers(t, hebbkit.Student(df, "v", "group"), "t", 1e-12, -1/math.Sqrt(16.0/3*(1.0/3+1.0/2)))
		want.Numbers(t, hebbkit.Welch(df, "v", "group"), "t", 1e-12, -1/math.Sqrt(7.0/3+1))
		want.Numbers(t, hebbkit.OneSample(df, "v", 0, "group"), "t", 1e-12, 3/math.Sqrt(7.0/3), 4)
		want.Numbers(t, hebbkit.Paired(hebbkit.Label(df, "zero", 0), "v", "zero", "group"), "df", 0, 2, 1)
		want.Numbers(t, hebbkit.Summarise(df, "v", learner), "n", 0, 2, 4, 1, 2, 3)
		if mean := hebbkit.Mean(df, "v"); math.Abs(mean-17.0/5) > 1e-12 {
			t.Errorf("the mean over %s is %v", learner, mean)
		}
	}
}

func TestAnotherUnitOrNone(t *testing.T) {
	want.Numbers(t, hebbkit.Summarise(hebbkit.Unit(unevenRows("animal"), "animal"), "v", "group"), "n", 0, 3, 2)
	byAnimal := func(group string) dataframe.DataFrame {
		return hebbkit.Unit(hebbkit.Where(unevenRows("animal"), "group", group), "animal")
	}
	want.Numbers(t, hebbkit.Summarise(hebbkit.Concat(byAnimal("a"), byAnimal("b")), "v"), "n", 0, 5)
	everyRow := hebbkit.Unit(unevenRows("participant"))
	want.Numbers(t, hebbkit.Summarise(hebbkit.Where(everyRow, "group", "a"), "v"), "n", 0, 7)
	want.Numbers(t, hebbkit.Student(everyRow, "v", "group"), "df", 0, 10)
	want.Error(t, hebbkit.Unit(everyRow, "litter").Err, `no column "litter"`)
}

func TestRunOneOfTwoModelsIsTwoLearners(t *testing.T) {
	r := hebbkit.Sweep(hebbkit.Vanilla, hebbkit.Hebbian, hebbkit.Blocked,
		hebbkit.Alpha(0, 0.5), hebbkit.Runs(3), hebbkit.Trials(100))
	want.Numbers(t, hebbkit.Summarise(r.Choices(), "accept"), "n", 0, 12)
	want.Numbers(t, hebbkit.Summarise(hebbkit.Compare(r).Choices(), "accept", "task"), "n", 0, 12, 12)
	want.Numbers(t, hebbkit.Student(r.Choices(), "accept", "model"), "df", 0, 10)
	want.Error(t, hebbkit.PairedBy(r.Behaviour(), "accuracy", "alpha").Err, `Unit(df, "run")`)

	seeded := func(seed int) dataframe.DataFrame {
		return hebbkit.Train(hebbkit.Hebbian, hebbkit.Blocked, hebbkit.Runs(3),
			hebbkit.Trials(100), hebbkit.Seed(seed)).Choices()
	}
	want.Numbers(t, hebbkit.Summarise(hebbkit.Concat(seeded(1), seeded(2)), "accept"), "n", 0, 6)
	want.Numbers(
		t,
		hebbkit.Summarise(hebbkit.Concat(hebbkit.Where(seeded(1), "task", 1), hebbkit.Where(seeded(1), "task", 2)),
			"accept"),
		"n",
		0,
		3,
	)
}

func TestLevelsThatShareLearnersArePaired(t *testing.T) {
	const measure, condition = "rt", "cond"
	df := hebbkit.ReadCSV(awkward("long_paired.csv"))
	want.Error(t, hebbkit.Student(df, measure, condition).Err, "PairedBy")
	want.Error(t, hebbkit.Student(hebbkit.ReadTrials(awkward("row_per_screen.csv")).Trials(), "correct", "task").Err,
		"paired test")
	want.Error(t, hebbkit.Welch(df, measure, condition).Err, "PairedBy")
	want.Error(t, hebbkit.Paired(df, measure, condition).Err, "PairedBy")
	want.Numbers(t, hebbkit.PairedBy(df, measure, condition), "t", 5e-4, -11.418) // stay - switch
	want.Numbers(t, hebbkit.PairedBy(hebbkit.Sort(df, measure), measure, condition), "df", 0, 3)
	want.Error(t, hebbkit.PairedBy(hebbkit.Pick(df, measure, condition), measure, condition).Err,
		"needs a column participant")
}
