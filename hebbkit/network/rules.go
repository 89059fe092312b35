package network

import "hebbkit.local/hebbkit/task"

// A Rule learns from one trial after another. Every run has its own, so a rule
// may keep state.
type Rule interface {
	Learn(net *Net, trial *Trial)
}

// A Trial is what the network meets at one step of training. It is reused:
// a rule must not change it, and must copy what it wants to keep.
type Trial struct {
	// Number counts trials from 0.
	Number int
	task.Condition
	Reward float32
	// Pixels and Cue are the input, after centring, noise and sluggishness.
	Pixels, Cue []float32

	exemplar int
}

// keep copies a trial, with the given cue, into t's own memory.
func (t *Trial) keep(from *Trial, cue []float32) {
	cue = append(t.Cue[:0], cue...)
	*t = *from
	t.Cue = cue
}

// Vanilla is gradient descent alone.
type Vanilla struct{}

// Learn implements [Rule].
func (Vanilla) Learn(net *Net, trial *Trial) { net.SGD(trial) }

// Hebbian follows each gradient step with Oja's rule on the cue weights.
type Hebbian struct{}

// Learn implements [Rule].
func (Hebbian) Learn(net *Net, trial *Trial) {
	net.SGD(trial)
	net.Oja(trial)
}

// AllInputOja follows each gradient step with Oja's rule on all input weights.
type AllInputOja struct{}

// Learn implements [Rule].
func (AllInputOja) Learn(net *Net, trial *Trial) {
	net.SGD(trial)
	net.OjaAllInputs(trial)
}
