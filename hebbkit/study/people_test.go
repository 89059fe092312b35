package study_test

import (
	"fmt"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/go-gota/gota/dataframe"

	"hebbkit.local/hebbkit"
)

const exampleTrials = "../../data/example_trials.csv"

// twoPeople is small enough to work out by hand. 007 has no training, and b no test.
const twoPeople = `participant,group,phase,task,x,y,reward,choice,rt
007,a,test,1,2,1,2,1,0.812
007,a,test,1,-1,2,-1,0,1
007,a,test,2,1,-2,-2,0,2
007,a,test,1,1,0,1,,
007,a,test,1,0,1,0,1,9
007,a,test,1,2,2,2,1,
007,a,test,1,1,1,1,0,7
b,c,train,1,2,1,2,1,0.5
b,c,train,1,-1,2,-1,1,0.5
b,c,train,2,1,-2,-2,0,0.75
`

func trialsFrom(t testing.TB, text string) *hebbkit.People {
	t.Helper()
	path := filepath.Join(t.TempDir(), "trials.csv")
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return hebbkit.ReadTrials(path)
}

func wantRowsOfPeople(t *testing.T, df dataframe.DataFrame, expected ...string) {
	t.Helper()
	var text strings.Builder
	if err := hebbkit.WriteCSV(&text, df); err != nil {
		t.Fatal(err)
	}
	if got, expected := strings.TrimSpace(text.String()), strings.Join(expected, "\n"); got != expected {
		t.Errorf("got\n%s\nwant\n%s", got, expected)
	}
}

func TestPeopleMeasuresWorkedOutByHand(t *testing.T) {
	people := trialsFrom(t, twoPeople)
	wantRowsOfPeople(t, hebbkit.Head(people.Trials(), 5),
		"group,participant,trial,phase,task,x,y,reward,choice,correct,rt",
		"a,007,1,test,1,2,1,2,1,1,0.812", "a,007,2,test,1,-1,2,-1,0,1,1", "a,007,3,test,2,1,-2,-2,0,1,2",
		"a,007,4,test,1,1,0,1,,0,", "a,007,5,test,1,0,1,0,1,,9")
	wantRowsOfPeople(t, people.LearningCurves(),
		"group,participant,phase,trial,n,accuracy", "a,007,test,25,6,0.6666666666666666",
		"c,b,train,25,3,0.6666666666666666")
	wantRowsOfPeople(t, people.Groups("a").MissedTrials(),
		"group,participant,phase,trials,missed,percent_missed,accuracy,accuracy_answered",
		"a,007,train,0,0,,,", "a,007,test,7,1,14.285714285714286,0.6666666666666666,0.8")
	wantRowsOfPeople(t, hebbkit.Where(people.Groups("a").ReactionTimes(), "phase", "test"),
		"group,participant,phase,stimulus,n,rt", "a,007,test,congruent,1,0.812",
		"a,007,test,neutral,0,", "a,007,test,incongruent,2,1.5")
	wantRowsOfPeople(t, people.SwitchCosts(),
		"group,participant,phase,n_stay,n_switch,accuracy_stay,accuracy_switch,accuracy_cost,rt_stay,rt_switch,rt_cost",
		"a,007,train,0,0,,,,,,", "a,007,test,4,2,0.6666666666666666,0.5,0.16666666666666663,1,2,1",
		"c,b,train,1,1,0,1,-1,,0.75,", "c,b,test,0,0,,,,,,")
	wantRowsOfPeople(t, hebbkit.Pick(hebbkit.Summarise(people.Untested(), "task", "participant"), "participant", "n"),
		"participant,n", "007,43", "b,50")
}

func TestPeopleWithoutReactionTimes(t *testing.T) {
	people := trialsFrom(t, strings.Replace(twoPeople, ",rt\n", ",comment\n", 1))
	for column, df := range map[string]dataframe.DataFrame{
		"rt": people.ReactionTimes(), "rt_cost": people.SwitchCosts(),
	} {
		if mean := hebbkit.Mean(df, column); df.Nrow() == 0 || !math.IsNaN(mean) {
			t.Errorf("%s has %d rows with mean %v, want rows that are all missing", column, df.Nrow(), mean)
		}
	}
}

func TestTheTrialThatOpensAPhaseIsNoSwitch(t *testing.T) {
	people := trialsFrom(t, twoPeople+"b,c,test,1,2,1,2,1,5\nb,c,test,1,2,2,2,1,1\n")
	wantRowsOfPeople(t, hebbkit.Pick(people.Groups("c").SwitchCosts(), "phase", "n_stay", "n_switch"),
		"phase,n_stay,n_switch", "train,1,1", "test,1,0")
}

func TestEveryRouteToAPersonsAccuracyAgrees(t *testing.T) {
	people := hebbkit.ReadTrials(exampleTrials)
	test := func(df dataframe.DataFrame) dataframe.DataFrame { return hebbkit.Where(df, "phase", "test") }
	fromTrials := hebbkit.Numbers(hebbkit.Average(test(people.Trials()), "participant"), "correct")
	fromMissed := hebbkit.Numbers(test(people.MissedTrials()), "accuracy")
	n := hebbkit.Numbers(test(people.LearningCurves()), "n")
	binned := hebbkit.Numbers(test(people.LearningCurves()), "accuracy")
	for i, expected := range hebbkit.Numbers(people.Behaviour(), "accuracy") {
		const bins, scored = 8, 160
		fromCurve := 0.0
		for bin := i * bins; bin < (i+1)*bins; bin++ {
			fromCurve += n[bin] * binned[bin] / scored
		}
		for _, got := range []float64{fromTrials[i], fromMissed[i], fromCurve} {
			if !(math.Abs(got-expected) < 1e-12) {
				t.Errorf("participant %d: got %v, want %v", i+1, got, expected)
			}
		}
	}
	if none := hebbkit.Where(people.Untested(), "group", "blocked"); none.Err != nil || none.Nrow() != 0 {
		t.Errorf("untested conditions in a complete design: %v", none)
	}
}

func TestPeopleMeasuresCarryTheError(t *testing.T) {
	people := trialsFrom(t, strings.Replace(twoPeople, "0.812", "soon", 1))
	for _, err := range []error{
		people.Trials().Err, people.LearningCurves().Err, people.MissedTrials().Err, people.ReactionTimes().Err,
		people.SwitchCosts().Err, people.Untested().Err, people.PlotLearningCurves().Err(),
	} {
		if err == nil || !strings.Contains(err.Error(), `row 2, column "rt"`) {
			t.Errorf("got %v", err)
		}
	}
}

func BenchmarkAMillionTrials(b *testing.B) {
	example, err := os.ReadFile(exampleTrials)
	if err != nil {
		b.Fatal(err)
	}
	header, rows, _ := strings.Cut(string(example), "rt\n")
	var text strings.Builder
	text.WriteString(header + "rt\n")
	for copies := range 53 {
		text.WriteString(strings.ReplaceAll(rows, "sim", fmt.Sprint(copies)))
	}
	people := trialsFrom(b, text.String())
	if err := people.Err(); err != nil {
		b.Fatal(err)
	}
	for name, measure := range map[string]func() dataframe.DataFrame{
		"Trials": people.Trials, "Behaviour": people.Behaviour, "SwitchCosts": people.SwitchCosts,
	} {
		b.Run(name, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				measure()
			}
		})
	}
}
