package continual

import (
	"slices"

	"hebbkit.local/hebbkit/internal/gemm"
)

// siDamping is ξ, which bounds the importance of a weight that hardly moved.
const siDamping = 0.1

// An anchor holds weights near their earlier values with the penalty
// ½λ·Σ importance·(w − centre)². EWC's sum of such penalties, one for each task,
// is again of this form, so no method's memory grows with the tasks.
//
// The penalty's step is implicit: w becomes (w + h·centre)/(1 + h), with h the
// stiffness times the importance. It has the same resting point as a gradient
// step, and no strength makes it diverge.
type anchor struct {
	method           Method
	stiffness, gamma float32
	weights          []float32
	importance       []float32
	centre           []float32
	keep, pull       []float32 // a step is w∘keep + pull; nil until a task has ended

	// gathered is this task's Fisher information, or SI's path integral of −gradient·step.
	gathered []float32
	previous []float32 // SI: the weights before this step
}

func newAnchor(weights []float32, c *Config) *anchor {
	a := &anchor{
		method: c.Method, gamma: 1, weights: weights, centre: slices.Clone(weights),
		// Momentum lengthens the loss's steps by 1/(1 − momentum); the penalty keeps pace.
		stiffness:  float32(c.Strength * c.Rate / (1 - c.Momentum)),
		importance: make([]float32, len(weights)), gathered: make([]float32, len(weights)),
	}
	switch c.Method {
	case OnlineEWC:
		a.gamma = float32(c.Gamma)
	case SI:
		a.previous = slices.Clone(weights)
	}
	return a
}

func (a *anchor) afterStep(gradient []float32) {
	if a.keep != nil {
		gemm.MulAdd(a.weights, a.weights, a.keep, a.pull)
	}
	if a.method == SI {
		gemm.Axpy(a.previous, -1, a.weights)
		gemm.MulAdd(a.gathered, gradient, a.previous, a.gathered)
		copy(a.previous, a.weights)
	}
}

func (a *anchor) prepare() {
	if a.keep == nil {
		a.keep, a.pull = make([]float32, len(a.weights)), make([]float32, len(a.weights))
	}
}

// afterTask adds what was gathered to the importance, and moves the centre.
func (a *anchor) afterTask() {
	a.prepare()
	for i, w := range a.weights {
		added, moved := a.gathered[i], w-a.centre[i]
		if a.method == SI {
			added = max(0, added) / (moved*moved + siDamping)
		}
		a.importance[i] = a.gamma*a.importance[i] + added
		if a.method == EWC && a.importance[i] > 0 {
			a.centre[i] += moved * (added / a.importance[i])
		} else {
			a.centre[i] = w
		}
		a.keep[i] = 1 / (1 + a.stiffness*a.importance[i])
		a.pull[i] = (1 - a.keep[i]) * a.centre[i]
	}
	clear(a.gathered)
}

// gatherFisher adds share times the squared gradients of n examples. Each is the
// outer product of the squared input and the squared delta, which it overwrites.
func (l *layer) gatherFisher(n int, share float32) {
	x, delta := l.batch(n)
	for _, m := range []gemm.Matrix{x, delta} {
		for i := range n {
			row := m.Row(i)
			for j, v := range row {
				row[j] = v * v
			}
		}
	}
	fisher := l.weights
	fisher.Data = l.anchor.gathered
	gemm.Mul(fisher, share, x.T(), delta.N(), 1)
}

// gatherConceptor adds n of a task's total examples to CAB's conceptor C.
//
// C = R(R + a⁻²I)⁻¹, and the OR of conceptors with one aperture is the conceptor of
// the sum of their R. So I − C = (I + a²ΣR)⁻¹, which is a Projector that has
// absorbed each example with α = total/a². That needs no matrix inverse.
func (l *layer) gatherConceptor(n, total int, aperture float64) {
	x, _ := l.batch(n)
	if l.projector == nil {
		l.projector = NewProjector(x.Cols)
	}
	for i := range n {
		l.projector.Absorb(x.Row(i), float64(total)/(aperture*aperture))
	}
}
