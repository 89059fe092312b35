package sweep_test

import (
	"math"
	"slices"
	"testing"

	"github.com/go-gota/gota/dataframe"
	"gonum.org/v1/gonum/floats"

	"hebbkit.local/hebbkit"
	"hebbkit.local/hebbkit/internal/want"
)

// Fading forgets, and is jolted now and then.
type Fading struct {
	Decay     float32
	JoltEvery int
	trials    int
}

func (f *Fading) Learn(net *hebbkit.Net, trial *hebbkit.Trial) {
	net.SGD(trial)
	net.Oja(trial)
	net.Decay(f.Decay)
	f.trials++
	if f.JoltEvery > 0 && f.trials%f.JoltEvery == 0 {
		net.OutputBias += float32(net.Random().NormFloat64())
	}
}

var fading = hebbkit.Hebbian.WithRule("fading", func() hebbkit.Rule { return &Fading{Decay: 0.0001} })

// shift sets the logit, and is a struct passed by value.
type shift struct{ Logit float64 }

func (s shift) Learn(net *hebbkit.Net, _ *hebbkit.Trial) {
	clear(net.Readout())
	net.OutputBias = float32(s.Logit)
}

func TestParametersReachTheRuleAndAreRecovered(t *testing.T) {
	model := hebbkit.Vanilla.WithRule("shift", func() hebbkit.Rule { return shift{Logit: 1} })
	bias := func(r *hebbkit.Result) []float64 {
		return hebbkit.Numbers(hebbkit.Where(r.Weights(), "unit", 0), "weight")
	}
	short := []hebbkit.Setting{model, hebbkit.Blocked, hebbkit.Runs(1), hebbkit.Trials(2)}
	got := slices.Concat(bias(hebbkit.Sweep(short...)),
		bias(hebbkit.Sweep(append(short, hebbkit.Param("Logit", -2, 3))...)))
	if !slices.Equal(got, []float64{1, -2, 3}) {
		t.Errorf("the logits are %v", got)
	}

	on := func(settings ...hebbkit.Setting) *hebbkit.Result {
		return hebbkit.Sweep(append(settings, fading, hebbkit.Blocked,
			hebbkit.Trials(1000), hebbkit.Rate(0.1), hebbkit.Runs(10))...)
	}
	people := on(hebbkit.Param("decay", 0.002), hebbkit.Temperature(0.5), hebbkit.Seed(2)).Simulate(40)
	candidates := on(hebbkit.Param("decay", 0, 0.002, 0.008))
	want.Text(t, hebbkit.Where(hebbkit.Rank(people, candidates).Settings(), "learner", "fading"),
		"settings", "decay 0.002")
	want.Numbers(t, hebbkit.Aggregate(candidates.FitEach(people), "median(decay)"), "median_decay", 0, 0.002)
}

func TestARulesRandomNumbersRepeatAndDifferByRun(t *testing.T) {
	jolted := func() []float64 {
		networks := hebbkit.Train(fading, hebbkit.Blocked, hebbkit.Param("jolt_every", 1),
			hebbkit.Rate(0), hebbkit.Trials(100), hebbkit.Runs(400), hebbkit.Hidden(1))
		return hebbkit.Numbers(hebbkit.Where(networks.Weights(), "unit", 0), "weight")
	}
	walks, squares := jolted(), 0.0
	for _, end := range walks {
		squares += end * end / 400
	}
	if !slices.Equal(walks, jolted()) || math.Abs(squares-100) > 4*100*math.Sqrt(2.0/400) {
		t.Errorf("walks of 100 steps have variance %g, or do not repeat", squares)
	}
}

func TestTrainingInTwoPartsEqualsTrainingInOne(t *testing.T) {
	trials := hebbkit.Train(hebbkit.Vanilla, hebbkit.Blocks(100), hebbkit.Trials(400)).Trials()
	part := func(keep func(float64) bool) hebbkit.Curriculum {
		return hebbkit.Order("mine", hebbkit.Where(trials, "trial", keep))
	}
	for _, model := range []hebbkit.Model{hebbkit.Hebbian, hebbkit.OWM, hebbkit.EWC, hebbkit.SI, fading} {
		settings := []hebbkit.Setting{hebbkit.Runs(2), hebbkit.Layers(2), hebbkit.AllCentred}
		whole := hebbkit.Train(model, hebbkit.Order("mine", trials), settings...)
		parts := hebbkit.Train(model, part(func(n float64) bool { return n <= 300 }), settings...).
			Continue(part(func(n float64) bool { return n > 300 }))
		want.Numbers(t, parts.Choices(), "accept", 1e-4, hebbkit.Numbers(whole.Choices(), "accept")...)
		want.Numbers(t, hebbkit.Aggregate(parts.LearningCurves(), "min(trial)"), "min_trial", 0, 300)
	}
}

