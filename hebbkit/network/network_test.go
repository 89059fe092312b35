package network

import (
	"encoding/csv"
	"math"
	"os"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"testing"

	"hebbkit.local/hebbkit/task"
)

func hebbianConfig() Config {
	return Config{
		Design: task.Cardinal(), Trials: 10000, CueScale: 1, Centring: task.AllCentred,
		Hidden: 100, WeightSD: 0.01, ReadoutSD: 0.1, HiddenBias: 0.1, Rate: 0.03, Eta: 0.05,
	}
}

func train(t testing.TB, config Config, start Weights, rule Rule) (Weights, []float64) {
	t.Helper()
	weights, err := Train(config, 0, start, rule, Observer{})
	if err != nil {
		t.Fatal(err)
	}
	var response Response
	New(config, weights).Test(&response)
	return weights, response.Logits
}

// The reference logits come from the authors' optimiser, in float64.
func TestExactRuns(t *testing.T) {
	text, err := os.ReadFile("testdata/exact_runs.csv")
	if err != nil {
		t.Fatal(err)
	}
	table, err := csv.NewReader(strings.NewReader(string(text))).ReadAll()
	if err != nil {
		t.Fatal(err)
	}
	var blocked, interleaved []int
	for trial := range 400 {
		blocked = append(blocked, 7*trial%25+25*(trial/200))
		interleaved = append(interleaved, 13*trial%50)
	}
	for name, run := range map[string]struct {
		rule                  Rule
		order                 []int
		cue, rate, eta, alpha float64
		centring              task.Centring
	}{
		"vanilla_blocked":              {Vanilla{}, blocked, 4, 0.03, 0, 0, task.Uncentred},
		"vanilla_interleaved":          {Vanilla{}, interleaved, 5, 0.2, 0, 0, task.Uncentred},
		"hebbian_blocked":              {Hebbian{}, blocked, 1, 0.03, 0.05, 0, task.AllCentred},
		"sluggish_hebbian_interleaved": {Hebbian{}, interleaved, 1, 0.03, 0.05, 0.9, task.AllCentred},
		"oja_all_inputs_blocked":       {AllInputOja{}, blocked, 3, 0.09, 0.0026, 0, task.AllCentred},
	} {
		config := hebbianConfig()
		config.Curriculum.Orders = [][]int{run.order}
		config.CueScale, config.Rate, config.Eta, config.Alpha, config.Centring = run.cue, run.rate, run.eta, run.alpha, run.centring
		start := config.Initial(0)
		for j := range start.Readout {
			start.Readout[j] = float32(0.1 * math.Cos(float64((1+j)*(1+j))))
			for i, row := range start.Input {
				row[j] = float32(0.01 * math.Sin(math.Pow(float64(1+100*i+j), 2)))
			}
		}
		_, logits := train(t, config, start, run.rule)
		worst := 0.0
		for index, row := range table[1:] {
			want, err := strconv.ParseFloat(row[slices.Index(table[0], name)], 64)
			if err != nil {
				t.Fatal(err)
			}
			worst = max(worst, math.Abs(logits[index]-want))
		}
		t.Logf("%s: largest error %.2g", name, worst)
		if !(worst < 1e-4) {
			t.Errorf("%s is off by %g", name, worst)
		}
	}
}

func TestGradientMatchesFiniteDifferences(t *testing.T) {
	for _, gated := range []bool{false, true} {
		const index = 48
		config := hebbianConfig()
		config.Hidden, config.WeightSD, config.ReadoutSD, config.Rate, config.Gated = 13, 0.3, 0.5, 1, gated
		config.Curriculum.Orders = [][]int{{index}}
		input := config.Design.Inputs(config.CueScale, config.Centring)[index]
		w := config.Initial(0)
		loss := func() float64 {
			z := float64(w.OutputBias)
			for j, v := range w.Readout {
				drive := float64(w.HiddenBias[j])
				for i, x := range input {
					drive += x * float64(w.Input[i][j])
				}
				z += float64(v) * max(drive, 0)
			}
			return -config.Design.Rewards()[config.Design.Index(task.Cardinal().At(index))] / (1 + math.Exp(-z))
		}
		after, _ := train(t, config, w, Vanilla{})
		check := func(name string, weight *float32, stepped float32, learns bool) {
			t.Helper()
			was := *weight
			up, down := was+1e-3, was-1e-3
			*weight = up
			high := loss()
			*weight = down
			want := -(high - loss()) / float64(up-down)
			*weight = was
			if !learns {
				want = 0
			}
			if got := float64(stepped - was); math.Abs(got-want) > 1e-5 {
				t.Errorf("gated %v, %s: moved by %g, want %g", gated, name, got, want)
			}
		}
		check("output bias", &w.OutputBias, after.OutputBias, true)
		for j := range w.Readout {
			check("readout", &w.Readout[j], after.Readout[j], true)
			check("hidden bias", &w.HiddenBias[j], after.HiddenBias[j], gated)
			for i := range w.Input {
				check("input weight", &w.Input[i][j], after.Input[i][j], !gated || i < task.Pixels)
			}
		}
	}
}

