package sweep_test

import (
	"math"
	"os"
	"runtime"
	"slices"
	"testing"

	"hebbkit.local/hebbkit"
	"hebbkit.local/hebbkit/internal/want"
)

func quick(settings ...hebbkit.Setting) []hebbkit.Setting {
	return append(settings, hebbkit.Runs(3), hebbkit.Trials(400))
}

func TestASeedGivesTheSameBitsOnAnyCores(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	weights := func(cores, seed, runs int) string {
		t.Setenv("HEBBKIT_CACHE", t.TempDir())
		runtime.GOMAXPROCS(cores)
		r := hebbkit.Train(hebbkit.SluggishHebbian, hebbkit.Interleaved, hebbkit.Runs(runs),
			hebbkit.Seed(seed), hebbkit.Trials(500), hebbkit.CueNoise(0.1))
		return asCSV(t, hebbkit.Where(r.Weights(), "run", 1, 27))
	}
	expected := weights(1, 4, 30)
	if weights(5, 4, 30) != expected || weights(2, 4, 27) != expected {
		t.Error("the weights depend on the cores or on the number of runs")
	}
	if weights(1, 5, 30) == expected {
		t.Error("the seed does nothing")
	}
}

func TestEverySettingIsInTheCacheKey(t *testing.T) {
	dir := t.TempDir()
	t.Setenv("HEBBKIT_CACHE", dir)
	all := func() (results []*hebbkit.Result) {
		for _, change := range []hebbkit.Setting{
			hebbkit.Seed(1), hebbkit.Seed(2), hebbkit.Hidden(7),
			hebbkit.Alpha(0.5), hebbkit.Eta(0.01), hebbkit.Rate(0.1),
			hebbkit.CueScale(2), hebbkit.CueNoise(0.1), hebbkit.WeightSD(0.1),
			hebbkit.ReadoutSD(0.2), hebbkit.HiddenBias(0),
			hebbkit.Uncentred, hebbkit.Angles(0, 45),
		} {
			results = append(results, hebbkit.Train(hebbkit.Hebbian, hebbkit.Blocked, quick(change)...))
		}
		order := func(x int) hebbkit.Curriculum {
			table := hebbkit.NewTable("task", "x", "y")
			table.Add(1, x, 0)
			return hebbkit.Order("mine", table.Frame())
		}
		return append(results,
			hebbkit.Train(hebbkit.Hebbian, order(1), hebbkit.Runs(3)),
			hebbkit.Train(hebbkit.Hebbian, order(2), hebbkit.Runs(3)),
			hebbkit.Train(hebbkit.OWM, hebbkit.Blocked, quick()...),
			hebbkit.Train(hebbkit.OWM, hebbkit.Blocked, quick(hebbkit.Damping(1))...),
			hebbkit.Train(hebbkit.EWC, hebbkit.Blocked, quick(hebbkit.Penalty(1))...),
			hebbkit.Train(hebbkit.EWC, hebbkit.Blocked, quick()...),
			hebbkit.Train(hebbkit.SI, hebbkit.Blocked, quick(hebbkit.Penalty(1))...),
		)
	}
	logits := func(r *hebbkit.Result) string { return asCSV(t, hebbkit.Pick(r.Choices(), "accept")) }
	var cold []string
	for i, r := range all() {
		if got := logits(r); slices.Contains(cold, got) {
			t.Errorf("result %d repeats an earlier one", i)
		} else {
			cold = append(cold, got)
		}
	}
	if entries, _ := os.ReadDir(dir); len(entries) != len(cold) {
		t.Errorf("%d entries for %d results", len(entries), len(cold))
	}
	for i, r := range all() {
		if !t.Failed() && logits(r) != cold[i] {
			t.Errorf("result %d changed on its way through the cache", i)
		}
	}
}

type scaledOja struct{ factor float32 }

func (s scaledOja) Learn(net *hebbkit.Net, trial *hebbkit.Trial) {
	net.SGD(trial)
	net.Eta = 0.05 * s.factor
	net.Oja(trial)
}

