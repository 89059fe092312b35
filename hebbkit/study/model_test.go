package study_test

import (
	"math"
	"testing"

	"hebbkit.local/hebbkit"
	"hebbkit.local/hebbkit/internal/want"
)

// lookUp remembers each condition's reward, and never touches the network.
type lookUp map[[3]int]float32

func (l lookUp) Learn(_ *hebbkit.Net, t *hebbkit.Trial) { l[[3]int{t.Task, t.X, t.Y}] = t.Reward }

func (l lookUp) Forward(_ *hebbkit.Net, t *hebbkit.Trial) float32 {
	return 100 * l[[3]int{t.Task, t.X, t.Y}]
}

func TestARulesOwnForwardPassGivesEveryMeasure(t *testing.T) {
	model := hebbkit.Vanilla.WithRule("look-up", func() hebbkit.Rule { return lookUp{} })
	r := hebbkit.Train(model, hebbkit.Blocked, hebbkit.Runs(1), hebbkit.Trials(50), hebbkit.Checkpoints(2))
	want.Numbers(t, r.Behaviour(), "accuracy", 1e-9, 1)
	want.Numbers(t, r.Summary(), "accuracy_task1", 0, 1)
	want.Numbers(t, r.LearningCurves(), "accuracy", 0, 0.5, 0.5, 1, 0.5, 1, 1)
	want.Numbers(t, r.Summary(), "selective", 0, math.NaN())
	want.Numbers(t, r.RSA(), "grid", 0, math.NaN())
	want.Numbers(t, hebbkit.Average(r.MDS()), "mds_x", 0, math.NaN())
	want.Numbers(t, hebbkit.Average(r.Selectivity()), "percent", 0, math.NaN())

	people := hebbkit.Train(hebbkit.Hebbian, hebbkit.Blocked, hebbkit.Runs(5)).Simulate(2)
	scores := hebbkit.Rank(people, r).Summary()
	own, ideal := rankedValue(t, scores, "look-up", "score"), rankedValue(t, scores, "rewards only", "score")
	if own < ideal-0.05 {
		t.Errorf("knowing the rewards scores %v, and the rule that looks them up %v", ideal, own)
	}
}

// doubled is the Hebbian model with twice the logit and activity.
type doubled struct{}

func (doubled) Learn(net *hebbkit.Net, t *hebbkit.Trial) { net.SGD(t); net.Oja(t) }

func (doubled) Forward(net *hebbkit.Net, t *hebbkit.Trial) float32 {
	z := net.Forward(t)
	for j := range net.Activity() {
		net.Activity()[j] *= 2
	}
	return 2 * z
}

func TestAnOwnForwardPassMayHaveAHiddenLayer(t *testing.T) {
	size := []hebbkit.Setting{hebbkit.Runs(1), hebbkit.Trials(200), hebbkit.Hidden(5)}
	plain := hebbkit.Train(hebbkit.Hebbian, hebbkit.Blocked, append(size, hebbkit.Temperature(1))...)
	own := hebbkit.Train(hebbkit.Hebbian.WithRule("doubled", func() hebbkit.Rule { return doubled{} }),
		hebbkit.Blocked, append(size, hebbkit.Temperature(2))...)
	want.Numbers(t, own.Choices(), "accept", 1e-4, hebbkit.Numbers(plain.Choices(), "accept")...)
	activity := hebbkit.Numbers(plain.Activity(), "activity")
	for i := range activity {
		activity[i] *= 2
	}
	want.Numbers(t, own.Activity(), "activity", 1e-4, activity...)
}

type wrongForward struct{ lookUp }

func (wrongForward) Forward(*hebbkit.Trial) float64 { return 0 }

type pointerForward struct{}

func (pointerForward) Learn(*hebbkit.Net, *hebbkit.Trial)            {}
func (*pointerForward) Forward(*hebbkit.Net, *hebbkit.Trial) float32 { return float32(math.NaN()) }

func TestAForwardPassIsNeverPassedOver(t *testing.T) {
	for expected, rule := range map[string]hebbkit.Rule{
		"must be Forward(":       wrongForward{},
		"return &pointerForward": pointerForward{},
		"gives NaN":              &pointerForward{},
	} {
		want.Error(
			t,
			hebbkit.Train(hebbkit.Vanilla.WithRule("own", func() hebbkit.Rule { return rule }),
				hebbkit.Blocked, quick()...).Err(),
			expected,
		)
	}
}

func TestOwnRulesInSweeps(t *testing.T) {
	named := func(name string) hebbkit.Model {
		return hebbkit.Hebbian.WithRule(name, func() hebbkit.Rule { return doubled{} })
	}
	r := hebbkit.Sweep(named("mine"), hebbkit.EWC, hebbkit.Blocked,
		hebbkit.Penalty(1, 10), hebbkit.Runs(1), hebbkit.Trials(50))
	want.Text(t, r.Summary(), "model", "mine", "ewc", "ewc")
	want.Error(t, hebbkit.Sweep(named("hebbian"), hebbkit.Hebbian, hebbkit.Blocked).Err(), "both named")
	want.Error(
		t,
		hebbkit.Join(hebbkit.Train(named("hebbian"), hebbkit.Blocked),
			hebbkit.Train(hebbkit.Hebbian, hebbkit.Interleaved)).Err(),
		"both named",
	)
	want.Error(t, hebbkit.Sweep(named("mine"), named("mine"), hebbkit.Blocked).Err(), "twice")
}
