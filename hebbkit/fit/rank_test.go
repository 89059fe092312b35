package fit_test

import (
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/go-gota/gota/dataframe"

	"hebbkit.local/hebbkit"
)

// briefly sweeps short runs on the paper's two curricula.
func briefly(settings ...hebbkit.Setting) *hebbkit.Result {
	return hebbkit.Sweep(append(settings, hebbkit.Blocked, hebbkit.Interleaved, hebbkit.Trials(400), hebbkit.Runs(10),
		hebbkit.CueScale(2), hebbkit.AllCentred)...)
}

func rankedValue(t *testing.T, df dataframe.DataFrame, learner, column string) float64 {
	t.Helper()
	if df.Err != nil {
		t.Fatal(df.Err)
	}
	return hebbkit.Mean(hebbkit.Where(df, "learner", learner), column)
}

func TestTheGeneratingModelWinsTheRanking(t *testing.T) {
	rates := hebbkit.Rate(0.03, 0.1, 0.3)
	models := []hebbkit.Model{hebbkit.Vanilla, hebbkit.Hebbian, hebbkit.SluggishHebbian}
	rivals := briefly(models[0], models[1], models[2], rates, hebbkit.Eta(0.01))
	for _, truth := range models {
		settings := []hebbkit.Setting{truth, hebbkit.Rate(0.1), hebbkit.Temperature(1), hebbkit.Seed(2)}
		if truth.String() != "vanilla" {
			settings = append(settings, hebbkit.Eta(0.01))
		}
		ranking := hebbkit.Rank(briefly(settings...).Simulate(10), rivals)
		for _, other := range models {
			high := rankedValue(t, ranking.Summary(), other.String(), "lead_high")
			if (other.String() == truth.String()) != (high == 0) || high > 0 {
				t.Errorf("with people simulated from %s, the lead of %s is at most %g", truth, other, high)
			}
		}
		chosen := hebbkit.Where(ranking.Settings(), "learner", truth.String())
		got := chosen.Col("settings").Records()[0]
		temperature := hebbkit.Mean(chosen, "temperature")
		if got != "rate 0.1" || temperature < 0.6 || temperature > 1.5 {
			t.Errorf("%s was fitted with %s and T = %g, not rate 0.1 and T = 1", truth, got, temperature)
		}
		if first := ranking.Summary().Col("learner").Records()[0]; first != "ceiling" {
			t.Errorf("%s beat the ceiling", first)
		}
	}
}

// fivePeople always answer rightly, or if listed wrongly, on the conditions whose reward is not 0.
func fivePeople(t *testing.T, wrong ...int) *hebbkit.People {
	t.Helper()
	var text strings.Builder
	text.WriteString("participant,group,phase,task,x,y,reward,choice\n")
	for person := range 5 {
		for i := range 50 {
			task, x, y := i/25+1, i%25/5-2, i%5-2
			if reward := []int{x, y}[task-1]; reward != 0 {
				fmt.Fprintf(&text, "p%d,blocked,test,%d,%d,%d,%d,%t\n",
					person, task, x, y, reward, reward > 0 != slices.Contains(wrong, person))
			}
		}
	}
	file := filepath.Join(t.TempDir(), "trials.csv")
	if err := os.WriteFile(file, []byte(text.String()), 0o600); err != nil {
		t.Fatal(err)
	}
	return hebbkit.ReadTrials(file)
}

func TestAHeldOutPersonHasNoSayInTheirOwnPrediction(t *testing.T) {
	scores := hebbkit.Rank(fivePeople(t, 0), briefly(hebbkit.Hebbian)).Scores()
	contrary := hebbkit.Where(scores, "participant", "p0")
	for learner, expected := range map[string]float64{
		"ceiling":      math.Log(1.0 / 5),
		"other people": math.Log(0.5 / 5),
		// The other four never lapse, so the fit to them all but rules this person out.
		"rewards only": math.Log(1e-12),
	} {
		if got := rankedValue(t, contrary, learner, "score"); math.Abs(got-expected) > 1e-3 {
			t.Errorf("%s scores %g, want %g", learner, got, expected)
		}
	}
}

