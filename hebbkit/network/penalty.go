package network

import (
	"slices"

	"hebbkit.local/hebbkit/internal/vec"
	"hebbkit.local/hebbkit/task"
)

// EWC is elastic weight consolidation (Kirkpatrick et al.). When the task
// changes, each weight's importance to the old one is its Fisher information
// on that task's latest trials, at most 25.
type EWC struct {
	anchors
	recent []Trial
	next   int
}

// Learn implements [Rule].
func (e *EWC) Learn(net *Net, trial *Trial) {
	if e.switched(net, trial) {
		e.consolidate(net, trial.Task, e.fisher(net))
		e.recent, e.next = e.recent[:0], 0
	}
	if len(e.recent) < task.Stimuli {
		e.recent = slices.Grow(e.recent, 1)[:len(e.recent)+1]
	}
	kept := &e.recent[e.next%task.Stimuli]
	kept.stimulus, kept.Pixels, kept.Cue = trial.stimulus, trial.Pixels, append(kept.Cue[:0], trial.Cue...)
	e.next++

	net.SGD(trial)
	e.pull(net)
}

// fisher averages σ(z)(1 − σ(z))·(∂z/∂θ)² over the recent trials.
func (e *EWC) fisher(net *Net) []float32 {
	information := make([]float32, net.parameterCount())
	for i := range e.recent {
		trial := &e.recent[i]
		weight := sigmoidSlope(net.Forward(trial)) / float32(len(e.recent))
		net.addSquaredGradient(information, trial, weight)
	}
	return information
}

// SI is synaptic intelligence (Zenke et al.). A weight's importance to a task
// is the fall in loss that its gradient steps brought, over the square of the
// distance that it moved.
type SI struct {
	anchors
	start, gain []float32
}

// Learn implements [Rule].
func (s *SI) Learn(net *Net, trial *Trial) {
	const damping = 0.1 // Zenke et al.'s ξ, which bounds the importance of weights that hardly moved
	if s.switched(net, trial) {
		for i, now := range net.parameters() {
			s.gain[i] /= (now-s.start[i])*(now-s.start[i]) + damping
		}
		s.consolidate(net, trial.Task, s.gain)
		s.start = nil
	}
	if s.start == nil {
		s.start, s.gain = net.parameters(), make([]float32, net.parameterCount())
	}
	if step := net.descent(trial); step != 0 {
		net.addSquaredGradient(s.gain, trial, step*step/net.Rate)
		net.SGD(trial)
	}
	s.pull(net)
}

// anchors applies the penalty (λ/2)·Σ importance·(θ − θ*)² for every task but
// the current one, with θ* the weights that the task was last left with.
type anchors struct {
	current             int
	importance, weights [][]float32 // by task
	target, share       []float32
}

func (a *anchors) switched(net *Net, trial *Trial) bool {
	if a.current == 0 {
		net.settle()
		a.current = trial.Task
		a.importance, a.weights = make([][]float32, len(trial.Cue)), make([][]float32, len(trial.Cue))
	}
	return trial.Task != a.current
}

func (a *anchors) consolidate(net *Net, nextTask int, importance []float32) {
	a.importance[a.current-1], a.weights[a.current-1] = importance, net.parameters()
	a.current = nextTask
	a.target, a.share = make([]float32, len(importance)), make([]float32, len(importance))
	for k, weights := range a.weights {
		if k == nextTask-1 {
			continue
		}
		for i, w := range weights {
			a.share[i] += a.importance[k][i]
			a.target[i] += a.importance[k][i] * w
		}
	}
	for i, total := range a.share {
		if total < negligible {
			a.share[i] = 0
			continue
		}
		// An implicit step, which is stable at any strength.
		stiffness := net.Rate * float32(net.config.Penalty) * total
		a.target[i], a.share[i] = a.target[i]/total, stiffness/(1+stiffness)
	}
}

func (a *anchors) pull(net *Net) {
	if a.share == nil {
		return
	}
	move := func(weights []float32, offset int) {
		share, target := a.share[offset:][:len(weights)], a.target[offset:][:len(weights)]
		for i, w := range weights {
			weights[i] += share[i] * (target[i] - w)
		}
	}
	last := len(a.share) - 1
	move(net.inputRows(), 0)
	move(net.readout, last-net.width)
	net.OutputBias += a.share[last] * (a.target[last] - net.OutputBias)
}

// parameters copies the input weights, readout and output bias into one vector.
func (n *Net) parameters() []float32 {
	return slices.Concat(n.inputRows(), n.readout, []float32{n.OutputBias})
}

func (n *Net) parameterCount() int { return len(n.inputRows()) + n.width + 1 }

func (n *Net) inputRows() []float32 { return n.rows[:n.config.Inputs()*n.width] }

// addSquaredGradient adds weight·(∂z/∂θ)² at the latest forward pass to sums,
// which is laid out like parameters.
func (n *Net) addSquaredGradient(sums []float32, trial *Trial, weight float32) {
	readoutSums := sums[len(n.inputRows()):]
	for j, h := range n.hidden {
		n.u[j] = 0
		if h > 0 {
			n.u[j] = weight * n.readout[j] * n.readout[j]
		}
		readoutSums[j] += weight * h * h
	}
	readoutSums[n.width] += weight
	squared := trial.input()
	for i, x := range squared {
		squared[i] = x * x
	}
	vec.Outer(sums, squared, n.u)
}