func TestANewTaskLeavesTheOldOnesAsTheyWere(t *testing.T) {
	trained := hebbkit.Train(hebbkit.Hebbian, hebbkit.Blocked, hebbkit.Runs(3))
	third := func(settings ...hebbkit.Setting) *hebbkit.Result {
		return trained.Continue(hebbkit.Sequence(3), append(settings, hebbkit.Angles(0, 90, 135))...)
	}
	untouched := third(hebbkit.Rate(0), hebbkit.Eta(0))
	want.Numbers(t, hebbkit.Where(untouched.Choices(), "task", 1, 2),
		"accept", 0.01, hebbkit.Numbers(trained.Choices(), "accept")...)
	want.Numbers(t, third().Summary(), "accuracy_task3", 0, 1, 1, 1)
}

func TestSilencingTakesAwayExactlyThoseUnits(t *testing.T) {
	networks := hebbkit.Sweep(hebbkit.Hebbian, hebbkit.Blocked,
		hebbkit.Alpha(0, 0.5), hebbkit.Runs(2), hebbkit.Temperature(1))
	chosen := hebbkit.Where(hebbkit.Where(networks.Units(), "kind", "task 1"), "alpha", 0.5)
	parts := hebbkit.Merge(hebbkit.Merge(networks.Activity(), hebbkit.Where(networks.Weights(), "source", "readout")),
		hebbkit.Pick(chosen, "alpha", "run", "unit", "kind"))
	lost := hebbkit.Aggregate(hebbkit.Derive(parts, "part", func(r hebbkit.Row) float64 {
		if r.Missing("kind") {
			return 0
		}
		return r.Number("activity") * r.Number("weight")
	}), "sum(part)", "alpha", "run", "task", "x", "y")
	expected := hebbkit.Numbers(networks.Choices(), "accept")
	for i, part := range hebbkit.Numbers(lost, "sum_part") {
		expected[i] = 1 / (1 + (1/expected[i]-1)*math.Exp(part))
	}
	silenced := networks.Silence("first", chosen)
	want.Numbers(t, silenced.Choices(), "accept", 1e-4, expected...)
	want.Text(t, hebbkit.Count(hebbkit.Join(networks, silenced).Summary(), "silenced"), "silenced", "none", "first")

	relearnt := hebbkit.Merge(chosen, silenced.Continue(hebbkit.Interleaved).Units(), "alpha", "run", "unit")
	want.Numbers(t, hebbkit.Aggregate(relearnt, "max(activity_right)"), "max_activity_right", 0, 0)
}

// echo answers with the first cue unit.
type echo struct{}

func (echo) Learn(*hebbkit.Net, *hebbkit.Trial) {}
func (echo) Forward(_ *hebbkit.Net, trial *hebbkit.Trial) float32 {
	return trial.Cue[0] + 100*trial.Reward
}

var echoing = hebbkit.Vanilla.WithRule("echo", func() hebbkit.Rule { return echo{} })

func TestTheCueLingersAtTestOnlyIfAsked(t *testing.T) {
	networks := hebbkit.Train(echoing, hebbkit.Interleaved, hebbkit.CueScale(1),
		hebbkit.Alpha(0.6), hebbkit.Trials(30), hebbkit.Runs(1))
	for alpha, result := range map[float64]*hebbkit.Result{0: networks, 0.6: networks.Retest(hebbkit.SluggishAtTest)} {
		for phase, alpha := range map[string]float64{"train": 0.6, "test": alpha} {
			record := hebbkit.Where(result.Record(), "phase", phase)
			expected := hebbkit.Numbers(record, "task")
			for i, task := range expected {
				expected[i] = 2 - task
				if i > 0 {
					expected[i] += alpha * (expected[i-1] - expected[i])
				}
			}
			want.Numbers(t, record, "logit", 1e-6, expected...)
		}
		tested := hebbkit.Sort(
			hebbkit.Summarise(hebbkit.Where(result.Record(), "phase", "test"), "accept", "task", "x", "y"),
			"task",
			"x",
			"y",
		)
		want.Numbers(t, result.Choices(), "accept", 1e-9, hebbkit.Numbers(tested, "mean")...)
	}
}