type repeatedSteps int

func (n repeatedSteps) Learn(net *hebbkit.Net, trial *hebbkit.Trial) {
	for range n {
		net.SGD(trial)
	}
}

func TestAnEditedRuleIsRankedAfresh(t *testing.T) {
	people := briefly(hebbkit.Vanilla).Simulate(4)
	score := func(steps repeatedSteps) (own, vanilla float64) {
		rule := hebbkit.Vanilla.WithRule("mine", func() hebbkit.Rule { return steps })
		summary := hebbkit.Rank(people, briefly(rule, hebbkit.Vanilla)).Summary()
		return rankedValue(t, summary, "mine", "score"), rankedValue(t, summary, "vanilla", "score")
	}
	if own, vanilla := score(1); own != vanilla {
		t.Errorf("one step a trial scores %g, and vanilla %g", own, vanilla)
	}
	if own, _ := score(0); math.Abs(own-math.Log(0.5)) > 0.02 {
		t.Errorf("a rule that learns nothing scores %g", own)
	}
}

func TestRankRulesOutDivergentSettingsAndPoolsSeeds(t *testing.T) {
	ranking := hebbkit.Rank(fivePeople(t), briefly(hebbkit.Hebbian, hebbkit.Eta(0.01, 1000), hebbkit.Seed(1, 2)))
	for column, expected := range map[string]float64{"candidates": 2, "diverged": 1} {
		if got := rankedValue(t, ranking.Settings(), "hebbian", column); got != expected {
			t.Errorf("%s = %g, want %g", column, got, expected)
		}
	}
	if runs := hebbkit.Where(ranking.Behaviour(), "learner", "hebbian").Nrow(); runs != 20 {
		t.Errorf("the fitted model has %d runs, want the 20 of both seeds", runs)
	}
}

func TestPredictingPeopleExplainsBadRequests(t *testing.T) {
	networks := briefly(hebbkit.Hebbian)
	people := networks.Simulate(1)
	broken := hebbkit.Vanilla.WithRule("broken", func() hebbkit.Rule { return nil })
	for expected, err := range map[string]error{
		"nothing to join":             hebbkit.Rank(people).Err(),
		"is empty":                    hebbkit.Rank(nil, networks).Err(),
		`named "interleaved"`:         hebbkit.Rank(people, hebbkit.Train(hebbkit.Hebbian, hebbkit.Blocked)).Err(),
		"no network had":              hebbkit.Rank(people, hebbkit.Train(hebbkit.Hebbian, hebbkit.Blocks(7))).Err(),
		"set Angles to match":         hebbkit.Rank(people, briefly(hebbkit.Hebbian, hebbkit.Angles(45, 135))).Err(),
		"diverged with every setting": hebbkit.Rank(people, briefly(hebbkit.Hebbian, hebbkit.Eta(1000))).Err(),
		"has no rule":                 hebbkit.Rank(people, briefly(broken)).Err(),
		"ranking needs 5": hebbkit.Rank(hebbkit.Train(hebbkit.Hebbian, hebbkit.Blocked, hebbkit.Runs(2)).
			Simulate(1), networks).Err(),
		"one sweep of one model":    briefly(hebbkit.Hebbian, hebbkit.Vanilla).FitEach(people).Err,
		"train on OwnTrials":        networks.OwnOrder(people).Err,
		"0 repeats":                 networks.Simulate(0).Err(),
		"at most 10000000 trials":   networks.Simulate(math.MaxInt).Err(),
		"one group of networks per": briefly(hebbkit.Hebbian, hebbkit.Alpha(0, 0.5)).Simulate(1).Err(),
	} {
		if err == nil || !strings.Contains(err.Error(), expected) {
			t.Errorf("want an error with %q, got %v", expected, err)
		}
	}
}