func TestOwnRuleEqualsTheBuiltInAndIsNeverStale(t *testing.T) {
	choices := func(m hebbkit.Model) string {
		return asCSV(t, hebbkit.Pick(hebbkit.Train(m, hebbkit.Blocked, quick()...).Choices(), "accept"))
	}
	mine := func(factor float32) hebbkit.Model {
		return hebbkit.Hebbian.WithRule("hebbian", func() hebbkit.Rule { return scaledOja{factor} })
	}
	if builtIn := choices(hebbkit.Hebbian); choices(mine(1)) != builtIn || choices(mine(0)) == builtIn {
		t.Error("the same rule must give the same bits, and an edited one must not")
	}
}

type outOfBounds struct{}

func (outOfBounds) Learn(net *hebbkit.Net, _ *hebbkit.Trial) { net.Readout()[100] = 1 }

func TestBadSettingsAreNamed(t *testing.T) {
	hebbian := func(settings ...hebbkit.Setting) *hebbkit.Result {
		return hebbkit.Train(hebbkit.Hebbian, hebbkit.Blocked, settings...)
	}
	level := hebbkit.NewTable("task", "x", "y")
	level.Add(1, 5, 0)
	for mention, r := range map[string]*hebbkit.Result{
		"alpha = 1.2":              hebbian(hebbkit.Alpha(1.2)),
		"runs = 0":                 hebbian(hebbkit.Runs(0)),
		"eta = NaN":                hebbian(hebbkit.Eta(math.NaN())),
		"rate = +Inf":              hebbian(hebbkit.Rate(math.Inf(1))),
		"alpha has no value":       hebbian(hebbkit.Alpha()),
		"only Sweep":               hebbian(hebbkit.Alpha(0, 0.5)),
		"nil":                      hebbian(nil),
		"limit":                    hebbian(hebbkit.Runs(100_000), hebbkit.Hidden(100_000)),
		"centring":                 hebbian(hebbkit.Centring("some")),
		"angles":                   hebbian(hebbkit.Angles()),
		"eta = 5":                  hebbian(hebbkit.Eta(5), hebbkit.CueScale(10)),
		"diverged":                 hebbian(hebbkit.Eta(50)),
		`unknown model "hebian"`:   hebbkit.Train(hebbkit.ModelNamed("hebian"), hebbkit.Blocked),
		`unknown curriculum "mix"`: hebbkit.Train(hebbkit.Hebbian, hebbkit.CurriculumNamed("mix")),
		"eta does not apply":       hebbkit.Train(hebbkit.Vanilla, hebbkit.Blocked, hebbkit.Eta(0.1)),
		"blocks of 0":              hebbkit.Train(hebbkit.Hebbian, hebbkit.Blocks(0)),
		"task 3":                   hebbkit.Train(hebbkit.Hebbian, hebbkit.Sequence(1, 3)),
		"x is 5":                   hebbkit.Train(hebbkit.Hebbian, hebbkit.Order("mine", level.Frame())),
		"no name":                  hebbkit.Train(hebbkit.Hebbian, hebbkit.Curriculum{}),
		"learning rule": hebbkit.Train(
			hebbkit.Hebbian.WithRule("mine", func() hebbkit.Rule { return outOfBounds{} }), hebbkit.Blocked,
		),
		"WithRule":        hebbkit.Train(hebbkit.Hebbian.WithRule("mine", nil), hebbkit.Blocked),
		"needs a model":   hebbkit.Sweep(hebbkit.Blocked),
		"twice":           hebbkit.Join(hebbian(), hebbian()),
		"nothing to join": hebbkit.Join[*hebbkit.Result](),
		"empty":           {},
	} {
		for _, err := range []error{
			r.Err(), r.Summary().Err, r.LearningCurves().Err, r.Tests().Err, r.MDS().Err, r.Psychophysics().Err,
			r.PlotChoices().Err(), r.PlotLearningCurves().Err(), r.PlotCueCorrelation().Err(), r.PlotRSA().Err(),
			r.PlotMeasure("accuracy").Err(), r.PlotSigmoids().Err(), hebbkit.Compare(r).Behaviour().Err,
		} {
			want.Error(t, err, mention)
		}
	}
}

