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
	end, err := Train(config, 0, State{Weights: start, Rule: rule}, Observer{})
	if err != nil {
		t.Fatal(err)
	}
	var response Response
	New(config, 0, end.Weights).Test(&response)
	return end.Weights, response.Logits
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
		config.Curriculum = task.Given(config.Design, [][]int{run.order})
		config.CueScale = run.cue
		config.Rate = run.rate
		config.Eta = run.eta
		config.Alpha = run.alpha
		config.Centring = run.centring
		start := config.Initial(0)
		for j := range start.Readout {
			start.Readout[j] = float32(0.1 * math.Cos(float64((1+j)*(1+j))))
			for i, row := range start.Layers[0][:27] {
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

// logit is the network written plainly, in float64.
func logit(w Weights, input []float64) float64 {
	for _, layer := range w.Layers {
		hidden := make([]float64, len(w.Readout))
		for j := range hidden {
			for i, x := range append(input, 1) {
				hidden[j] += x * float64(layer[i][j])
			}
			hidden[j] = max(hidden[j], 0)
		}
		input = hidden
	}
	z := float64(w.OutputBias)
	for j, h := range input {
		z += h * float64(w.Readout[j])
	}
	return z
}

// slopes returns ∂z/∂θ for each of [Weights.Flat] by finite differences, or 0 where θ does not learn.
func slopes(config Config, w Weights, input []float64) []float64 {
	fixed := Unflatten(make([]float32, config.Size()), config.Inputs(), config.Hidden)
	for i, layer := range fixed.Layers {
		rows := layer[len(layer)-1:]
		if config.Gated && i == 0 {
			rows = fixed.CueWeights(config.Design.Tasks())
		}
		for _, row := range rows {
			copy(row, slices.Repeat([]float32{1}, len(row)))
		}
	}
	values, all := w.Flat(), make([]float64, config.Size())
	for i, held := range fixed.Flat() {
		was := values[i]
		at := func(v float32) float64 {
			values[i] = v
			return logit(Unflatten(values, config.Inputs(), config.Hidden), input)
		}
		up, down := was+1e-4, was-1e-4
		all[i] = float64(1-held) * (at(up) - at(down)) / float64(up-down)
		values[i] = was
	}
	return all
}

func TestGradientMatchesFiniteDifferences(t *testing.T) {
	for i := range 6 {
		const index, reward = 48, 1
		config := hebbianConfig()
		config.Hidden = 13
		config.WeightSD = 0.3
		config.ReadoutSD = 0.5
		config.Rate = 1
		config.Gated = i%2 == 1
		config.Layers = 1 + i/2
		config.Curriculum = task.Given(config.Design, [][]int{{index}})
		w, input := config.Initial(0), config.TestInputs()[index]
		after, _ := train(t, config, w, Vanilla{})
		step := reward / (2 + 2*math.Cosh(logit(w, input)))
		before := w.Flat()
		stepped := after.Flat()
		for k, slope := range slopes(config, w, input) {
			if got := float64(stepped[k] - before[k]); math.Abs(got-step*slope) > 1e-5 {
				t.Errorf("%d layers, gated %v: weight %d moved by %g, want %g",
					config.Layers, config.Gated, k, got, step*slope)
			}
		}
	}
}

func TestSquaredGradientsMatchFiniteDifferences(t *testing.T) {
	config := hebbianConfig()
	config.Hidden, config.WeightSD, config.ReadoutSD, config.Layers = 8, 0.3, 0.5, 3
	w := config.Initial(0)
	net := New(config, 0, w)
	trial := &Trial{Pixels: net.exemplar(7), Cue: net.cues[0], exemplar: 7}
	net.Forward(trial)
	got := net.newParameters()
	net.addSquaredGradient(got, trial, 2)
	want := slopes(config, w, config.TestInputs()[7])
	for _, biasRow := range []int{27 + 1 + 8 + 1 + 8, 27 + 1 + 8, 27} {
		want = slices.Delete(want, 8*biasRow, 8*biasRow+8)
	}
	for k, slope := range want {
		if math.Abs(float64(got[k])-2*slope*slope) > 1e-4 {
			t.Errorf("weight %d: %g, want %g", k, got[k], 2*slope*slope)
		}
	}
}

type ruleFunc func(*Net, *Trial)

func (f ruleFunc) Learn(net *Net, trial *Trial) { f(net, trial) }

func TestLedgerEqualsPlainUpdates(t *testing.T) {
	// The designs have as many stimuli as pixels, fewer, more, and too many for a ledger.
	for i, levels := range slices.Repeat([][]int{
		{-2, -1, 0, 1, 2}, {-1, 1}, {-8, -2, -1, 1, 2, 8}, {-4, -3, -2, -1, 1, 2, 3, 4},
	}, 2) {
		config, settleAt := hebbianConfig(), 150*(i/4)
		config.Trials = 400
		config.Hidden = 37
		config.Design = task.Design{X: levels, Y: levels, Angles: []float64{0, 60, 120}}
		config.Layers = 1 + i%3
		learn := func(net *Net, trial *Trial) {
			Hebbian{}.Learn(net, trial)
			net.Decay(0.002 * float32(i%2))
		}
		_, deferred := train(t, config, config.Initial(0), ruleFunc(learn))
		_, plain := train(t, config, config.Initial(0), ruleFunc(func(net *Net, trial *Trial) {
			if trial.Number == settleAt {
				net.PixelWeights(0)
			}
			learn(net, trial)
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
	got, err := Train(config, 0, State{Weights: config.Initial(0), Rule: Hebbian{}}, Observer{
		Checkpoints: 3,
		Trial:       func(*Net, *Trial, float32) {},
		Look: func(trials int, net *Net) {
			looks = append(looks, trials)
			net.Test(&response)
		},
	})
	if err != nil || !reflect.DeepEqual(got.Weights, want) || !slices.Equal(looks, []int{0, 333, 666, 1000}) {
		t.Errorf("error %v, looks at %v, same weights: %v", err, looks, reflect.DeepEqual(got.Weights, want))
	}
	var moments Moments
	response.Sum(&moments, 1, 2)
	h, hx, hh := moments.H, moments.HX, moments.HH
	var sum, sumX, squares float64
	for index, units := range response.Activity(1)[25:] {
		sum = sum + units[5]
		sumX = sumX + units[5]*float64(task.Cardinal().At(index).X)
		squares = squares + units[5]*units[5]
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
	if _, err := Train(config, 0, State{Weights: config.Initial(0), Rule: Hebbian{}}, Observer{}); err == nil {
		t.Error("no error")
	}
}

func TestRivalsReduceToVanillaWhenSwitchedOff(t *testing.T) {
	config := hebbianConfig()
	config.Trials, config.Damping, config.Layers = 400, 1e12, 2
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
	p := newProjector(3)
	for repeats := 1.0; repeats <= 3; repeats++ {
		if got, want := float64(p.absorb([]float32{1, 2, 3}, 2)[1]), 2*2/(2+14*repeats); math.Abs(got-want) > 1e-6 {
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
