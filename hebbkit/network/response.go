package network

import (
	"math"

	"hebbkit.local/hebbkit/internal/vec"
	"hebbkit.local/hebbkit/task"
)

// A Response is what a network does in every test condition, where the cue is
// neither sluggish nor noisy. The zero value is ready for [Net.Test].
type Response struct {
	// Logits is indexed by condition.
	Logits []float64
	// NoActivity is true of a [Forwarder] that left the hidden layer at 0 throughout.
	NoActivity bool

	units, width int
	hidden       []float32
	sums         []float32
	ones, xs, ys []float32 // by stimulus
}

// Test fills in the response, reusing its memory. The network learns nothing.
func (n *Net) Test(r *Response) {
	if len(r.Logits) != len(n.inputs) || r.units != n.config.Hidden {
		*r = Response{
			Logits: make([]float64, len(n.inputs)), units: n.config.Hidden, width: n.width,
			hidden: make([]float32, len(n.inputs)*n.width), sums: make([]float32, 5*n.width),
		}
		for s := range n.probes {
			c := n.config.Design.At(s)
			r.ones, r.xs, r.ys = append(r.ones, 1), append(r.xs, float32(c.X)), append(r.ys, float32(c.Y))
		}
	}
	if n.own != nil {
		n.testOwn(r)
		return
	}
	for s, probe := range n.probes {
		base := n.zeros
		if n.ledger != nil {
			base = n.ledger.drive[s]
		}
		// All tasks share the stimulus's drive and the bias.
		cue := len(probe) - 1 - n.config.Design.Tasks()
		vec.Combine(n.u, base, probe[:cue], n.summed)
		for index := s; index < len(n.inputs); index += len(n.probes) {
			copy(probe[cue:], n.inputs[index][task.Pixels:])
			hidden := r.hidden[index*n.width:][:n.width]
			r.Logits[index] = float64(vec.Forward(hidden, n.u, probe[cue:], n.cueRows(), n.readout) + n.OutputBias)
		}
	}
}

// Activity returns the hidden layer's response by condition, then unit. It is NaN if there is none.
func (r *Response) Activity() [][]float64 {
	activity := make([][]float64, len(r.Logits))
	for index := range activity {
		activity[index] = make([]float64, r.units)
		for j, h := range r.hidden[index*r.width:][:r.units] {
			if activity[index][j] = float64(h); r.NoActivity {
				activity[index][j] = math.NaN()
			}
		}
	}
	return activity
}

// Moments returns each unit's Σh, Σh·x, Σh·y and Σh² over the stimuli of a
// task. The slices are valid until the next call.
func (r *Response) Moments(taskNumber int) (h, hx, hy, hh []float32) {
	sum := func(i int) []float32 { return r.sums[i*r.width:][:r.width] }
	hidden, zeros := r.hidden[(taskNumber-1)*len(r.ones)*r.width:][:len(r.ones)*r.width], sum(4)
	vec.Combine(sum(0), zeros, r.ones, hidden)
	vec.Combine(sum(1), zeros, r.xs, hidden)
	vec.Combine(sum(2), zeros, r.ys, hidden)
	vec.Squares(sum(3), hidden)
	return sum(0)[:r.units], sum(1)[:r.units], sum(2)[:r.units], sum(3)[:r.units]
}
