package network

import (
	"math/rand/v2"
	"slices"

	"hebbkit.local/hebbkit/internal/vec"
	"hebbkit.local/hebbkit/task"
)

// A Net is one network in training. The slices that its methods return have
// one element per hidden unit and are live: a rule learns by writing to them.
type Net struct {
	// Rate and Eta are the learning rates of the gradient and Hebbian steps.
	Rate, Eta float32
	// OutputBias is added to the logit.
	OutputBias float32

	config Config
	run    int
	own    Forwarder // the rule, if it has its own forward pass
	// A Forwarder draws from lookRandom when it is asked for an answer.
	random, lookRandom *rand.Rand
	width              int // hidden units, padded for package vec

	inputs *task.Inputs
	pixels int
	values []float32   // the run's own copy of the exemplars, which a rule can reach
	cues   [][]float32 // by task

	// rows holds a vector for each pixel, then each cue unit, then the hidden
	// bias. summed is the same, unless a ledger stands in for the pixel weights.
	// Both end where room does.
	rows, summed, room []float32
	ledger             *ledger
	deep               []deepLayer
	readout            []float32
	decays             bool // so that any weight may vanish

	// probes holds, per exemplar, the coefficients that combine summed into the
	// first layer's input.
	probes [][]float32
	// activity holds every layer's response in turn. hidden is the first, and top the last.
	activity, hidden, top                []float32
	delta, u, back, zeros, saved, joined []float32
}

// New builds a run's network with the given weights.
func New(config Config, run int, w Weights) *Net {
	n := &Net{
		Rate: float32(config.Rate), Eta: float32(config.Eta),
		config: config, width: vec.Padded(config.Hidden), inputs: config.inputs(), pixels: config.Pixels(),
	}
	spare := max(0, config.ledgerRows()-n.pixels)
	n.room = make([]float32, (spare+config.Inputs()+1)*n.width)
	n.rows, n.summed = n.room[spare*n.width:], n.room[spare*n.width:]
	for _, v := range []*[]float32{&n.readout, &n.delta, &n.u, &n.back, &n.zeros} {
		*v = make([]float32, n.width)
	}
	n.stack()
	n.Load(run, w)

	n.values = slices.Clone(n.inputs.Values)
	for k := range config.Design.Tasks() {
		n.cues = append(n.cues, make([]float32, config.Design.Tasks()))
		for unit, v := range config.cue(k + 1) {
			n.cues[k][unit] = float32(v)
		}
	}
	length := len(n.room) / n.width
	n.probes = slices.Collect(slices.Chunk(make([]float32, len(n.values)/n.pixels*length), length))
	n.probeWith(n.exemplar)
	return n
}

// probeWith starts each exemplar's probe with the given coefficients. The cue's follow, and then the bias's.
func (n *Net) probeWith(coefficients func(exemplar int) []float32) {
	for e, probe := range n.probes {
		n.probes[e] = append(append(append(probe[:0], coefficients(e)...), n.cues[0]...), 1)
	}
}

// Load makes this another run's network, with weights of the same shape.
func (n *Net) Load(run int, w Weights) {
	n.settle()
	for i, rows := range n.layers() {
		for r, row := range w.Layers[i] {
			copy(rows[r*n.width:], row)
		}
	}
	copy(n.readout, w.Readout)
	n.run, n.OutputBias = run, w.OutputBias
}

func (n *Net) weights() Weights {
	n.settle()
	values := make([]float32, 0, n.config.Size())
	for _, rows := range append(n.layers(), n.readout) {
		for row := range slices.Chunk(rows, n.width) {
			values = append(values, row[:n.config.Hidden]...)
		}
	}
	return Unflatten(append(values, n.OutputBias), n.config.Inputs(), n.config.Hidden)
}

// Forward returns the logit for a trial, and leaves the hidden layers'
// responses in [Net.Activity] and [Net.LayerActivity].
func (n *Net) Forward(trial *Trial) float32 {
	probe := n.probes[trial.exemplar]
	cue := probe[len(probe)-1-len(n.cues) : len(probe)-1]
	if len(trial.Cue) < len(cue) { // a trial kept from before a task was added
		clear(cue)
	}
	for k, c := range trial.Cue { //nolint:staticcheck // too short for copy to pay
		cue[k] = c
	}
	z := vec.Forward(n.hidden, n.drive(trial.exemplar), probe, n.summed, n.readout)
	if n.deep == nil {
		return z + n.OutputBias
	}
	return n.upwards(z)
}

