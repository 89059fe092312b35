package network

import (
	"slices"

	"hebbkit.local/hebbkit/internal/vec"
	"hebbkit.local/hebbkit/task"
)

// A ledger defers the updates of the pixel weights, which is exact because
// there are only so many stimuli. Gradient descent adds stimulus ⊗ delta to them, so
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
	start []float32   // W₀
	drive [][]float32 // stimulus[t]·W₀
}

// ledgerRows is the number of credits, or 0 if reading them all would cost more than it saves.
func (c Config) ledgerRows() int {
	if c.Design.Stimuli() > 2*task.Pixels {
		return 0
	}
	return c.Design.Stimuli()
}

// openLedger starts deferring, if that pays.
func (n *Net) openLedger() {
	stimuli := n.config.ledgerRows()
	if stimuli == 0 {
		return
	}
	n.ledger = &ledger{start: slices.Clone(n.rows[:task.Pixels*n.width])}
	n.summed = n.room[len(n.room)-len(n.cueRows())-stimuli*n.width:]
	clear(n.summed[:stimuli*n.width])
	n.ledger.drive = slices.Collect(slices.Chunk(make([]float32, stimuli*n.width), n.width))
	for t := range stimuli {
		vec.Combine(n.ledger.drive[t], n.zeros, n.pixels(t), n.ledger.start)
		probe := n.probes[t][:0]
		for s := range stimuli {
			overlap, own := 0.0, n.pixels(t)
			for p, v := range n.pixels(s) {
				overlap += float64(v) * float64(own[p])
			}
			probe = append(probe, float32(overlap))
		}
		n.probes[t] = append(append(probe, n.inputs[t][task.Pixels:]...), 1)
	}
}

// settle works the credits into real weights, for good: it is called as soon
// as a rule wants to see them.
func (n *Net) settle() {
	if n.ledger == nil {
		return
	}
	for s := range n.probes {
		vec.Outer(n.ledger.start, n.pixels(s), n.credit(s))
		n.probes[s] = append(append(n.probes[s][:0], n.inputs[s]...), 1)
	}
	copy(n.rows, n.ledger.start)
	n.ledger, n.summed = nil, n.rows
}

func (n *Net) credit(stimulus int) []float32 { return n.summed[stimulus*n.width:][:n.width] }

func (n *Net) pixels(stimulus int) []float32 { return n.inputs[stimulus][:task.Pixels] }
