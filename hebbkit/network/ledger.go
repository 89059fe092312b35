package network

import (
	"slices"

	"hebbkit.local/hebbkit/internal/vec"
)

// A ledger defers the updates of the pixel weights, which is exact because
// there are only so many exemplars to train on. Gradient descent adds stimulus ⊗ delta to them, so
//
//	W = W₀ + Σ stimulus[s] ⊗ credit[s],
//
// where credit[s] sums the deltas of the trials that showed s. A trial then
// writes one row instead of one for each pixel, and stimulus t drives the hidden layer with
//
//	stimulus[t]·W₀ + Σ (stimulus[t]·stimulus[s]) credit[s].
//
// The credits take the place of the pixel weights in Net.summed.
type ledger struct {
	start []float32 // W₀
	drive []float32 // stimulus[t]·W₀, for each t in turn
	kept  float32   // the share of start that has not decayed
}

// ledgerRows is the number of credits, or 0 if reading them all would cost more than it saves.
func (c Config) ledgerRows() int {
	const most = 1024 // beyond this the overlaps take longer to work out than a run
	if trained := c.Shown().Trained(); trained <= min(most, 2*c.Pixels()) {
		return trained
	}
	return 0
}

// openLedger starts deferring, if that pays.
func (n *Net) openLedger() {
	credits := n.config.ledgerRows()
	if credits == 0 {
		return
	}
	n.ledger = &ledger{
		start: slices.Clone(n.rows[:n.pixels*n.width]),
		drive: make([]float32, len(n.probes)*n.width),
		kept:  1,
	}
	n.summed = n.room[len(n.room)-len(n.cueRows())-credits*n.width:]
	clear(n.summed[:credits*n.width])
	for e := range n.probes {
		vec.Combine(n.drive(e), n.zeros, n.exemplar(e), n.ledger.start)
	}
	overlaps := n.inputs.Overlaps()
	n.probeWith(func(e int) []float32 { return overlaps[e] })
}

// settle works the credits into real weights, for good: it is called as soon
// as a rule wants to see them.
func (n *Net) settle() {
	if n.ledger == nil {
		return
	}
	start := n.ledger.start
	vec.Outer(start, []float32{n.ledger.kept - 1}, start)
	for e := range n.config.ledgerRows() {
		vec.Outer(start, n.exemplar(e), n.credit(e))
	}
	copy(n.rows, start)
	n.probeWith(n.exemplar)
	n.ledger, n.summed = nil, n.rows
}

func (n *Net) credit(exemplar int) []float32 { return n.summed[exemplar*n.width:][:n.width] }

// drive is the part of the first layer's input that an exemplar's probe leaves out.
func (n *Net) drive(exemplar int) []float32 {
	if n.ledger == nil {
		return n.zeros
	}
	return n.ledger.drive[exemplar*n.width:][:n.width]
}
