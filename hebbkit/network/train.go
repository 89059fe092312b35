package network

import (
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"

	"hebbkit.local/hebbkit/task"
)

// An Observer looks at a network at evenly spaced points of training.
type Observer struct {
	// Checkpoints is the number of looks after the one before training.
	Checkpoints int
	// Look gets the number of trials done. It must not change the network.
	Look func(trials int, net *Net)
}

// Train runs a rule through the curriculum from the given weights, and returns
// the weights it ends with. The observer may be the zero value.
func Train(config Config, run int, start Weights, rule Rule, observer Observer) (Weights, error) {
	const housekeeping = 64 // trials between checks of the weights
	net := New(config, start)
	var err error
	if net.own, err = ownForward(rule); err != nil {
		return Weights{}, err
	}
	if net.own == nil { // a look at the pixel weights would close the ledger, and change the rounding
		net.openLedger()
	}
	cue := newCueSignal(net, run)
	rewards := config.Design.Rewards()
	conditions := make([]task.Condition, len(rewards))
	for index := range conditions {
		conditions[index] = config.Design.At(index)
	}
	trial := &Trial{Cue: cue.value}

	length := config.Curriculum.Length(config.Trials, run)
	checkpoints, looks, nextLook := min(observer.Checkpoints, length), 0, -1
	look := func(done int) {
		observer.Look(done, net)
		looks++
		nextLook = looks * length / checkpoints
	}
	if checkpoints > 0 {
		look(0)
	}
	for t, index := range config.Curriculum.Trials(config.Design, config.Trials, run, config.random(run, "order")) {
		trial.Number, trial.Condition, trial.Reward = t, conditions[index], float32(rewards[index])
		trial.stimulus = index - (trial.Task-1)*len(net.probes)
		trial.Pixels = net.pixels(trial.stimulus)
		if cue.varies || trial.Task != cue.task {
			cue.advance(trial)
		}
		rule.Learn(net, trial)
		if t%housekeeping == 0 && !flush(net.cueRows()) {
			return Weights{}, diverged(t + 1)
		}
		if t+1 == nextLook {
			look(t + 1)
		}
	}
	final := net.weights()
	if !flush(net.rows) || !flush(net.readout) || !flush([]float32{net.OutputBias}) {
		return Weights{}, diverged(length)
	}
	if net.own != nil {
		final.Own = &Response{}
		if net.Test(final.Own); slices.ContainsFunc(final.Own.Logits, math.IsNaN) {
			return Weights{}, fmt.Errorf("%w: its own forward pass gives NaN", ErrDiverged)
		}
	}
	return final, nil
}

// ErrDiverged means that a network's numbers ran out of range.
var ErrDiverged = errors.New("diverged")

func diverged(trials int) error {
	return fmt.Errorf("%w: its weights ran out of range within %d trials; lower Rate, Eta or CueScale", ErrDiverged, trials)
}

// flush zeroes values about to become denormal, and reports whether the rest
// are small enough for a forward pass to stay finite.
func flush(values []float32) bool {
	// An idle cue's weights shrink to about 5e-30 in the paper's first block, and
	// their correlation with the other cue's is still plotted.
	const vanishing = 1e-31
	// Sizes order as their bits do, with NaN last, so one comparison passes a healthy value.
	low, high := math.Float32bits(vanishing), math.Float32bits(1/negligible)
	for i, v := range values {
		if size := math.Float32bits(v) &^ (1 << 31); size-low >= high-low {
			if size >= high {
				return false
			}
			values[i] = 0
		}
	}
	return true
}

// A cueSignal is the task cue as the network receives it in training.
type cueSignal struct {
	value        []float32
	inputs       [][]float32
	alpha, noise float32
	rng          *rand.Rand
	// Unless it varies, the cue stays as it is for as long as the task does.
	varies        bool
	task, stimuli int
	// known is 0 for a task that blocked training has not reached. Centring
	// would otherwise tell the network of that task in advance.
	known []float32
}

func newCueSignal(net *Net, run int) *cueSignal {
	c := net.config
	cue := &cueSignal{
		value: make([]float32, c.Design.Tasks()), known: make([]float32, c.Design.Tasks()), inputs: net.inputs, stimuli: len(net.probes),
		alpha: float32(c.Alpha), noise: float32(c.CueNoise * c.CueScale), rng: c.random(run, "cue"),
		varies: c.Alpha > 0 || c.CueNoise > 0,
	}
	if !c.Curriculum.Blocked(c.Design) {
		for k := range cue.known {
			cue.known[k] = 1
		}
	}
	return cue
}

// advance applies cue(t) = (1 − α)·cue + α·cue(t − 1).
func (c *cueSignal) advance(trial *Trial) {
	c.task, c.known[trial.Task-1] = trial.Task, 1
	for k, shown := range c.inputs[(trial.Task-1)*c.stimuli][task.Pixels:] {
		if c.noise > 0 {
			shown += c.noise * float32(c.rng.NormFloat64())
		}
		shown *= c.known[k]
		if trial.Number > 0 {
			shown = (1-c.alpha)*shown + c.alpha*c.value[k]
		}
		if shown*shown < negligible {
			shown = 0
		}
		c.value[k] = shown
	}
}
