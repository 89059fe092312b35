package network

import (
	"slices"

	"hebbkit.local/hebbkit/internal/vec"
)

// EWC is elastic weight consolidation (Kirkpatrick et al.). When the task
// changes, each weight's importance to the old one is its Fisher information
// on that task's latest trials, at most one for each stimulus.
type EWC struct {
	anchors
	recent      []Trial
	next        int
	information []float32
}

// Learn implements [Rule].
func (e *EWC) Learn(net *Net, trial *Trial) {
	if e.switched(net, trial) {
		e.consolidate(net, trial.Task, e.fisher(net))
		e.recent, e.next = e.recent[:0], 0
	}
	if len(e.recent) < len(net.inputs.Train) {
		e.recent = slices.Grow(e.recent, 1)[:len(e.recent)+1]
	}
	e.recent[e.next%len(net.inputs.Train)].keep(trial, trial.Cue)
	e.next++

	net.SGD(trial)
	e.pull(net)
}

// fisher averages σ(z)(1 − σ(z))·(∂z/∂θ)² over the recent trials.
func (e *EWC) fisher(net *Net) []float32 {
	if e.information == nil {
		e.information = net.newParameters()
	}
	clear(e.information)
	for i := range e.recent {
		trial := &e.recent[i]
		weight := sigmoidSlope(net.Forward(trial)) / float32(len(e.recent))
		net.addSquaredGradient(e.information, trial, weight)
	}
	return e.information
}

// SI is synaptic intelligence (Zenke et al.). A weight's importance to a task
// is the fall in loss that its gradient steps brought, over the square of the
// distance that it moved.
type SI struct {
	anchors
	start, gain, moved []float32
}

// Learn implements [Rule].
func (s *SI) Learn(net *Net, trial *Trial) {
	const damping = 0.1 // Zenke et al.'s ξ, which bounds the importance of weights that hardly moved
	if s.start == nil {
		s.start, s.gain, s.moved = net.newParameters(), net.newParameters(), net.newParameters()
		net.copyParameters(s.start)
	}
	if s.switched(net, trial) {
		// importance = gain/((θ − start)² + ξ)
		net.copyParameters(s.moved)
		vec.Outer(s.start, []float32{-1}, s.moved)
		vec.Squares(s.moved, s.start)
		vec.Divide(s.gain, s.gain, s.moved, damping)
		s.consolidate(net, trial.Task, s.gain)
		net.copyParameters(s.start)
		clear(s.gain)
	}
	if step := net.descent(trial); step != 0 {
		net.addSquaredGradient(s.gain, trial, step*step/net.Rate)
		net.Step(trial, step)
	}
	s.pull(net)
}

// anchors applies the penalty (λ/2)·Σ importance·(θ − θ*)² for every task but
// the current one, with θ* the weights that the task was last left with.
// Interleaved training switches task on every other trial, so a switch too
// uses the vector kernels and allocates nothing.
type anchors struct {
	current             int
	importance, weights [][]float32 // by task, once it has been left
	// The penalties add up to one, of importance total, that pulls to target.
	total, target []float32
	share         []float32 // of the way to target that a trial moves
	floor         []float32 // the least total, which spares a division by 0
}

func (a *anchors) switched(net *Net, trial *Trial) bool {
	net.settle()
	if a.current == 0 {
		a.current = trial.Task
		a.importance, a.weights = make([][]float32, len(trial.Cue)), make([][]float32, len(trial.Cue))
	}
	return trial.Task != a.current
}

func (a *anchors) consolidate(net *Net, nextTask int, importance []float32) {
	if a.share == nil {
		a.total, a.target, a.share = net.newParameters(), net.newParameters(), net.newParameters()
		a.floor = slices.Repeat([]float32{negligible}, len(a.total))
	}
	left := a.current - 1
	if a.weights[left] == nil {
		a.importance[left], a.weights[left] = net.newParameters(), net.newParameters()
	}
	copy(a.importance[left], importance)
	net.copyParameters(a.weights[left])
	a.current = nextTask

	// target is the mean of the tasks' weights, weighted by importance.
	copy(a.total, a.floor)
	copy(a.target, a.weights[left])
	for k, weights := range a.weights {
		if weights != nil && k != nextTask-1 {
			vec.Outer(a.total, one, a.importance[k])
			vec.Divide(a.share, a.importance[k], a.total, 0)
			vec.Pull(a.target, a.share, weights)
		}
	}
	// An implicit step, which is stable at any strength: share = s/(1 + s), with s = rate·λ·total.
	vec.Divide(a.share, a.total, a.total, 1/(net.Rate*float32(net.config.Penalty)))
}

func (a *anchors) pull(net *Net) {
	if a.share == nil {
		return
	}
	at := 0
	for part := range net.learned {
		vec.Pull(part, a.share[at:], a.target[at:])
		at += len(part)
	}
	net.OutputBias += a.share[at] * (a.target[at] - net.OutputBias)
}

// learned yields the weights that a penalty holds, but for the output bias.
func (n *Net) learned(yield func([]float32) bool) {
	more := yield(n.inputRows())
	for i := 0; more && i < len(n.deep); i++ {
		more = yield(n.deep[i].weights)
	}
	_ = more && yield(n.readout)
}

// newParameters returns a vector with room for [Net.learned], and then the output bias.
func (n *Net) newParameters() []float32 {
	size := 1
	for part := range n.learned {
		size += len(part)
	}
	return make([]float32, vec.Padded(size))
}

func (n *Net) copyParameters(dst []float32) {
	n.settle()
	for part := range n.learned {
		dst = dst[copy(dst, part):]
	}
	dst[0] = n.OutputBias
}

func (n *Net) inputRows() []float32 { return n.rows[:(n.pixels+len(n.cues))*n.width] }

// addSquaredGradient adds weight·(∂z/∂θ)² at the latest forward pass to sums,
// which is laid out like newParameters.
func (n *Net) addSquaredGradient(sums []float32, trial *Trial, weight float32) {
	squared := n.input(trial)
	for i, x := range squared {
		squared[i] = x * x
	}
	vec.Squares(n.u, n.propagate())
	clear(n.delta)
	vec.Backward(weight, n.hidden, n.u, n.delta, squared, sums)
	sums = sums[len(n.inputRows()):]
	for i := range n.deep {
		l := &n.deep[i]
		vec.Squares(n.u, l.slope)
		copy(l.slope, n.u)
		vec.Squares(n.u, l.below[:n.width])
		l.add(weight, n.u[:len(l.below)], sums, n)
		sums = sums[len(l.weights):]
	}
	vec.Squares(n.u, n.top)
	vec.Outer(sums, []float32{weight}, n.u)
	sums[n.width] += weight
}