type ruleFunc func(*Net, *Trial)

func (f ruleFunc) Learn(net *Net, trial *Trial) { f(net, trial) }

func TestLedgerEqualsPlainUpdates(t *testing.T) {
	// The designs have as many stimuli as pixels, fewer, more, and too many for a ledger.
	for i, levels := range slices.Repeat([][]int{{-2, -1, 0, 1, 2}, {-1, 1}, {-8, -2, -1, 1, 2, 8}, {-4, -3, -2, -1, 1, 2, 3, 4}}, 2) {
		config, settleAt := hebbianConfig(), 150*(i/4)
		config.Trials, config.Hidden, config.Design = 400, 37, task.Design{X: levels, Y: levels, Angles: []float64{0, 60, 120}}
		_, deferred := train(t, config, config.Initial(0), Hebbian{})
		_, plain := train(t, config, config.Initial(0), ruleFunc(func(net *Net, trial *Trial) {
			if trial.Number == settleAt {
				net.PixelWeights(0)
			}
			Hebbian{}.Learn(net, trial)
		}))
		for i := range plain {
			if math.Abs(plain[i]-deferred[i]) > 1e-4 {
				t.Fatalf("condition %d: %g plain, %g deferred", i, plain[i], deferred[i])
			}
		}
	}
}

func TestObservingChangesNothing(t *testing.T) {
	config := hebbianConfig()
	config.Trials = 1000
	want, _ := train(t, config, config.Initial(0), Hebbian{})
	var looks []int
	var response Response
	got, err := Train(config, 0, config.Initial(0), Hebbian{}, Observer{3, func(trials int, net *Net) {
		looks = append(looks, trials)
		net.Test(&response)
	}})
	if err != nil || !reflect.DeepEqual(got, want) || !slices.Equal(looks, []int{0, 333, 666, 1000}) {
		t.Errorf("error %v, looks at %v, same weights: %v", err, looks, reflect.DeepEqual(got, want))
	}
	h, hx, _, hh := response.Moments(2)
	var sum, sumX, squares float64
	for index, units := range response.Activity()[25:] {
		sum, sumX, squares = sum+units[5], sumX+units[5]*float64(task.Cardinal().At(index).X), squares+units[5]*units[5]
	}
	if math.Abs(float64(h[5])-sum)+math.Abs(float64(hx[5])-sumX)+math.Abs(float64(hh[5])-squares) > 1e-4 {
		t.Errorf("moments %g %g %g, want %g %g %g", h[5], hx[5], hh[5], sum, sumX, squares)
	}
}

func TestCueNoiseHasTheStatedSpread(t *testing.T) {
	config := hebbianConfig()
	config.CueScale, config.CueNoise, config.Centring, config.Curriculum.Interleaved = 2, 0.25, task.Uncentred, true
	squares := 0.0
	train(t, config, config.Initial(0), ruleFunc(func(_ *Net, trial *Trial) {
		squares += math.Pow(float64(trial.Cue[trial.Task-1])-2, 2)
	}))
	if sd := math.Sqrt(squares / float64(config.Trials)); math.Abs(sd-0.5) > 0.02 {
		t.Errorf("sd %g, want 0.5", sd)
	}
}

func TestDivergenceIsAnError(t *testing.T) {
	config := hebbianConfig()
	config.Eta, config.CueScale = 5, 10
	if _, err := Train(config, 0, config.Initial(0), Hebbian{}, Observer{}); err == nil {
		t.Error("no error")
	}
}

func TestRivalsReduceToVanillaWhenSwitchedOff(t *testing.T) {
	config := hebbianConfig()
	config.Trials, config.Damping = 400, 1e12
	_, want := train(t, config, config.Initial(0), Vanilla{})
	for name, rule := range map[string]Rule{"OWM": &OWM{}, "EWC": &EWC{}, "SI": &SI{}} {
		_, got := train(t, config, config.Initial(0), rule)
		for i := range want {
			if math.Abs(got[i]-want[i]) > 1e-4 {
				t.Fatalf("%s, condition %d: %g, want %g", name, i, got[i], want[i])
			}
		}
	}
}

// After absorbing r alone, P = I − r·rᵀ/(α + r·r), so P·r = r·α/(α + r·r).
func TestProjectorMatchesClosedForm(t *testing.T) {
	p := newProjector(3, 2)
	copy(p.seen, []float32{1, 2, 3})
	for repeats := 1.0; repeats <= 3; repeats++ {
		if got, want := float64(p.absorb()[1]), 2*2/(2+14*repeats); math.Abs(got-want) > 1e-6 {
			t.Errorf("after %g: %g, want %g", repeats, got, want)
		}
	}
}

func BenchmarkHebbianRun(b *testing.B) {
	config := hebbianConfig()
	for b.Loop() {
		train(b, config, config.Initial(0), Hebbian{})
	}
}
