package continual

import (
	"context"
	"errors"
	"math"
	"reflect"
	"runtime"
	"strings"
	"testing"

	"hebbkit.local/hebbkit/dataset/features"
)

func small(method Method) Config {
	return Config{
		Benchmark: Shuffled,
		Method:    method,
		Tasks:     6,
		Seed:      1,
		Checks:    1,
		Hidden:    []int{12},
		Epochs:    6,
		Batch:     10,
		Rate:      0.1,
		Alpha:     ByLayer{1, 1, 1}, Decay: ByLayer{1, 1, 1}, Aperture: 3, Strength: 100, Gamma: 1, Buffer: 80,
	}
}

func TestEveryMethodForgetsLessThanSGD(t *testing.T) {
	set := blobs(60, 8, 30)
	plain := mustTrain(t, set, small(SGD))
	for _, method := range []Method{OWM, CAB, EWC, OnlineEWC, SI, Replay, Joint} {
		if run := mustTrain(t, set, small(method)); run.Forgetting() > plain.Forgetting()/2 {
			t.Errorf("%s forgot %.3f, and SGD %.3f", method, run.Forgetting(), plain.Forgetting())
		}
	}
	for _, method := range []Method{EWC, OnlineEWC, SI} {
		c := small(method)
		c.Strength = 0
		if run := mustTrain(t, set, c); math.Abs(run.Accuracy()-plain.Accuracy()) > 0.002 {
			t.Errorf("%s without strength scored %.4f, and SGD %.4f", method, run.Accuracy(), plain.Accuracy())
		}
	}
}

func TestContextLetsOneInputHaveManyAnswers(t *testing.T) {
	score := func(change func(*Config)) float64 {
		c := Defaults(Questions, 0, OWM)
		c.Rotator, c.Epochs, c.Checks = 200, 10, 1
		change(&c)
		return mustTrain(t, blobs(60, 4, 50), c).Accuracy()
	}
	cued := score(func(*Config) {})
	uncued := score(func(c *Config) { c.Context = Uncued })
	dropped := score(func(c *Config) { c.Context, c.Noise = CueDropped, 0.5 })
	// The two questions agree on half of the classes, so without a cue 75% is the most.
	if cued < 0.9 || uncued > 0.75 || dropped > 0.8 {
		t.Errorf("cued %.3f, uncued %.3f, noise only %.3f", cued, uncued, dropped)
	}
}

func TestOWMKeepsDisjointDigitsAndSGDDoesNot(t *testing.T) {
	set := mnist(t)
	for method, within := range map[Method][2]float64{OWM: {0.94, 1}, SGD: {0.44, 0.5}} {
		c := Defaults(Disjoint, 2, method)
		c.Epochs, c.Checks = 2, 1
		if got := mustTrain(t, set, c).Accuracy(); got < within[0] || got > within[1] {
			t.Errorf("%s scored %.4f, want %v", method, got, within)
		}
	}
}

func TestResultDependsOnTheSeedAlone(t *testing.T) {
	set, c := blobs(300, 4, 25), small(OWM)
	c.Tasks, c.Hidden, c.Batch, c.Epochs, c.Dropout = 2, []int{300}, 50, 1, 0.2
	weights := func(cores, checks int, seed uint64) []float32 {
		defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(cores))
		c.Checks, c.Seed = checks, seed
		tr := mustTrainer(t, set, c)
		if err := errors.Join(tr.learnTask(t.Context(), 0), tr.learnTask(t.Context(), 1)); err != nil {
			t.Fatal(err)
		}
		return tr.net.learners[0].core().all.Data
	}
	first := weights(1, 1, 1)
	if !reflect.DeepEqual(first, weights(4, 4, 1)) || reflect.DeepEqual(first, weights(1, 1, 2)) {
		t.Error("the weights must change with the seed, and not with the cores or the number of checks")
	}
}

