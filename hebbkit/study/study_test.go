package study_test

import (
	"errors"
	"fmt"
	"reflect"
	"testing"

	"github.com/go-gota/gota/dataframe"

	"hebbkit.local/hebbkit"
	"hebbkit.local/hebbkit/internal/datatest"
	"hebbkit.local/hebbkit/internal/want"
)

// halfMissed accepts on one pass through the conditions and misses the next.
func halfMissed(t *testing.T) *hebbkit.People {
	text := "participant,group,phase,task,x,y,reward,choice\n"
	for trial := range 100 {
		task, levels := trial/25%2, []int{trial/5%5 - 2, trial%5 - 2}
		text += fmt.Sprintf("p,blocked,test,%d,%d,%d,%d,%s\n",
			task+1, levels[0], levels[1], levels[task], []string{"1", ""}[trial/50])
	}
	return hebbkit.ReadTrials(want.File(t, "missed.csv", text))
}

func TestMissedTrialsAreLeftOutOfChoicesUnlessAsPublished(t *testing.T) {
	people := halfMissed(t)
	networks := hebbkit.Train(hebbkit.Hebbian, hebbkit.Blocked, quick()...)
	ofPeople := func(s *hebbkit.Study) dataframe.DataFrame { return hebbkit.Where(s.Choices(), "learner", "people") }
	want.Numbers(t, hebbkit.Average(people.Choices()), "accept", 0, 1)
	want.Numbers(t, people.Behaviour(), "accuracy", 0, 0.25)
	for _, choices := range []dataframe.DataFrame{
		people.AsPublished().Choices(), people.AsPublished().Groups("blocked").Choices(),
		ofPeople(hebbkit.Compare(people, networks).AsPublished()),
		ofPeople(hebbkit.Compare(people, networks.AsPublished())),
	} {
		want.Numbers(t, hebbkit.Average(choices), "accept", 0, 0.5)
	}
	want.Numbers(t, people.AsPublished().Behaviour(), "accuracy", 0, 0.25)
	want.Numbers(t, hebbkit.Average(people.Choices()), "accept", 0, 1)
	if asCSV(t, networks.Psychophysics()) == asCSV(t, hebbkit.Join(networks.AsPublished()).Psychophysics()) {
		t.Error("the paper's loss gives the likelihood's fits")
	}
}

func TestComparingPeopleWithPeople(t *testing.T) {
	capitalised := hebbkit.ReadTrials(awkward("groups_capitalised.csv"))
	both := hebbkit.Compare(hebbkit.ReadTrials(awkward("row_per_screen.csv")), capitalised)
	want.Text(t, both.Behaviour(), "experiment", "row_per_screen",
		"row_per_screen", "groups_capitalised", "groups_capitalised")
	want.NoError(t, both.PlotChoices().Err())
	want.Numbers(t, hebbkit.Summarise(both.Choices(), "accept"), "n", 0, 4)
	want.Text(t, hebbkit.Compare(halfMissed(t), halfMissed(t)).Behaviour(), "experiment", "missed", "missed (2)")
	want.Error(t, hebbkit.Compare(capitalised, capitalised).Err(), "twice")
}

func TestSeveralOfTheAuthorsExperiments(t *testing.T) {
	datatest.Use(t)
	both := hebbkit.Humans("1a", "1b")
	if err := errors.Join(hebbkit.Humans("1a").Err(), hebbkit.Humans("1b").Err()); err != nil {
		t.Skip(err)
	}
	compared := hebbkit.Compare(hebbkit.Humans("1a"), hebbkit.Humans("1b"))
	for _, df := range []dataframe.DataFrame{both.Behaviour(), compared.Behaviour()} {
		want.Numbers(t, hebbkit.Summarise(hebbkit.Where(df, "group", "blocked200"), "accuracy", "experiment"),
			"mean", 5e-5, 0.9177, 0.7911)
	}
	want.Numbers(t, hebbkit.Summarise(both.Trials(), "correct"), "n", 0, 176+166)
	want.Numbers(t, both.BlockedAndInterleaved().Tests("accuracy"), "df", 0, 93, 84)
	want.Error(t, hebbkit.Rank(both, hebbkit.Train(hebbkit.Hebbian, hebbkit.Blocked)).Err(), "one at a time")
}

func TestReactionTimesOfOneOrThreeTasks(t *testing.T) {
	for _, angles := range [][]float64{{0}, {0, 60, 120}} {
		people := hebbkit.Train(hebbkit.Hebbian, hebbkit.Blocked,
			hebbkit.Angles(angles...), hebbkit.Runs(1), hebbkit.Trials(60)).Simulate(1)
		want.Text(t, hebbkit.Where(people.ReactionTimes(), "phase", "test"),
			"stimulus", "congruent", "neutral", "incongruent")
	}
}

func TestEveryMethodOfAnEmptyResultGivesAnError(t *testing.T) {
	for _, empty := range []any{
		(*hebbkit.Result)(nil), (*hebbkit.People)(nil), (*hebbkit.Study)(nil), (*hebbkit.Ranking)(nil),
		(*hebbkit.ContinualResult)(nil), (*hebbkit.Table)(nil),
		&hebbkit.Result{}, &hebbkit.People{}, &hebbkit.Study{}, &hebbkit.Ranking{}, &hebbkit.ContinualResult{},
	} {
		if source, ok := empty.(hebbkit.Source); ok && hebbkit.Compare(source).Err() == nil {
			t.Errorf("an empty %T can be compared", empty)
		}
		for method, call := range reflect.ValueOf(empty).Methods() {
			var arguments []reflect.Value
			for in := range call.Type().Ins() {
				if in.Kind() != reflect.Slice {
					arguments = append(arguments, reflect.Zero(in))
				}
			}
			for _, result := range call.Call(arguments) {
				if errorOf(result.Interface()) == nil {
					t.Errorf("%T.%s gives no error", empty, method.Name)
				}
			}
		}
	}
}

func errorOf(result any) error {
	switch v := result.(type) {
	case dataframe.DataFrame:
		return v.Err
	case hebbkit.Curriculum:
		return hebbkit.Train(hebbkit.Hebbian, v).Err()
	case interface{ Err() error }:
		return v.Err()
	}
	err, _ := result.(error)
	return err
}

func TestWorkBeyondMemoryIsRefusedBeforeItStarts(t *testing.T) {
	endless := hebbkit.Trials(1e9)
	many := hebbkit.Train(hebbkit.Hebbian, hebbkit.Blocked, hebbkit.Runs(5000), endless)
	var large []*hebbkit.Result
	var sources []hebbkit.Source
	for seed := range 4 {
		large = append(large,
			hebbkit.Train(hebbkit.Hebbian, hebbkit.Blocked, hebbkit.Runs(80_000), hebbkit.Seed(seed), endless))
		sources = append(sources, large[seed])
	}
	want.NoError(t, large[0].Settings().Err)
	for _, err := range []error{
		many.Activity().Err, many.Weights().Err, large[0].LearningCurves().Err,
		hebbkit.Join(large...).Err(), hebbkit.Compare(sources...).Err(),
		hebbkit.Train(hebbkit.OWM, hebbkit.Blocked, hebbkit.Hidden(100_000), hebbkit.Runs(1)).Err(),
	} {
		want.Error(t, err, "GiB of memory")
	}
}
