package fit_test

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"gonum.org/v1/gonum/stat/distuv"

	"hebbkit.local/hebbkit"
	"hebbkit.local/hebbkit/internal/datatest"
	"hebbkit.local/hebbkit/internal/want"
	"hebbkit.local/hebbkit/stats"
	"hebbkit.local/hebbkit/study"
)

func experiment1a(t *testing.T) *hebbkit.People {
	t.Helper()
	datatest.Use(t)
	people := hebbkit.Humans()
	if study.Unavailable(people.Err()) {
		t.Skip(people.Err())
	}
	return people
}

// learners are simulated people with training trials.
func learners(lapse float64, settings ...hebbkit.Setting) *hebbkit.People {
	return hebbkit.Sweep(append(settings, hebbkit.Blocked,
		hebbkit.Interleaved, hebbkit.Trials(400), hebbkit.Runs(20))...).
		Simulate(4, hebbkit.Population{Training: true, Lapse: lapse})
}

func TestRankingByTrialFindsTheModelThatMadeThePeople(t *testing.T) {
	shared := []hebbkit.Setting{hebbkit.CueScale(2), hebbkit.AllCentred, hebbkit.ReadoutSD(0.1), hebbkit.Hidden(48)}
	models := [][]hebbkit.Setting{
		{hebbkit.Vanilla}, {hebbkit.Hebbian, hebbkit.Eta(0.01)},
		{hebbkit.SluggishHebbian, hebbkit.Eta(0.01)}, {hebbkit.AllInputOja, hebbkit.Eta(0.01)},
		{hebbkit.ManualGating}, {hebbkit.OWM}, {hebbkit.EWC, hebbkit.Penalty(1000)}, {hebbkit.SI, hebbkit.Penalty(10)},
	}
	var rivals []*hebbkit.Result
	for i := range models {
		models[i] = append(models[i], shared...)
		rivals = append(rivals, hebbkit.Sweep(append(models[i], hebbkit.Rate(0.03, 0.1, 0.3), hebbkit.Runs(4))...))
	}
	for _, settings := range models {
		truth := fmt.Sprint(settings[0])
		ranking := hebbkit.RankByTrial(learners(0.05, append(settings, hebbkit.Rate(0.1), hebbkit.Temperature(1))...),
			rivals...)
		want.Text(t, hebbkit.Head(ranking.Summary(), 2), "learner", "ceiling", truth)
		fitted := hebbkit.Where(ranking.Settings(), "learner", truth)
		want.Text(t, fitted, "settings", "rate 0.1")
		if truth != "manual-gating" { // its runs differ so much that their differences pass for a higher temperature
			want.Numbers(t, fitted, "temperature", 0.25, 1)
			want.Numbers(t, fitted, "lapse", 0.02, 0.05)
		}
	}
}

// copycat answers with the reward of the last trial that it learned from.
type copycat struct{ reward float32 }

func (c *copycat) Learn(_ *hebbkit.Net, trial *hebbkit.Trial) { c.reward = trial.Reward }
func (c *copycat) Forward(_ *hebbkit.Net, trial *hebbkit.Trial) float32 {
	return c.reward + trial.Reward
}

func TestAChoiceIsPredictedBeforeItsRewardIsSeen(t *testing.T) {
	cheat := hebbkit.Vanilla.WithRule("copycat", func() hebbkit.Rule { return &copycat{} })
	summary := hebbkit.RankByTrial(learners(0, hebbkit.Hebbian, hebbkit.Rate(0.3), hebbkit.Temperature(1)),
		hebbkit.Sweep(cheat)).Summary()
	want.Numbers(t, hebbkit.Where(summary, "learner", "copycat"), "score", 0.005, math.Log(0.5))
	want.Numbers(t, hebbkit.Where(summary, "learner", "copycat"), "seed_sd", 1e-12, 0)
}

// knower answers without noise, and has no random start for a ranking to miss.
type knower struct{ seen float32 }

func (k *knower) Learn(*hebbkit.Net, *hebbkit.Trial) { k.seen++ }
func (k *knower) Forward(_ *hebbkit.Net, trial *hebbkit.Trial) float32 {
	return min(1, k.seen/100)*(trial.Cue[0]*float32(trial.X)+trial.Cue[1]*float32(trial.Y)) + 0.3
}