func TestValidationNeverSeesTheTestDataOrItsOwn(t *testing.T) {
	set, c := blobs(20, 4, 12), small(SGD)
	c.Validate, c.PerClass = true, 7
	tr := mustTrainer(t, set, c)
	held := map[int]bool{}
	for _, row := range tr.test.all {
		held[row] = true
	}
	for _, e := range tr.pool {
		if held[e.row] {
			t.Errorf("row %d is both learnt and scored", e.row)
		}
	}
	if len(tr.pool) != 4*7 || len(held) != 4*2 || &tr.scored.Values[0] != &set.Train.Values[0] {
		t.Errorf("%d examples learnt and %d held out", len(tr.pool), len(held))
	}
}

func TestForgettingAndAccuracyByHand(t *testing.T) {
	run := Run{Fresh: []float64{0.9, 0.8, 1}, Checks: []Check{
		{Task: 0, Progress: 0.5, ByTask: []float64{1}},
		{Task: 0, Progress: 1, ByTask: []float64{0.9}},
		{Task: 1, Progress: 1, ByTask: []float64{0.7, 0.8}},
		{Task: 2, Progress: 1, ByTask: []float64{0.5, 0.6, 1}, Accuracy: 0.7},
	}}
	if math.Abs(run.Forgetting()-0.3) > 1e-12 || run.Accuracy() != 0.7 {
		t.Errorf("forgetting %g, accuracy %g", run.Forgetting(), run.Accuracy())
	}
}

func TestOWMMemoryDoesNotGrowWithTheTasks(t *testing.T) {
	set, c := blobs(400, 2, 10), small(OWM)
	c.Tasks, c.Epochs = 60, 1
	var live []int
	_, err := Train(t.Context(), set, c, func(done, total int) {
		if done == total/10 || done == total {
			var stats runtime.MemStats
			runtime.GC()
			runtime.GC() // the second empties the pools
			runtime.ReadMemStats(&stats)
			live = append(live, int(stats.HeapAlloc))
		}
	})
	// Only the scores may pile up; the tasks' orders alone would take 170 kB.
	if err != nil || live[1]-live[0] > 60_000 {
		t.Errorf("live memory went from %d to %d bytes (%v)", live[0], live[1], err)
	}
}

func TestFaultsAreRefusedBeforeTraining(t *testing.T) {
	for want, spoil := range map[string]func(*features.Set, *Config){
		"for projectors":                func(_ *features.Set, c *Config) { c.Hidden = []int{100_000} },
		"feature 2 of example 1 is NaN": func(s *features.Set, _ *Config) { s.Train.Values[1] = float32(math.NaN()) },
		`class "extra" has no examples`: func(s *features.Set, _ *Config) { s.Classes = append(s.Classes, "extra") },
		"20 examples but 19 labels":     func(s *features.Set, _ *Config) { s.Test.Labels = s.Test.Labels[1:] },
		"4 classes cannot make 6 tasks": func(_ *features.Set, c *Config) { c.Benchmark = Disjoint },
		"rate must be":                  func(_ *features.Set, c *Config) { c.Rate = math.NaN() },
		"unknown method":                func(_ *features.Set, c *Config) { c.Method = "magic" },
		"belong to questions":           func(_ *features.Set, c *Config) { c.Noise = 1 },
		"at least 6 training examples":  func(_ *features.Set, c *Config) { c.Validate = true },
		"its other class is empty": func(s *features.Set, c *Config) {
			*c = Defaults(Questions, 0, OWM)
			clear(s.Train.Answers[1])
		},
	} {
		set, c := blobs(6, 4, 5), small(OWM)
		spoil(set, &c)
		_, err := Train(t.Context(), set, c, func(int, int) { t.Fatalf("%s: training began", want) })
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error with %q", err, want)
		}
	}
}

func TestDivergenceAndInterruptsAreErrors(t *testing.T) {
	set, c := blobs(20, 4, 10), Defaults(Questions, 0, SGD)
	c.Rate = 1e4
	if _, err := Train(t.Context(), set, c, nil); err == nil || !strings.Contains(err.Error(), "lower rate") {
		t.Errorf("a huge rate gave %v", err)
	}
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	steps := 0
	_, err := Train(ctx, set, small(OWM), func(int, int) { steps++; cancel() })
	if !errors.Is(err, context.Canceled) || steps != 1 {
		t.Errorf("%d steps, then %v", steps, err)
	}
}