func TestARecordComesBeforeTheLearning(t *testing.T) {
	networks := hebbkit.Train(hebbkit.Hebbian, hebbkit.Blocked, hebbkit.Layers(2),
		hebbkit.Trials(100), hebbkit.Runs(1), hebbkit.Hidden(9), hebbkit.Rate(0.5))
	last := hebbkit.Where(networks.Record(), "trial", 100)
	shorter := hebbkit.Train(hebbkit.Hebbian, hebbkit.Order("blocked", hebbkit.Head(networks.Trials(), 99)),
		hebbkit.Layers(2), hebbkit.Runs(1), hebbkit.Hidden(9), hebbkit.Rate(0.5))
	condition := hebbkit.Pick(last, "task", "x", "y")
	want.Numbers(t, last, "accept", 1e-6, hebbkit.Numbers(hebbkit.Merge(condition, shorter.Choices()), "accept")...)
	want.Numbers(t, hebbkit.Where(networks.RecordActivity(), "trial", 100), "unit4", 1e-6,
		hebbkit.Numbers(hebbkit.Where(hebbkit.Merge(condition, shorter.Activity()), "unit", 4), "activity")...)
}

func TestEveryLayerHasEveryAnalysis(t *testing.T) {
	networks := hebbkit.Sweep(hebbkit.Hebbian, hebbkit.Blocked, hebbkit.Layers(1, 3),
		hebbkit.Runs(2), hebbkit.Hidden(20), hebbkit.Checkpoints(2))
	for _, df := range []dataframe.DataFrame{
		networks.Activity(), networks.Units(), networks.Selectivity(),
		networks.RSA(), networks.RDM(), networks.RunRDMs(),
		networks.MDS(),
		networks.Weights(),
		networks.Decode(),
		networks.Continue(hebbkit.Blocked, hebbkit.Trials(4)).RecordActivity(),
	} {
		want.Numbers(t, hebbkit.Count(df, "layers", "layer"), "layer", 0, 1, 1, 2, 3)
	}
	for _, figure := range []hebbkit.Figure{networks.PlotRSA(), networks.PlotMDS(), networks.PlotSelectivity()} {
		want.NoError(t, figure.Err())
	}
	want.Numbers(t, hebbkit.Summarise(networks.RunRDMs(), "distance", "layers", "layer", "condition", "other"),
		"mean", 1e-9, hebbkit.Numbers(networks.RDM(), "distance")...)

	deep := hebbkit.Where(networks.Activity(), "layer", 3)
	a := hebbkit.Numbers(hebbkit.Head(deep, 40), "activity")[:20]
	b := hebbkit.Numbers(hebbkit.Head(deep, 40), "activity")[20:]
	want.Numbers(t, hebbkit.Head(hebbkit.Where(networks.RunRDMs(), "layer", 3), 2),
		"distance", 1e-9, 0, floats.Distance(a, b, 2))
	end := hebbkit.Aggregate(hebbkit.Where(hebbkit.Where(networks.LearningCurves(), "trial", 10000), "layers", 3),
		"sum(selective_layer2)", "run")
	want.Numbers(t, end, "sum_selective_layer2", 1e-9,
		hebbkit.Numbers(hebbkit.Where(networks.Summary(), "layers", 3), "selective_layer2")...)
}

func TestBadExperimentsAreExplained(t *testing.T) {
	networks := hebbkit.Train(hebbkit.EWC, hebbkit.Blocked, hebbkit.Runs(2), hebbkit.Trials(50))
	units := networks.Units()
	var none *hebbkit.Result
	for expected, err := range map[string]error{
		"has no parameter decoy": hebbkit.Train(fading, hebbkit.Blocked, hebbkit.Param("decoy", 1)).Err(),
		"a setting of the kit":   hebbkit.Train(fading, hebbkit.Blocked, hebbkit.Param("rate", 1)).Err(),
		"whole number":           hebbkit.Train(fading, hebbkit.Blocked, hebbkit.Param("jolt_every", 0.5)).Err(),
		"layers = 0":             hebbkit.Train(fading, hebbkit.Blocked, hebbkit.Layers(0)).Err(),
		"hidden cannot change":   networks.Continue(hebbkit.Blocked, hebbkit.Hidden(3)).Err(),
		"at least 2":             networks.Continue(hebbkit.Blocked, hebbkit.Angles(0)).Err(),
		"cannot take a new task": networks.Continue(hebbkit.Blocked, hebbkit.Angles(0, 90, 45)).Err(),
		"a setting of training":  networks.Retest(hebbkit.Rate(1)).Err(),
		"unit 101":               networks.Silence("s", hebbkit.Recode(units, "unit", 1, 101)).Err(),
		"about other networks":   networks.Silence("s", hebbkit.Recode(units, "model", "ewc", "si")).Err(),
		`no column "unit"`:       networks.Silence("s", networks.Summary()).Err(),
		`cannot decode "colour"`: networks.Decode("colour").Err,
		"is empty":               none.Continue(hebbkit.Blocked).Retest().Silence("s", units).Record().Err,
		"ask for fewer or smaller": hebbkit.Train(hebbkit.Hebbian, hebbkit.Blocked, hebbkit.Runs(500)).
			RecordActivity().Err,
	} {
		want.Error(t, err, expected)
	}
}
