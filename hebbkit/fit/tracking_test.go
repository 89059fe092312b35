package fit_test

import (
	"math"
	"testing"

	"github.com/go-gota/gota/dataframe"

	"hebbkit.local/hebbkit"
	"hebbkit.local/hebbkit/internal/want"
)

func scoreOf(ranking *hebbkit.Ranking, learner string) float64 {
	return hebbkit.Mean(hebbkit.Where(ranking.Summary(), "learner", learner), "score")
}

// Independent scripts scored −0.3350 on the same folds of 1a, and then −0.4140 and −0.4213.
func TestTrackReachesTheReferenceScores(t *testing.T) {
	tracked := hebbkit.Track(experiment1a(t))
	for reference, ranking := range map[float64]*hebbkit.Ranking{
		-0.3350: tracked,
		-0.4140: tracked.On(hebbkit.Humans("2a")),
		-0.4213: tracked.On(hebbkit.Humans("1b")),
	} {
		if got := scoreOf(ranking, "learning curve"); !(math.Abs(got-reference) < 0.0003) {
			t.Errorf("the learning curve scores %.4f, and not %.4f", got, reference)
		}
	}
}

func TestTrackFollowsAnyNumberOfTasks(t *testing.T) {
	angles := hebbkit.Angles(0, 60, 120)
	people := hebbkit.Train(hebbkit.Vanilla, hebbkit.Interleaved, angles,
		hebbkit.Trials(150), hebbkit.Runs(10), hebbkit.Temperature(1)).
		Simulate(1, hebbkit.Population{Training: true, Lapse: 0.05})
	tracked := hebbkit.Track(people, hebbkit.Sweep(hebbkit.Vanilla, angles))
	want.Text(t, hebbkit.Sort(tracked.Summary(), "learner"), "learner",
		"curve", "learning curve", "rewards only", "vanilla")
	const eachTask = 10 * (150 + 75) * 3
	want.Numbers(t, hebbkit.Count(tracked.Weights(), "task"), "n", 0, eachTask, eachTask, eachTask)
	want.NoError(t, tracked.PlotWeights().Err())

	// The score must be that of the predictions, which are made before each choice.
	predicted := hebbkit.Merge(people.Trials(), tracked.Predictions(), "group", "participant", "trial")
	scored := hebbkit.Derive(predicted, "score", func(r hebbkit.Row) float64 {
		return math.Log(math.Abs(1 - r.Number("choice") - r.Number("accept")))
	})
	want.Numbers(t, hebbkit.Where(tracked.Summary(), "learner", "learning curve"), "score", 1e-6,
		hebbkit.Mean(scored, "score"))
}

func TestTrackFollowsOwnTrialsWithoutTraining(t *testing.T) {
	networks := hebbkit.Train(hebbkit.Vanilla, hebbkit.Interleaved,
		hebbkit.Trials(300), hebbkit.Runs(6), hebbkit.Temperature(2))
	nineStimuli := hebbkit.Where(hebbkit.Where(networks.Simulate(6).Trials(), "x", -1, 0, 1), "y", -1, 0, 1)
	tracked := hebbkit.Track(hebbkit.PeopleFrom(nineStimuli))
	if score := scoreOf(tracked, "learning curve"); !(score > math.Log(0.5)) {
		t.Errorf("the score is %g", score)
	}
	if weight := hebbkit.Mean(hebbkit.Where(tracked.Weights(), "weight", "relevant"), "smoothed"); !(weight > 0.5) {
		t.Errorf("the relevant weight is %g", weight)
	}
}

func TestLaterChoicesMoveNoEarlierPredictionOfAFrozenTracker(t *testing.T) {
	people := learners(0.05, hebbkit.Vanilla)
	flipped := hebbkit.Derive(people.Trials(), "choice", func(r hebbkit.Row) float64 {
		if r.Number("trial") >= 300 {
			return 1 - r.Number("choice")
		}
		return r.Number("choice")
	})
	tracked := hebbkit.Track(people)
	upTo := func(last float64, trials dataframe.DataFrame) dataframe.DataFrame {
		predictions := tracked.On(hebbkit.PeopleFrom(hebbkit.Pick(trials,
			"group", "participant", "phase", "task", "x", "y", "reward", "choice"))).Predictions()
		return hebbkit.Where(predictions, "trial", func(trial float64) bool { return trial <= last })
	}
	want.Numbers(t, upTo(300, flipped), "accept", 0, hebbkit.Numbers(upTo(300, people.Trials()), "accept")...)
	if hebbkit.Mean(upTo(301, flipped), "accept") == hebbkit.Mean(upTo(301, people.Trials()), "accept") {
		t.Error("the next prediction does not move")
	}
}

func TestOnlyTrackHasWeights(t *testing.T) {
	ranking := hebbkit.RankByTrial(learners(0, hebbkit.Vanilla), hebbkit.Sweep(hebbkit.Vanilla))
	want.Error(t, ranking.Weights().Err, "made by Track")
}
