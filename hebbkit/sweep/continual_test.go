package sweep_test

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"hebbkit.local/hebbkit"
	"hebbkit.local/hebbkit/chart"
	"hebbkit.local/hebbkit/dataset/features"
	"hebbkit.local/hebbkit/internal/want"
	"hebbkit.local/hebbkit/internal/work"
)

// saveFruit writes simulated examples of four classes, in awkward units, and empties the cache.
func saveFruit(t *testing.T) hebbkit.Dataset {
	t.Helper()
	t.Setenv("HEBBKIT_CACHE", t.TempDir())
	rng, text := rand.New(rand.NewPCG(1, 1)), "grams,metres,year,colour,label\n"
	for i := range 200 {
		var x [4]float64
		for j := range x {
			x[j] = 0.1 * rng.NormFloat64()
		}
		x[i%4]++
		text += fmt.Sprintf("%g,%g,%g,%g,%s\n",
			1e5*x[0], 1e-4*x[1], 2000+x[2], -x[3], []string{"apple", "fig", "lime", "pear"}[i%4])
	}
	path := filepath.Join(t.TempDir(), "fruit.csv")
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return hebbkit.Dataset{Features: path}
}

func TestContinualLearnsOwnFeaturesWithItsDefaults(t *testing.T) {
	result := hebbkit.Continual(saveFruit(t).Disjoint(0), hebbkit.OWM, hebbkit.JointTraining)
	if accuracy := hebbkit.Numbers(result.Summary(), "accuracy"); len(accuracy) != 2 || slices.Min(accuracy) < 0.9 {
		t.Errorf("accuracy is %v", accuracy)
	}
	matrix := hebbkit.Where(result.Matrix(), "method", "owm")
	if names := matrix.Col("name").Records(); !slices.Equal(names[6:], []string{"apple", "fig", "lime", "pear"}) {
		t.Errorf("the matrix has the tasks %v", names)
	}
	for _, figure := range []hebbkit.Figure{result.PlotAverages(), result.PlotLearningCurves(), result.PlotMatrix()} {
		if _, _, err := chart.Screen(figure); err != nil {
			t.Error(err)
		}
	}
}

func TestContinualSweepsOnlyWhatApplies(t *testing.T) {
	benchmark := saveFruit(t).Disjoint(2)
	summary := hebbkit.Continual(benchmark, hebbkit.EWC, hebbkit.SGD, hebbkit.Penalty(1, 1e6),
		hebbkit.Hidden(8), hebbkit.Seed(5), hebbkit.Runs(2)).Summary()
	if !slices.Equal(summary.Names(), []string{"method", "penalty", "rate", "seed", "forgetting", "accuracy"}) ||
		!slices.Equal(hebbkit.Numbers(summary, "seed"), []float64{5, 6, 5, 6, 5, 6}) {
		t.Errorf("got %v", summary)
	}
	for expected, setting := range map[string]hebbkit.Setting{
		"aperture does not apply to owm":    hebbkit.Aperture(3),
		"rotator does not apply":            hebbkit.Rotator(10),
		"trials does not apply":             hebbkit.Trials(10),
		`unknown method "hebbian"`:          hebbkit.Hebbian,
		"for projectors":                    hebbkit.Hidden(8, 100_000),
		"buffer does not apply":             hebbkit.Buffer(5),
		"epochs does not apply to owm here": hebbkit.Epochs(2),
		"rate must be":                      hebbkit.Rate(0),
	} {
		err := hebbkit.Continual(benchmark, hebbkit.OWM, setting).Summary().Err
		if err == nil || !strings.Contains(err.Error(), expected) {
			t.Errorf("got %v, want an error with %q", err, expected)
		}
	}
}

func TestContinualSeesAnEditToItsData(t *testing.T) {
	data := saveFruit(t)
	names := func() []string {
		return hebbkit.Continual(data.Disjoint(2), hebbkit.OWM, hebbkit.Hidden(8)).Matrix().Col("name").Records()
	}
	before := names()
	text, err := os.ReadFile(data.Features)
	if err == nil {
		err = os.WriteFile(data.Features, []byte(strings.ReplaceAll(string(text), "fig", "elm")), 0o600)
	}
	if after := names(); err != nil || before[0] != "apple, fig" || after[0] != "apple, elm" {
		t.Errorf("%v, then %v (%v)", before, after, err)
	}
}

func TestContinualWithoutMNISTLeavesANotice(t *testing.T) {
	t.Setenv("HEBBKIT_OFFLINE", "1")
	t.Setenv("HEBBKIT_DATA", t.TempDir())
	t.Setenv("GOMODCACHE", t.TempDir())
	result := hebbkit.Continual(hebbkit.MNIST.Disjoint(2), hebbkit.OWM)
	if err := result.Summary().Err; !errors.Is(err, features.ErrNoMNIST) {
		t.Errorf("got %v", err)
	}
	if _, _, err := chart.Screen(result.PlotLearningCurves()); err != nil {
		t.Error(err)
	}
}

func TestBothEnginesResultsBehaveAlike(t *testing.T) {
	data := saveFruit(t)
	run := func(tasks int, settings ...hebbkit.Setting) *hebbkit.ContinualResult {
		return hebbkit.Continual(data.Disjoint(tasks), hebbkit.SGD, append(settings, hebbkit.Hidden(8))...)
	}
	joined := hebbkit.Join(run(2), run(2, hebbkit.Seed(2)), run(2, hebbkit.Epochs(1)), run(4))
	want.NoError(t, joined.Err())
	want.Numbers(t, joined.Settings(), "epochs", 0, 15, 15, 1, 15)
	want.Numbers(t, joined.Summary(), "seed", 0, 1, 2, 1, 1)
	want.Numbers(t, hebbkit.Summarise(joined.Matrix(), "accuracy"), "n", 0, 4)
	want.Numbers(t, run(2, hebbkit.Seed(1, 2), hebbkit.Runs(2)).Summary(), "seed", 0, 1, 2, 3)
	want.Error(t, hebbkit.Join(run(2), run(2)).Err(), "twice")
	want.Error(t, run(2, hebbkit.Rate(1e9)).Err(), "diverged")

	vanilla := hebbkit.Continual(data.Disjoint(2), hebbkit.Vanilla, hebbkit.Hidden(8))
	want.Numbers(t, vanilla.Matrix(), "accuracy", 0, hebbkit.Numbers(run(2).Matrix(), "accuracy")...)
	want.Numbers(t, hebbkit.Train(hebbkit.SGD, hebbkit.Blocked, quick()...).Choices(), "accept", 0,
		hebbkit.Numbers(hebbkit.Train(hebbkit.Vanilla, hebbkit.Blocked, quick()...).Choices(), "accept")...)
}

func TestASettingChangesOnlyItself(t *testing.T) {
	few := saveFruit(t).Disjoint(2)
	for _, method := range []hebbkit.Model{hebbkit.OWM, hebbkit.SGD} {
		usual := hebbkit.Continual(few, method).Settings()
		once := hebbkit.Continual(few, method, hebbkit.Epochs(1)).Settings()
		for _, name := range work.Without(usual.Names(), "epochs") {
			want.Text(t, once, name, usual.Col(name).Records()...)
		}
	}
}
