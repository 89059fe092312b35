package continual

import (
	"math"
	"math/rand/v2"
	"slices"

	"hebbkit.local/hebbkit/internal/gemm"
)

const (
	// Random vectors stand in for the paper's word vectors. Their length matters only
	// to a trained encoder, and did best of 1, 3, 7 and 14 on held-out training images.
	contextSize, contextLength = 200, 3
	// As released: the encoder's rate relative to the output's, and the L1 penalty on its gates.
	encoderSpeed = 10
	gatePenalty  = 0.001
)

// cdp is the context-dependent processing module. Its output is
// ReLU(x·rotator) ∘ ReLU(context·encoder), rescaled to the length of x.
type cdp struct {
	rotator     gemm.Matrix // fixed
	encoder     *layer
	trained     bool
	input       gemm.Matrix
	drive, gate gemm.Matrix
	out, delta  gemm.Matrix // the latest output, and the loss's gradient there
	gated       []float32   // one example's product of the two
	scale       []float32   // each example's rescaling
	sameInput   bool        // the input is as at the last forward, so the drive stands
}

func newCDP(inputs, rows int, c *Config, rng *rand.Rand) *cdp {
	encoding := *c
	encoding.Rate *= encoderSpeed
	encoding.FixedBias = true
	m := &cdp{
		rotator: gemm.New(inputs, c.Rotator),
		encoder: newLayer(contextSize, c.Rotator, rows, &encoding, c.Alpha.First, c.Decay.First, rng),
		trained: c.TrainEncoder,
		input:   gemm.New(rows, inputs),
		drive:   gemm.New(rows, c.Rotator),
		gate:    gemm.New(rows, c.Rotator),
		delta:   gemm.New(rows, c.Rotator),
		gated:   make([]float32, c.Rotator),
		scale:   make([]float32, rows),
	}
	xavier(m.rotator, rng)
	return m
}

// addContextNoise adds level times a random vector like a context.
func addContextNoise(context []float32, level float64, rng *rand.Rand) {
	for i := range context {
		context[i] += float32(level * contextLength * rng.NormFloat64() / math.Sqrt(contextSize))
	}
}

// context is where example i's context goes before forward.
func (m *cdp) context(i int) []float32 { return m.encoder.input.Row(i)[:contextSize] }

func (m *cdp) inputs() gemm.Matrix { return m.input }
func (m *cdp) deltas() gemm.Matrix { return m.delta }
func (m *cdp) dropped() float64    { return 0 }

func (m *cdp) forward(out gemm.Matrix, _ bool) {
	count, units := out.Rows, m.rotator.Cols
	m.out = out
	if !m.sameInput {
		gemm.Mul(m.drive.Corner(count, units), 1, m.input.Corner(count, m.input.Cols).N(), m.rotator.N(), 0)
		for i := range count {
			rectify(m.drive.Row(i))
		}
	}
	m.openGates(count)
	for i := range count {
		clear(m.gated)
		gemm.MulAdd(m.gated, m.drive.Row(i), m.gate.Row(i), m.gated)
		m.scale[i] = 0
		if length := norm(m.gated); length > 0 {
			m.scale[i] = norm(m.input.Row(i)) / length
		}
		row := out.Row(i)[:units]
		clear(row)
		gemm.Axpy(row, m.scale[i], m.gated)
	}
}

// openGates computes the gates, only once if the examples share a context.
func (m *cdp) openGates(count int) {
	distinct := 1
	for i := 1; i < count && distinct == 1; i++ {
		if !slices.Equal(m.context(i), m.context(0)) {
			distinct = count
		}
	}
	m.encoder.forward(m.gate.Corner(distinct, m.gate.Cols))
	for i := range count {
		if i < distinct {
			rectify(m.gate.Row(i))
		} else {
			copy(m.gate.Row(i), m.gate.Row(0))
		}
	}
}

// backward also sets the encoder's deltas.
func (m *cdp) backward(below gemm.Matrix, count int, scale float32) {
	lengthwise := make([]float32, count)
	for i := range count {
		out, delta, toGate := m.out.Row(i), m.delta.Row(i), m.encoder.delta.Row(i)
		clear(toGate)
		if m.scale[i] == 0 {
			clear(delta)
			continue
		}
		// The rescaling undoes any change along out itself, which only the input's length can make.
		lengthwise[i] = gemm.Dot(out, delta) / gemm.Dot(out, out)
		for j, gate := range m.gate.Row(i) {
			across := m.scale[i] * (delta[j] - lengthwise[i]*out[j])
			toGate[j], delta[j] = across*m.drive.Row(i)[j], across*gate
		}
		keepActive(toGate, out)
		keepActive(delta, out)
	}
	if below.Data == nil {
		return
	}
	gemm.Mul(below, scale, m.delta.Corner(count, m.delta.Cols).N(), m.rotator.T(), 0)
	for i := range count {
		gemm.Axpy(below.Row(i), scale*lengthwise[i], m.input.Row(i))
		keepActive(below.Row(i), m.input.Row(i))
	}
}

// penaliseGates adds the L1 penalty to the encoder's deltas, and returns its sum over examples.
func (m *cdp) penaliseGates(count int) float64 {
	var sum float32
	for i := range count {
		delta := m.encoder.delta.Row(i)
		for j, gate := range m.gate.Row(i) {
			sum += gate
			delta[j] += gatePenalty / float32(count)
		}
		keepActive(delta, m.gate.Row(i))
	}
	return gatePenalty * float64(sum)
}