func TestTheTrueModelDoesNotBeatTheCeiling(t *testing.T) {
	model := hebbkit.Vanilla.WithRule("true", func() hebbkit.Rule { return &knower{} })
	for _, temperature := range []float64{0.1, 0.5, 3} {
		settings := []hebbkit.Setting{model, hebbkit.CueScale(1), hebbkit.Alpha(0.3), hebbkit.SluggishAtTest}
		people := learners(0, append(settings, hebbkit.Temperature(temperature))...)
		want.Text(t, hebbkit.Head(hebbkit.RankByTrial(people, hebbkit.Sweep(settings...)).Summary(), 2),
			"learner", "ceiling", "true")
	}
}

func TestAFrozenRankingFitsNothingToNewPeople(t *testing.T) {
	candidates := hebbkit.Sweep(hebbkit.Hebbian, hebbkit.Rate(0.1, 0.5))
	chosen := hebbkit.RankByTrial(learners(0, hebbkit.Hebbian, hebbkit.Rate(0.1), hebbkit.Temperature(1)), candidates)
	others := learners(0.2, hebbkit.Hebbian, hebbkit.Rate(0.5), hebbkit.Temperature(1))
	frozen := chosen.On(others)
	if asCSV(t, hebbkit.Sort(frozen.Settings(), "learner")) != asCSV(t, hebbkit.Sort(chosen.Settings(), "learner")) {
		t.Error("the settings moved")
	}
	refitted := hebbkit.RankByTrial(others, candidates)
	if rankedValue(t, frozen.Summary(), "hebbian", "score") > rankedValue(t,
		refitted.Summary(), "hebbian", "score")-0.01 {
		t.Error("settings for other people do as well as their own")
	}
}

func TestSeedsShowAnOrderThatIsChance(t *testing.T) {
	twin := hebbkit.Vanilla.WithRule("twin", func() hebbkit.Rule { return &Fading{JoltEvery: 50} })
	other := hebbkit.Vanilla.WithRule("other", func() hebbkit.Rule { return &Fading{JoltEvery: 50} })
	ranking := hebbkit.RankByTrial(learners(0, hebbkit.Vanilla), hebbkit.Sweep(twin, other))
	seeds := ranking.Seeds()
	if seeds.Nrow() != 10 || hebbkit.Count(seeds, "score").Nrow() != 5 ||
		!(rankedValue(t, ranking.Summary(), "twin", "seed_sd") > 0) {
		t.Errorf("twins should tie in each of five different draws: %v", seeds)
	}
}

// An independent script scored this curve on the same folds, under the paper's conventions.
func TestTheCurveHasItsReferenceScore(t *testing.T) {
	networks := hebbkit.Sweep(hebbkit.Vanilla, hebbkit.Blocks(200), hebbkit.Blocks(20),
		hebbkit.Blocks(2), hebbkit.Interleaved, hebbkit.Trials(10), hebbkit.Runs(1))
	summary := hebbkit.Rank(experiment1a(t).AsPublished(), networks).Summary()
	want.Numbers(t, hebbkit.Where(summary, "learner", "curve", "learning curve"), "score", 0.00005, -0.4184, -0.4184)
}

// powerOfT is that of a two-sided test at 0.05, from the noncentral t distribution.
func powerOfT(d float64, n int) float64 {
	df := float64(2*n - 2)
	critical := distuv.StudentsT{Sigma: 1, Nu: df}.Quantile(0.975)
	shifted := distuv.NoncentralT{Nu: df, Mu: d * math.Sqrt(float64(n)/2)}
	return 1 - shifted.CDF(critical) + shifted.CDF(-critical)
}

func TestPowerForTheAccuracyEffectOf1a(t *testing.T) {
	people := experiment1a(t).BlockedAndInterleaved()
	d := 2.3237 * math.Sqrt(1.0/48+1.0/47) // from the paper's t
	want.Numbers(t, people.Power("accuracy", 20, 47, 70), "power",
		0.025, powerOfT(d, 20), powerOfT(d, 47), powerOfT(d, 70))

	// Simulated people miss no trials, and the spread is an estimate, so d may
	// be off by a quarter of its standard error.
	simulated := hebbkit.Sweep(hebbkit.SluggishHebbian, hebbkit.Blocked, hebbkit.Interleaved, hebbkit.Runs(200)).
		Power("accuracy", people, 70)
	want.Numbers(t, simulated, "d", math.Sqrt(1.0/48+1.0/47)/4, d)
	want.Numbers(t, simulated, "power", 0.025, powerOfT(hebbkit.Mean(simulated, "d"), 70))
}

