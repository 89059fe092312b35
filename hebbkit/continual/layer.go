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

	steps int
	aimed aim

	velocity, gradient, projected, direction, inputGram, deltaGram, turned, turnedBelow gemm.Matrix // made on first use
}

// An aim is a step that is yet to be taken: against full, or else against scale·xᵀ·delta or P·gradient.
type aim struct {
	full, x, delta gemm.Matrix
	scale          float32
}

// A learner is a layer whose weights change.
type learner interface {
	core() *layer
	// aim works out the step on n examples, at a progress from 0 to 1 through the task.
	aim(n int, progress float64)
	gatherFisher(n int, share float32)
	gatherConceptor(n, total int, aperture float64)
	// room is that of the projector, or NaN.
	room() float64
}

func (l *layer) core() *layer { return l }

func (l *layer) room() float64 {
	if l.projector == nil {
		return math.NaN()
	}
	return l.projector.room()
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
		rule: rule{
			rate:     float32(c.Rate),
			momentum: float32(c.Momentum),
			clip:     float32(c.Clip),
			penalty:  float32(c.Penalty),
		},
		all:   gemm.New(inputs+1, outputs),
		input: gemm.New(rows, inputs+1),
		delta: gemm.New(rows, outputs),
	}
	l.weights = l.all
	if c.JointClip {
		l.clip = 0
	}
	if c.FixedBias {
		l.weights = l.all.Corner(inputs, outputs)
	}
	if c.Gaussian {
		draw(l.weights, math.Sqrt(2/float64(inputs+outputs)), func() float32 { return float32(rng.NormFloat64()) })
	} else {
		xavier(l.weights, rng)
	}
	for i := range rows {
		l.input.Row(i)[inputs] = 1
	}
	l.alpha, l.decay = alpha, decay
	return l
}

// protect gives a layer that learns what its method needs.
func (l *layer) protect(c *Config) {
	switch {
	case c.Method == OWM || c.Exact:
		l.projector = NewProjector(l.weights.Rows)
		return
	case c.Method == EWC, c.Method == OnlineEWC, c.Method == SI:
		l.anchor = newAnchor(flat(l.weights), c)
	}
	l.alpha = 0
}

func xavier(w gemm.Matrix, rng *rand.Rand) {
	draw(w, math.Sqrt(6/float64(w.Rows+w.Cols)), func() float32 { return 2*rng.Float32() - 1 })
}

func draw(w gemm.Matrix, scale float64, random func() float32) {
	for i := range w.Rows {
		for j := range w.Row(i) {
			w.Row(i)[j] = float32(scale) * random()
		}
	}
}

// flat is a matrix's rows end to end, with their padding of zeros.
func flat(m gemm.Matrix) []float32 { return m.Data[:m.Rows*m.Stride] }

func norm(x []float32) float32 { return float32(math.Sqrt(float64(gemm.Dot(x, x)))) }

// sized returns *m as rows × cols, making it first if it is too small.
func sized(m *gemm.Matrix, rows, cols int) gemm.Matrix {
	if m.Rows < rows || m.Cols < cols {
		*m = gemm.New(max(rows, m.Rows), max(cols, m.Cols))
	}
	return m.Corner(rows, cols)
}

// forward sets out to the layer's outputs for its first out.Rows examples.
func (l *layer) forward(out gemm.Matrix) {
	gemm.Mul(out, 1, l.input.Corner(out.Rows, l.input.Cols).N(), l.all.Corner(l.all.Rows, out.Cols).N(), 0)
}

// batch returns the inputs and deltas of n examples. The gradient is xᵀ·delta.
func (l *layer) batch(n int) (x, delta gemm.Matrix) {
	return l.input.Corner(n, l.weights.Rows), l.delta.Corner(n, l.delta.Cols)
}
