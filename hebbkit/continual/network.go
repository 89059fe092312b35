package continual

import (
	"fmt"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/floats"

	"hebbkit.local/hebbkit/dataset/features"
	"hebbkit.local/hebbkit/internal/gemm"
	"hebbkit.local/hebbkit/internal/work"
)

// A network is a stack: any convolutions, any dense ReLU layers, and then a softmax over
// classes, or else the CDP module under one linear output that answers yes (1) or no (0).
type network struct {
	stack []stage
	last  *layer
	cdp   *cdp // nil without questions
	// learners are the layers whose weights change, and lowest is the place of the first in the stack.
	learners []learner
	names    []string
	lowest   int

	output    gemm.Matrix
	known     int // the outputs in use
	jointClip float32
	rng       *rand.Rand
}

// newNetwork has room for rows examples at a time.
func newNetwork(shape features.Shape, outputs, rows int, c *Config, dropper *rand.Rand) *network {
	n := &network{output: gemm.New(rows, outputs), known: outputs, rng: dropper, lowest: -1}
	if c.JointClip {
		n.jointClip = float32(c.Clip)
	}
	add := func(s stage, l learner, learns bool, name string) {
		if learns {
			n.learners, n.names = append(n.learners, l), append(n.names, name)
			if n.lowest < 0 {
				n.lowest = len(n.stack)
			}
		}
		n.stack = append(n.stack, s)
	}
	rng := random(c.Seed, forWeights, 0)
	inputs := shape.Width
	fixed := c.onePass()
	for i, g := range c.geometries(shape) {
		v := newConvolution(g, c.Convolutions[i], rows, c, rng, dropper)
		learns := !fixed && !c.FrozenConvolutions
		if learns && c.Method == OWM {
			v.patches = newPatchProjector(g.patch())
		} else if learns {
			v.protect(c)
		}
		add(v, v, learns, fmt.Sprint("convolution ", i+1))
		inputs = v.pooled.Cols
	}
	depth := len(c.Hidden) + 1
	for i, units := range c.Hidden {
		l := newLayer(inputs, units, rows, c, c.Alpha.at(i, depth), c.Decay.at(i, depth), rng)
		if c.FixedBias {
			draw(l.all.Below(inputs), c.HiddenBias, rng.Float32)
		}
		if !fixed {
			l.protect(c)
		}
		add(denseStage{l, true, c.Dropout, dropper}, l, !fixed, fmt.Sprint("hidden ", i+1))
		inputs = units
	}
	if c.Benchmark == Questions {
		n.cdp, inputs = newCDP(inputs, rows, c, rng), c.Rotator
		if c.TrainEncoder {
			n.cdp.encoder.protect(c)
		}
		add(n.cdp, n.cdp.encoder, c.TrainEncoder, "encoder")
	}
	n.last = newLayer(inputs, outputs, rows, c, c.Alpha.Last, c.Decay.Last, rng)
	if n.cdp != nil || fixed {
		clear(n.last.all.Data)
	}
	n.last.protect(c)
	add(denseStage{layer: n.last}, n.last, true, "output")
	return n
}

// features is where example i's features go before forward.
func (n *network) features(i int) []float32 { return n.stack[0].inputs().Row(i) }

// forward takes count examples through the stages from first, and stops before end.
func (n *network) forward(count, first, end int, training bool) {
	for i := first; i < end; i++ {
		out := n.output.Corner(count, n.known)
		if i+1 < len(n.stack) {
			out = n.stack[i+1].inputs()
		}
		n.stack[i].forward(out.Corner(count, out.Cols), training)
	}
}

// predict is forward without dropout. sameFeatures says that only the contexts have changed.
func (n *network) predict(count int, sameFeatures bool) {
	first := 0
	if sameFeatures {
		first, n.cdp.sameInput = len(n.stack)-2, true
		defer func() { n.cdp.sameInput = false }()
	}
	n.forward(count, first, len(n.stack), false)
}

// backward carries the last layer's deltas down to the lowest learner.
func (n *network) backward(count int, training bool) {
	for i := len(n.stack) - 1; i >= n.lowest; i-- {
		below, scale := gemm.Matrix{}, 1.0
		if i > n.lowest {
			below = n.stack[i-1].deltas().Corner(count, n.stack[i-1].deltas().Cols)
			if training {
				scale /= 1 - n.stack[i-1].dropped()
			}
		}
		n.stack[i].backward(below, count, float32(scale))
	}
}

// gradients leaves every layer ready to learn from the examples in place, and
// returns their mean loss.
func (n *network) gradients(labels []int) float64 {
	n.forward(len(labels), 0, len(n.stack), true)
	total, share := 0.0, 1/float32(len(labels))
	for i, label := range labels {
		out, delta := n.output.Row(i), n.last.delta.Row(i)
		if n.cdp != nil {
			miss := out[0] - float32(label)
			total, delta[0] = total+float64(miss*miss), 2*miss*share
			continue
		}
		total += softmax(delta, out) - float64(out[label])
		delta[label]--
		for j := range delta {
			delta[j] *= share
		}
	}
	n.backward(len(labels), true)
	if n.cdp != nil && n.cdp.trained {
		total += n.cdp.penaliseGates(len(labels))
	}
	return total / float64(len(labels))
}

// step learns from the examples in place, and returns their mean loss beforehand.
// The layers work side by side, so that one's serial part overlaps another's.
func (n *network) step(labels []int, progress float64) float64 {
	loss := n.gradients(labels)
	squares := work.Map(n.learners, func(l learner) float64 {
		l.aim(len(labels), progress)
		if n.jointClip > 0 {
			return l.core().aimedSquares()
		}
		l.core().move(1)
		return 0
	})
	if n.jointClip > 0 {
		work.Map(n.learners, func(l learner) bool {
			l.core().move(clipped(n.jointClip, floats.Sum(squares)))
			return true
		})
	}
	return loss
}

// stepExactly is step for [Config.Exact], with the squared error as the loss.
func (n *network) stepExactly(labels []int) (loss float64) {
	n.predict(len(labels), false)
	for i, label := range labels {
		miss := n.last.delta.Row(i)[:n.known]
		copy(miss, n.output.Row(i))
		if n.cdp != nil {
			miss[0] -= float32(label)
		} else {
			miss[label]--
		}
		loss += float64(gemm.Dot(miss, miss)) / float64(len(labels))
	}
	n.last.learnExactly(len(labels), n.known)
	return loss
}

// scores sets the deltas to gradients of the log-likelihood of labels drawn from
// the network's own predictions. Their mean square is the Fisher information.
func (n *network) scores(count int) {
	n.predict(count, false)
	for i := range count {
		delta := n.last.delta.Row(i)
		if n.cdp != nil {
			delta[0] = 1 // the root mean square score of a Gaussian with unit variance
			continue
		}
		softmax(delta, n.output.Row(i))
		label := 0
		for left := n.rng.Float32() - delta[0]; left >= 0 && label < len(delta)-1; left -= delta[label] {
			label++
		}
		delta[label]--
	}
	n.backward(count, false)
}

// answer is the class, or the 0 or 1, that the network gives example i.
func (n *network) answer(i int) int {
	out := n.output.Row(i)[:n.known]
	if n.cdp == nil {
		return slices.Index(out, slices.Max(out))
	}
	if out[0] > 0.5 {
		return 1
	}
	return 0
}