func TestSweepLabelsItsGroups(t *testing.T) {
	sweep := hebbkit.Sweep(quick(hebbkit.Vanilla, hebbkit.Hebbian, hebbkit.Blocked, hebbkit.Eta(0.01, 0.05))...)
	got := asCSV(t, hebbkit.Pick(hebbkit.Where(sweep.Summary(), "run", 1), "model", "curriculum", "eta"))
	expected := "model,curriculum,eta\nvanilla,blocked,\nhebbian,blocked,0.01\nhebbian,blocked,0.05\n"
	if got != expected {
		t.Errorf("got\n%s\nwant\n%s", got, expected)
	}
	alone := hebbkit.Train(hebbkit.Hebbian, hebbkit.Blocked, quick(hebbkit.Eta(0.01))...)
	if !slices.Equal(hebbkit.Numbers(alone.Choices(), "accept"),
		hebbkit.Numbers(hebbkit.Where(sweep.Choices(), "eta", 0.01), "accept")) {
		t.Error("a group of a sweep differs from the same group trained alone")
	}
}

func TestCurvesEndAtTheSummary(t *testing.T) {
	r := hebbkit.Train(hebbkit.Hebbian, hebbkit.Interleaved, hebbkit.Runs(4),
		hebbkit.Trials(999), hebbkit.Angles(0, 60, 120), hebbkit.Hidden(37))
	summary := r.Summary()
	end := hebbkit.Where(r.LearningCurves(), "trial", 999)
	third := hebbkit.Where(end, "task", 3)
	for _, pair := range [][2]float64{
		{hebbkit.Mean(third, "accuracy"), hebbkit.Mean(summary, "accuracy_task3")},
		{hebbkit.Mean(third, "cue_correlation"), hebbkit.Mean(summary, "cue_correlation")},
		{3 * hebbkit.Mean(end, "selective"), hebbkit.Mean(summary, "selective")},
	} {
		if !(math.Abs(pair[0]-pair[1]) < 1e-6) {
			t.Errorf("the curve ends at %g, and the summary says %g", pair[0], pair[1])
		}
	}
}

func TestChoicesFollowFromActivityAndWeights(t *testing.T) {
	r := hebbkit.Train(hebbkit.Hebbian, hebbkit.Blocked, hebbkit.Runs(1), hebbkit.Hidden(9), hebbkit.Temperature(2))
	readout := hebbkit.Numbers(hebbkit.Where(r.Weights(), "source", "readout"), "weight")
	bias := hebbkit.Mean(hebbkit.Where(r.Weights(), "unit", 0), "weight")
	activity := hebbkit.Numbers(r.Activity(), "activity")
	for condition, got := range hebbkit.Numbers(r.Choices(), "accept") {
		z := bias
		for j, v := range readout {
			z += v * activity[9*condition+j]
		}
		if expected := 1 / (1 + math.Exp(-z/2)); math.Abs(got-expected) > 1e-5 {
			t.Errorf("condition %d: %g, want %g", condition, got, expected)
		}
	}
}

func TestBlockedCueHidesTheSecondTask(t *testing.T) {
	trials := hebbkit.Train(hebbkit.Hebbian, hebbkit.Blocked, hebbkit.Trials(60), hebbkit.Alpha(0.5)).Trials()
	got := asCSV(t, hebbkit.Pick(hebbkit.Where(trials, "trial", 30, 31, 32), "task", "cue1", "cue2"))
	if expected := "task,cue1,cue2\n1,0.5,0\n2,0,0.25\n2,-0.25,0.375\n"; got != expected {
		t.Errorf("got\n%s\nwant\n%s", got, expected)
	}
}

func TestRivalsProtectTheFirstTask(t *testing.T) {
	summary := hebbkit.Sweep(hebbkit.Vanilla, hebbkit.OWM, hebbkit.EWC, hebbkit.SI, hebbkit.Blocked, hebbkit.Runs(4)).
		Summary()
	kept := func(m hebbkit.Model) float64 {
		return hebbkit.Mean(hebbkit.Where(summary, "model", m), "accuracy_task1")
	}
	for _, m := range []hebbkit.Model{hebbkit.OWM, hebbkit.EWC, hebbkit.SI} {
		if !(kept(m) > kept(hebbkit.Vanilla)+0.15) {
			t.Errorf("%s keeps %g of task 1, and vanilla %g", m, kept(m), kept(hebbkit.Vanilla))
		}
	}
}
