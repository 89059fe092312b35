package network

import (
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
	own    Forwarder // the rule, if it has its own forward pass
	width  int       // hidden units, padded for package vec
	inputs [][]float32

	// rows holds a vector for each pixel, then each cue unit, then the hidden
	// bias. summed is the same, unless a ledger stands in for the pixel weights.
	// Both end where room does.
	rows, summed, room []float32
	ledger             *ledger
	readout            []float32

	// probes holds, per stimulus, the coefficients that combine summed into the
	// hidden layer's input.
	probes                  [][]float32
	hidden, delta, u, zeros []float32
}

// New builds a network with the given weights.
func New(config Config, w Weights) *Net {
	n := &Net{
		Rate: float32(config.Rate), Eta: float32(config.Eta),
		config: config, width: vec.Padded(config.Hidden),
	}
	spare := max(0, config.ledgerRows()-task.Pixels)
	n.room = make([]float32, (spare+config.Inputs()+1)*n.width)
	n.rows, n.summed = n.room[spare*n.width:], n.room[spare*n.width:]
	for _, v := range []*[]float32{&n.readout, &n.hidden, &n.delta, &n.u, &n.zeros} {
		*v = make([]float32, n.width)
	}
	n.Load(w)

	for _, exact := range config.Design.Inputs(config.CueScale, config.Centring) {
		input := make([]float32, len(exact))
		for i, v := range exact {
			input[i] = float32(v)
		}
		n.inputs = append(n.inputs, input)
	}
	for _, input := range n.inputs[:config.Design.Stimuli()] {
		n.probes = append(n.probes, append(slices.Clone(input), 1))
	}
	return n
}

// Load replaces all the weights with others of the same shape.
func (n *Net) Load(w Weights) {
	n.settle()
	for i, row := range w.Input {
		copy(n.row(i), row)
	}
	copy(n.row(n.config.Inputs()), w.HiddenBias)
	copy(n.readout, w.Readout)
	n.OutputBias = w.OutputBias
}

// Forward returns the logit for a trial, and leaves the hidden layer's
// response in [Net.Activity].
func (n *Net) Forward(trial *Trial) float32 {
	probe, base := n.probes[trial.stimulus], n.zeros
	first := len(probe) - 1 - len(trial.Cue)
	for k, c := range trial.Cue { // too short for copy to pay
		probe[first+k] = c
	}
	if n.ledger != nil {
		base = n.ledger.drive[trial.stimulus]
	}
	return vec.Forward(n.hidden, base, probe, n.summed, n.readout) + n.OutputBias
}

// SGD takes one step of gradient descent on the loss −R·sigmoid(z). It skips
// the forward pass when the reward is 0, since the gradient is then 0 too.
func (n *Net) SGD(trial *Trial) {
	if step := n.descent(trial); step != 0 {
		n.backward(trial, step)
	}
}

// backward adds step·∂z/∂θ to every weight θ that learns. With h the hidden
// layer and delta = step·readout where h > 0, the readout gains step·h and the
// weights from an input x gain x·delta.
func (n *Net) backward(trial *Trial, step float32) {
	n.OutputBias += step
	inputs, rows := trial.Cue, n.cueRows()
	if n.config.Gated {
		inputs, rows = one, n.row(task.Pixels+len(trial.Cue))
	}
	if n.ledger != nil {
		vec.Backward(step, n.hidden, n.readout, n.credit(trial.stimulus), inputs, rows)
		return
	}
	clear(n.delta)
	vec.Backward(step, n.hidden, n.readout, n.delta, inputs, rows)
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
	vec.Oja(n.width, n.rows, trial.input(), n.Eta)
}

// Activity is the hidden layer's response in the latest forward pass.
func (n *Net) Activity() []float32 { return n.hidden[:n.config.Hidden] }

// CueWeights returns the weights from a cue unit, counted from 0 as in [Trial.Cue].
func (n *Net) CueWeights(unit int) []float32 { return n.row(task.Pixels + unit)[:n.config.Hidden] }

// PixelWeights returns the weights from a pixel, counted from 0 as in [Trial.Pixels].
func (n *Net) PixelWeights(pixel int) []float32 {
	n.settle()
	return n.row(pixel)[:n.config.Hidden]
}

// Readout returns the weights from the hidden layer to the logit.
func (n *Net) Readout() []float32 { return n.readout[:n.config.Hidden] }

func (n *Net) weights() Weights {
	n.settle()
	units := n.config.Hidden
	w := Weights{
		HiddenBias: slices.Clone(n.row(n.config.Inputs())[:units]),
		Readout:    slices.Clone(n.Readout()),
		OutputBias: n.OutputBias,
	}
	for i := range n.config.Inputs() {
		w.Input = append(w.Input, slices.Clone(n.row(i)[:units]))
	}
	return w
}

func (n *Net) row(i int) []float32 { return n.rows[i*n.width:][:n.width] }

func (n *Net) cueRows() []float32 { return n.rows[task.Pixels*n.width:] }

var one = []float32{1}

// Values below negligible change no result, and would decay into denormal
// numbers, which some processors handle a hundred times more slowly.
const negligible = 1e-15