// SGD takes one step of gradient descent on the loss −R·sigmoid(z). It skips
// the forward pass when the reward is 0, since the gradient is then 0 too.
func (n *Net) SGD(trial *Trial) {
	if step := n.descent(trial); step != 0 {
		n.Step(trial, step)
	}
}

// Step adds step·∂z/∂θ to every weight θ that learns, and so descends any loss of
// the logit z. The latest [Net.Forward] must have been of this trial.
func (n *Net) Step(trial *Trial, step float32) {
	// With h the hidden layer and delta = step·readout where h > 0, the readout
	// gains step·h and the weights from an input x gain x·delta.
	n.OutputBias += step
	inputs, rows, above := trial.Cue, n.cueRows(), n.readout
	if n.config.Gated {
		inputs, rows = one, n.row(n.pixels+len(n.cues))
	}
	if n.deep != nil {
		above = n.stepDeep(step)
	}
	if n.ledger != nil {
		vec.Backward(step, n.hidden, above, n.credit(trial.exemplar), inputs, rows)
		return
	}
	clear(n.delta)
	vec.Backward(step, n.hidden, above, n.delta, inputs, rows)
	vec.Outer(n.rows, trial.Pixels, n.delta)
}

// descent is the learning rate times minus the loss's slope in the logit:
// rate·R·σ(z)·(1 − σ(z)).
func (n *Net) descent(trial *Trial) float32 {
	if trial.Reward == 0 {
		return 0
	}
	step := n.Rate * trial.Reward * sigmoidSlope(n.Forward(trial))
	if -negligible < step && step < negligible {
		return 0
	}
	return step
}

// Oja takes the Hebbian step on each unit's cue weights w:
// u = w·cue, then w += η·u·(cue − u·w).
func (n *Net) Oja(trial *Trial) { vec.Oja(n.width, n.cueRows(), trial.Cue, n.Eta) }

// OjaAllInputs takes the same step on all input weights, with u = w·input.
func (n *Net) OjaAllInputs(trial *Trial) {
	n.settle()
	vec.Oja(n.width, n.rows, n.input(trial), n.Eta)
}

// Decay takes a share off every weight from a pixel and from a hidden unit. It leaves the cue weights and the biases.
func (n *Net) Decay(share float32) {
	shrink := func(weights []float32) { vec.Outer(weights, []float32{-share}, weights) }
	if n.ledger != nil {
		n.ledger.kept *= 1 - share
		shrink(n.ledger.drive)
	}
	shrink(n.summed[:len(n.summed)-len(n.cueRows())])
	for _, l := range n.deep {
		shrink(l.weights)
	}
	shrink(n.readout)
	n.decays = true
}

// Random returns the rule's own random numbers. They are decided by the seed and
// the run, and drawing them changes no other draw.
func (n *Net) Random() *rand.Rand {
	if n.random == nil {
		n.random = n.config.Random(n.run, "rule")
	}
	return n.random
}

// Activity is the first hidden layer's response in the latest forward pass.
func (n *Net) Activity() []float32 { return n.hidden[:n.config.Hidden] }

// CueWeights returns the weights from a cue unit, counted from 0 as in [Trial.Cue].
func (n *Net) CueWeights(unit int) []float32 { return n.row(n.pixels + unit)[:n.config.Hidden] }

// PixelWeights returns the weights from a pixel, counted from 0 as in [Trial.Pixels].
func (n *Net) PixelWeights(pixel int) []float32 {
	n.settle()
	return n.row(pixel)[:n.config.Hidden]
}

// Readout returns the weights from the last hidden layer to the logit.
func (n *Net) Readout() []float32 { return n.readout[:n.config.Hidden] }

// input is a trial's pixels and cue, in a vector that may be overwritten.
func (n *Net) input(trial *Trial) []float32 {
	n.joined = append(append(n.joined[:0], trial.Pixels...), trial.Cue...)
	return n.joined
}

func (n *Net) row(i int) []float32 { return n.rows[i*n.width:][:n.width] }

func (n *Net) cueRows() []float32 { return n.rows[n.pixels*n.width:] }

func (n *Net) exemplar(e int) []float32 { return n.values[e*n.pixels:][:n.pixels:n.pixels] }

var one = []float32{1}

// Values below negligible change no result, and would decay into denormal
// numbers, which some processors handle a hundred times more slowly.
const negligible = 1e-15
