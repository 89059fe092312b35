package study_test

import (
	"path/filepath"
	"testing"

	"github.com/go-gota/gota/dataframe"

	"hebbkit.local/hebbkit"
	"hebbkit.local/hebbkit/internal/want"
)

// alternating has two blocks of 52 trials, whose tasks run 1, 1, 2, 2 and so on in each.
// A switch takes 0.7 s and a stay 0.5 s, but the first trial of a block takes 3 s.
func alternating() dataframe.DataFrame {
	table := hebbkit.NewTable("participant", "block", "task", "x", "y", "reward", "choice", "rt", "odd")
	for block := range 2 {
		for i := range 52 {
			task, x, y := 1+i/2%2, i%5-2, i/5%5-2
			reward, rt := []int{x, y}[task-1], []float64{0.7, 0.5}[i%2]
			if i == 0 {
				rt = 3
			}
			table.Add("a", block, task, x, y, reward, reward > 0, rt, i%2)
		}
	}
	return table.Frame()
}

func TestATrialsPredecessorIsFixedBeforeAnySelection(t *testing.T) {
	people := hebbkit.PeopleFrom(alternating())
	atTest := func(p *hebbkit.People) dataframe.DataFrame { return hebbkit.Where(p.SwitchCosts(), "phase", "test") }
	want.Numbers(t, atTest(people), "n_stay", 0, 52)
	want.Numbers(t, atTest(people), "n_switch", 0, 50)
	want.Numbers(t, atTest(people), "rt_cost", 1e-6, 0.2)
	// No odd trial has the one before it among the odd trials.
	want.Numbers(t, atTest(people.Where("odd", 1)), "n_stay", 0, 52)
	want.Numbers(t, atTest(people.GroupBy("odd")), "n_switch", 0, 50, 0)

	unbroken := hebbkit.PeopleFrom(alternating().Drop("block"))
	want.Numbers(t, atTest(unbroken), "n_switch", 0, 51)
}

func TestAnOrderWithOtherRewardsIsRefused(t *testing.T) {
	train := func(trials dataframe.DataFrame) error {
		return hebbkit.Train(hebbkit.Hebbian, hebbkit.Order("mine", trials), hebbkit.Runs(1)).Err()
	}
	want.NoError(t, train(alternating()))
	reversed := hebbkit.Derive(alternating(), "reward", func(r hebbkit.Row) float64 { return -r.Number("reward") })
	want.Error(t, train(reversed), "reward")
}

func TestAMethodOfContinualIsSentThere(t *testing.T) {
	want.Error(t, hebbkit.Train(hebbkit.CAB, hebbkit.Blocked).Err(), "Continual")
}

// countedSteps is how often any counting rule has learnt.
var countedSteps int

type counting struct{}

func (counting) Learn(net *hebbkit.Net, trial *hebbkit.Trial) {
	countedSteps++
	net.SGD(trial)
}

func TestAnOwnRuleIsTrainedOnceAndContinuedAfterLoading(t *testing.T) {
	mine := hebbkit.Vanilla.WithRule("counting", func() hebbkit.Rule { return counting{} })
	countedSteps = 0
	trained := hebbkit.Sweep(mine, hebbkit.Hebbian, hebbkit.Blocked, hebbkit.Runs(1), hebbkit.Trials(100))
	for _, result := range []dataframe.DataFrame{trained.Summary(), trained.LearningCurves(), trained.Behaviour()} {
		want.NoError(t, result.Err)
	}
	if countedSteps != 100 {
		t.Errorf("the rule ran %d times for 100 trials", countedSteps)
	}
	file := filepath.Join(t.TempDir(), "nets.npz")
	want.NoError(t, hebbkit.Save(file, trained))
	continued := hebbkit.Load(file).Continue(hebbkit.Interleaved, mine, hebbkit.Trials(50))
	want.Text(t, continued.Summary(), "model", "counting", "hebbian")
}
