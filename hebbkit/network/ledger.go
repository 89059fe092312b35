package network

import (
	"slices"

	"hebbkit.local/hebbkit/internal/vec"
	"hebbkit.local/hebbkit/task"
)

// A ledger defers the updates of the pixel weights, which is exact because
// only 25 stimuli exist. Gradient descent adds stimulus ⊗ delta to them, so
//
//	W = W₀ + Σ stimulus[s] ⊗ credit[s],
//
// where credit[s] sums the deltas of the trials that showed s. A trial then
// writes one row instead of 25, and stimulus t drives the hidden layer with
//
//	stimulus[t]·W₀ + Σ (stimulus[t]·stimulus[s]) credit[s].
//
// The credits take the place of the 25 pixel rows of Net.rows.
type ledger struct {
	start []float32               // W₀
	drive [task.Stimuli][]float32 // stimulus[t]·W₀
}

// openLedger starts deferring.
func (n *Net) openLedger() {
	pixelRows := n.rows[:task.Pixels*n.width]
	n.ledger = &ledger{start: slices.Clone(pixelRows)}
	clear(pixelRows)
	for t := range task.Stimuli {
		n.ledger.drive[t] = make([]float32, n.width)
		vec.Combine(n.ledger.drive[t], n.zeros, n.pixels(t), n.ledger.start)
		for s := range task.Stimuli {
			overlap := 0.0
			for p, v := range n.pixels(s) {
				overlap += float64(v) * float64(n.pixels(t)[p])
			}
			n.probes[t][s] = float32(overlap)
		}
	}
}

// settle works the credits into real weights, for good: it is called as soon
// as a rule wants to see them.
func (n *Net) settle() {
	if n.ledger == nil {
		return
	}
	for s := range task.Stimuli {
		vec.Outer(n.ledger.start, n.pixels(s), n.row(s))
		copy(n.probes[s], n.pixels(s))
	}
	copy(n.rows, n.ledger.start)
	n.ledger = nil
}

func (n *Net) pixels(stimulus int) []float32 { return n.inputs[stimulus][:task.Pixels] }