func TestASpreadIsRecoveredWithoutItsSamplingError(t *testing.T) {
	networks := func(settings ...hebbkit.Setting) *hebbkit.Result {
		return hebbkit.Train(hebbkit.Hebbian, hebbkit.Blocked,
			append(settings, hebbkit.Trials(2000), hebbkit.Runs(200))...)
	}
	accuracy := func(p *hebbkit.People) stats.Description {
		return stats.Describe(hebbkit.Numbers(p.Behaviour(), "accuracy"))
	}
	clones := networks(hebbkit.Seed(2), hebbkit.Temperature(1)).Simulate(2, hebbkit.Population{Lapse: 0.15})
	expected, got := accuracy(clones), accuracy(networks().Simulate(2, hebbkit.Population{Like: clones}))
	// Fits to each person would add their error to the spread, and multiply it by √2.
	if math.Abs(got.Mean-expected.Mean) > 4*math.Sqrt2*expected.SEM ||
		got.SD > 1.25*expected.SD || got.SD < 0.8*expected.SD {
		t.Errorf("accuracy %.3f ± %.3f, want %.3f ± %.3f", got.Mean, got.SD, expected.Mean, expected.SD)
	}
}

func TestBadPredictionsAreExplained(t *testing.T) {
	networks := briefly(hebbkit.Hebbian)
	people := learners(0, hebbkit.Vanilla)
	for expected, err := range map[string]error{
		"no training trials":       hebbkit.RankByTrial(networks.Simulate(1), hebbkit.Sweep(hebbkit.Hebbian)).Err(),
		"trials does not apply":    hebbkit.RankByTrial(people, networks).Err(),
		"already trained":          hebbkit.RankByTrial(people, networks.Continue(hebbkit.Blocked)).Err(),
		"a model and a curriculum": hebbkit.Rank(people, hebbkit.Sweep(hebbkit.Hebbian)).Err(),
		"from 0 to 0.5":            networks.Simulate(1, hebbkit.Population{Lapse: 2}).Err(),
		"Like or Lapse":            networks.Simulate(1, hebbkit.Population{Lapse: 0.1, Like: people}).Err(),
		"sizes of group":           networks.Power("accuracy", people, 1).Err,
		"power needs people":       networks.Power("accuracy", nil, 10).Err,
		"unknown measure":          people.Power("skill", 10).Err,
		"two groups":               people.Groups("blocked").Power("accuracy", 10).Err,
	} {
		want.Error(t, err, expected)
	}
}

func TestAFrozenLearningCurveAppliesToPeopleWithEqualPractice(t *testing.T) {
	people := func(settings ...hebbkit.Setting) *hebbkit.People {
		return hebbkit.Sweep(append(settings, hebbkit.Hebbian, hebbkit.Rate(0.1), hebbkit.Temperature(1),
			hebbkit.Runs(20))...).Simulate(4, hebbkit.Population{Training: true})
	}
	networks := hebbkit.Sweep(hebbkit.Vanilla, hebbkit.Blocked, hebbkit.Interleaved,
		hebbkit.Sequence(1, 1, 1, 1, 1, 1, 1, 2), hebbkit.Trials(400), hebbkit.Runs(2))
	chosen := hebbkit.Rank(people(hebbkit.Sequence(1, 1, 1, 1, 1, 1, 1, 2), hebbkit.Trials(400)), networks)
	fitted := asCSV(t, hebbkit.Where(chosen.Settings(), "learner", "learning curve"))
	if !strings.Contains(fitted, "half learnt") {
		t.Fatalf("unequal practice needed no learning term: %s", fitted)
	}
	frozen := chosen.On(people(hebbkit.Blocked, hebbkit.Trials(400)))
	if got := asCSV(t, hebbkit.Where(frozen.Settings(), "learner", "learning curve")); got != fitted {
		t.Errorf("got %s, want %s", got, fitted)
	}
}
