package continual

import (
	"math"
	"math/rand/v2"

	"hebbkit.local/hebbkit/internal/gemm"
)

// A layer is a matrix of weights with the rule that changes it.
type layer struct {
	rule
	all     gemm.Matrix // inputs × outputs, then a row of biases
	weights gemm.Matrix // the rows of all that learn
	input   gemm.Matrix // a row for each example, ending in a constant 1
	delta   gemm.Matrix // the loss's gradient at the outputs, for each example

	projector *Projector // OWM, and CAB after its first task
	anchor    *anchor    // EWC, online EWC and SI

	velocity, gradient, projected, direction, inputGram, deltaGram gemm.Matrix // made on first use
}

// A rule is the part of Config that one layer needs.
type rule struct {
	rate, momentum, clip, penalty float32
	alpha, decay                  float64 // 0 unless the method is OWM
}

func (r rule) alphaAt(progress float64) float64 { return r.alpha * math.Pow(r.decay, progress) }

// newLayer draws weights with Xavier's variance, and has room for rows examples.
func newLayer(inputs, outputs, rows int, c *Config, alpha, decay float64, rng *rand.Rand) *layer {
	l := &layer{
		rule:  rule{rate: float32(c.Rate), momentum: float32(c.Momentum), clip: float32(c.Clip), penalty: float32(c.Penalty)},
		all:   gemm.New(inputs+1, outputs),
		input: gemm.New(rows, inputs+1),
		delta: gemm.New(rows, outputs),
	}
	l.weights = l.all
	if c.FixedBias {
		l.weights = l.all.Corner(inputs, outputs)
	}
	xavier(l.weights, rng)
	for i := range rows {
		l.input.Row(i)[inputs] = 1
	}
	switch c.Method {
	case OWM:
		l.projector, l.alpha, l.decay = NewProjector(l.weights.Rows), alpha, decay
	case EWC, OnlineEWC, SI:
		l.anchor = newAnchor(flat(l.weights), c)
	}
	return l
}

func xavier(w gemm.Matrix, rng *rand.Rand) {
	limit := float32(math.Sqrt(6 / float64(w.Rows+w.Cols)))
	for i := range w.Rows {
		for j := range w.Row(i) {
			w.Row(i)[j] = limit * (2*rng.Float32() - 1)
		}
	}
}

// flat is a matrix's rows end to end, with their padding of zeros.
func flat(m gemm.Matrix) []float32 { return m.Data[:m.Rows*m.Stride] }

func norm(x []float32) float32 { return float32(math.Sqrt(float64(gemm.Dot(x, x)))) }

// sized returns *m as rows × cols, making it first if it is too small.
func sized(m *gemm.Matrix, rows, cols int) gemm.Matrix {
	if m.Rows < rows || m.Cols < cols {
		*m = gemm.New(rows, cols)
	}
	return m.Corner(rows, cols)
}

// forward sets out to the layer's outputs for its first out.Rows examples.
func (l *layer) forward(out gemm.Matrix) {
	gemm.Mul(out, 1, l.input.Corner(out.Rows, l.input.Cols).N(), l.all.N(), 0)
}

// batch returns the inputs and deltas of n examples. The gradient is xᵀ·delta.
func (l *layer) batch(n int) (x, delta gemm.Matrix) {
	return l.input.Corner(n, l.weights.Rows), l.delta.Corner(n, l.delta.Cols)
}

// learn takes one step on n examples, at a progress from 0 to 1 through the task.
func (l *layer) learn(n int, progress float64) {
	x, delta := l.batch(n)
	alpha := l.alphaAt(progress)
	tracked := l.anchor != nil && l.anchor.method == SI
	// P·(xᵀδ) = (x·P)ᵀδ, so project whichever is smaller. The penalty and SI need the gradient itself.
	if l.penalty > 0 || tracked || l.projector != nil && delta.Cols < n {
		l.stepByGradient(x, delta, alpha)
	} else {
		l.stepByBatch(x, delta, alpha)
	}
	if l.anchor != nil {
		l.anchor.afterStep(l.gradient.Data)
	}
}

func (l *layer) stepByBatch(x, delta gemm.Matrix, alpha float64) {
	scale := l.clipping(x, delta)
	if l.projector != nil {
		z := sized(&l.projected, x.Rows, x.Cols)
		if alpha > 0 {
			l.projector.absorbBatch(z, x, alpha)
		} else {
			gemm.Mul(z, 1, x.N(), l.projector.matrix().N(), 0)
		}
		x = z
	}
	l.descendProduct(scale, x.T(), delta.N())
}

func (l *layer) stepByGradient(x, delta gemm.Matrix, alpha float64) {
	g := sized(&l.gradient, l.weights.Rows, l.weights.Cols)
	gemm.Mul(g, l.clipping(x, delta), x.T(), delta.N(), 0)
	if l.penalty > 0 {
		if size := norm(flat(l.weights)); size > 0 {
			gemm.Axpy(flat(g), l.penalty/size, flat(l.weights))
		}
	}
	switch {
	case l.projector == nil:
		l.descend(flat(g))
	case alpha > 0 && g.Cols == 1:
		direction := flat(sized(&l.direction, g.Rows, 1))
		l.projector.absorbAndProject(direction, flat(g), x, alpha)
		l.descend(direction)
	default:
		if alpha > 0 {
			l.projector.Absorb(meanRow(l.projector.mean, x), alpha)
		}
		l.descendProduct(1, l.projector.matrix().N(), g.N())
	}
}

// descendProduct steps against scale·a·b without storing it.
func (l *layer) descendProduct(scale float32, a, b gemm.Factor) {
	if l.momentum == 0 {
		gemm.Mul(l.weights, -l.rate*scale, a, b, 1)
		return
	}
	velocity := sized(&l.velocity, l.weights.Rows, l.weights.Cols)
	gemm.Mul(velocity, scale, a, b, l.momentum)
	gemm.Axpy(flat(l.weights), -l.rate, flat(velocity))
}

func (l *layer) descend(direction []float32) {
	if l.momentum > 0 {
		velocity := flat(sized(&l.velocity, l.weights.Rows, l.weights.Cols))
		gemm.Axpy(velocity, l.momentum-1, velocity)
		gemm.Axpy(velocity, 1, direction)
		direction = velocity
	}
	gemm.Axpy(flat(l.weights), -l.rate, direction)
}

// clipping is the factor that brings the norm of xᵀ·delta down to the limit.
func (l *layer) clipping(x, delta gemm.Matrix) float32 {
	if l.clip == 0 {
		return 1
	}
	var bound float32 // by the triangle inequality, which nearly always settles it
	for i := range x.Rows {
		bound += norm(x.Row(i)) * norm(delta.Row(i))
	}
	if bound <= l.clip {
		return 1
	}
	// ‖xᵀδ‖² is the sum of (x·xᵀ)∘(δ·δᵀ).
	xx, dd := sized(&l.inputGram, x.Rows, x.Rows), sized(&l.deltaGram, x.Rows, x.Rows)
	gemm.Mul(xx, 1, x.N(), x.T(), 0)
	gemm.Mul(dd, 1, delta.N(), delta.T(), 0)
	var squared float64
	for i := range x.Rows {
		squared += float64(gemm.Dot(xx.Row(i), dd.Row(i)))
	}
	return l.clip / max(l.clip, float32(math.Sqrt(max(0, squared))))
}
