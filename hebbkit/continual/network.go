package continual

import (
	"math"
	"math/rand/v2"
	"slices"

	"hebbkit.local/hebbkit/internal/gemm"
)

// A network is ReLU layers under a softmax over classes, or the CDP module under
// one linear output that answers yes (1) or no (0).
type network struct {
	layers  []*layer
	cdp     *cdp // nil without questions
	output  gemm.Matrix
	dropout float64
	rng     *rand.Rand
}

// newNetwork has room for rows examples at a time.
func newNetwork(inputs, outputs, rows int, c *Config) *network {
	n := &network{output: gemm.New(rows, outputs), dropout: c.Dropout, rng: random(c.Seed, forDropout, 0)}
	rng := random(c.Seed, forWeights, 0)
	if c.Benchmark == Questions {
		n.cdp, inputs = newCDP(inputs, rows, c, rng), c.Rotator
	}
	sizes := slices.Concat([]int{inputs}, c.Hidden, []int{outputs})
	depth := len(sizes) - 1
	for i := range depth {
		l := newLayer(sizes[i], sizes[i+1], rows, c, c.Alpha.at(i, depth), c.Decay.at(i, depth), rng)
		if c.FixedBias && i < depth-1 {
			biases := l.all.Row(sizes[i])
			for j := range biases {
				biases[j] = 0.01 * rng.Float32()
			}
		}
		n.layers = append(n.layers, l)
	}
	if n.cdp != nil {
		clear(n.last().all.Data)
		if a := n.last().anchor; a != nil {
			clear(a.centre)
			clear(a.previous)
		}
	}
	return n
}

func (n *network) last() *layer { return n.layers[len(n.layers)-1] }

// learners are the layers whose weights change.
func (n *network) learners() []*layer {
	if n.cdp != nil && n.cdp.trained {
		return []*layer{n.cdp.encoder, n.last()}
	}
	return n.layers
}

// features is where example i's features go before forward.
func (n *network) features(i int) []float32 {
	if n.cdp != nil {
		return n.cdp.input.Row(i)
	}
	row := n.layers[0].input.Row(i)
	return row[:len(row)-1]
}

// forward computes the outputs of count examples, dropping that share of the hidden units.
func (n *network) forward(count int, dropout float64) {
	if n.cdp != nil {
		n.cdp.forward(n.last().input, count)
	}
	for i, next := range n.layers[1:] {
		hidden := next.input.Corner(count, next.input.Cols-1)
		n.layers[i].forward(hidden)
		for row := range count {
			rectify(hidden.Row(row))
			if dropout > 0 {
				drop(hidden.Row(row), dropout, n.rng)
			}
		}
	}
	n.last().forward(n.output.Corner(count, n.output.Cols))
}

// predict is forward without dropout. sameFeatures says that only the contexts have changed.
func (n *network) predict(count int, sameFeatures bool) {
	if sameFeatures {
		n.cdp.sameInput = true
		defer func() { n.cdp.sameInput = false }()
	}
	n.forward(count, 0)
}

// backward carries the last layer's deltas to the others.
func (n *network) backward(count int, dropout float64) {
	for i := len(n.layers) - 1; i > 0; i-- {
		above, below := n.layers[i], n.layers[i-1].delta
		below = below.Corner(count, below.Cols)
		_, delta := above.batch(count)
		gemm.Mul(below, float32(1/(1-dropout)), delta.N(), above.all.Corner(below.Cols, delta.Cols).T(), 0)
		for row := range count {
			keepActive(below.Row(row), above.input.Row(row))
		}
	}
	if n.cdp != nil && n.cdp.trained {
		n.cdp.backward(n.last(), count)
	}
}

// gradients leaves every layer ready to learn from the examples in place, and
// returns their mean loss.
func (n *network) gradients(labels []int) float64 {
	n.forward(len(labels), n.dropout)
	total, share := 0.0, 1/float32(len(labels))
	for i, label := range labels {
		out, delta := n.output.Row(i), n.last().delta.Row(i)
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
	n.backward(len(labels), n.dropout)
	if n.cdp != nil && n.cdp.trained {
		total += n.cdp.penaliseGates(len(labels))
	}
	return total / float64(len(labels))
}

// step learns from the examples in place, and returns their mean loss beforehand.
func (n *network) step(labels []int, progress float64) float64 {
	loss := n.gradients(labels)
	for _, l := range n.learners() {
		l.learn(len(labels), progress)
	}
	return loss
}

// scores sets the deltas to gradients of the log-likelihood of labels drawn from
// the network's own predictions. Their mean square is the Fisher information.
func (n *network) scores(count int) {
	n.forward(count, 0)
	for i := range count {
		delta := n.last().delta.Row(i)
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
	n.backward(count, 0)
}

// answer is the class, or the 0 or 1, that the network gives example i.
func (n *network) answer(i int) int {
	out := n.output.Row(i)
	if n.cdp == nil {
		return slices.Index(out, slices.Max(out))
	}
	if out[0] > 0.5 {
		return 1
	}
	return 0
}

// softmax sets p to the probabilities of the logits, and returns log Σ exp(logit).
func softmax(p, logits []float32) float64 {
	top, sum := slices.Max(logits), 0.0
	for j, v := range logits {
		e := math.Exp(float64(max(v-top, -30))) // the floor keeps denormals out
		p[j], sum = float32(e), sum+e
	}
	for j := range p {
		p[j] /= float32(sum)
	}
	return float64(top) + math.Log(sum)
}

// The next three work on bits, because a branch on each unit is mispredicted half the time.

func rectify(x []float32) {
	for i, v := range x {
		bits := math.Float32bits(v)
		x[i] = math.Float32frombits(bits &^ uint32(int32(bits)>>31))
	}
}

// keepActive zeroes x wherever the rectified activity is 0.
func keepActive(x, activity []float32) {
	for i, v := range activity[:len(x)] {
		active := uint32(-int32(math.Float32bits(v)) >> 31)
		x[i] = math.Float32frombits(math.Float32bits(x[i]) & active)
	}
}

// drop zeroes a random share of x and scales up the rest.
func drop(x []float32, share float64, rng *rand.Rand) {
	threshold, scale := int32(share*(1<<16)), float32(1/(1-share))
	var draws uint64
	for i, v := range x {
		if i%4 == 0 {
			draws = rng.Uint64()
		}
		dropped := uint32((int32(uint16(draws)) - threshold) >> 31)
		x[i], draws = math.Float32frombits(math.Float32bits(v*scale)&^dropped), draws>>16
	}
}
