package continual

import (
	"math"

	"hebbkit.local/hebbkit/internal/gemm"
)

// penaltyEvery is how seldom a wide layer with a projector pays for the product P·W, at as many times the strength.
const penaltyEvery = 32

func (l *layer) aim(n int, progress float64) {
	x, delta := l.batch(n)
	alpha, penalty := l.alphaAt(progress), l.penalty
	l.steps++
	if l.projector != nil && delta.Cols > n {
		penalty *= penaltyEvery
		if l.steps%penaltyEvery != 0 {
			penalty = 0
		}
	}
	tracked := l.anchor != nil && l.anchor.method == SI
	// P·(xᵀδ) = (x·P)ᵀδ, so project whichever is smaller. The penalty and SI need the gradient itself.
	if penalty > 0 || tracked || l.projector != nil && delta.Cols < n {
		l.aimByGradient(x, delta, alpha, penalty)
	} else {
		l.aimByBatch(x, delta, alpha)
	}
}

func (l *layer) aimByBatch(x, delta gemm.Matrix, alpha float64) {
	l.aimed = aim{x: x, delta: delta, scale: l.clipping(x, delta)}
	if l.projector == nil {
		return
	}
	l.aimed.x = sized(&l.projected, x.Rows, x.Cols)
	if alpha > 0 {
		l.projector.absorbBatch(l.aimed.x, x, alpha)
	} else {
		l.projector.project(l.aimed.x, x)
	}
}

func (l *layer) aimByGradient(x, delta gemm.Matrix, alpha float64, penalty float32) {
	g := sized(&l.gradient, l.weights.Rows, l.weights.Cols)
	gemm.Mul(g, l.clipping(x, delta), x.T(), delta.N(), 0)
	l.penalise(penalty)
	switch p := l.projector; {
	case p == nil:
		l.aimed = aim{full: g}
	case alpha > 0 && g.Cols == 1:
		l.aimed = aim{full: sized(&l.direction, g.Rows, 1)}
		p.absorbAndProject(flat(l.aimed.full), flat(g), x, alpha)
	default:
		if alpha > 0 {
			p.Absorb(meanRow(p.mean, x), alpha)
		}
		l.aimed = (aim{scale: 1})
		if p.u.Rows > 1 {
			l.spellOut()
		}
	}
}

// penalise adds that of penalty·‖W‖ to the gradient.
func (l *layer) penalise(penalty float32) {
	if penalty == 0 {
		return
	}
	if size := norm(flat(l.weights)); size > 0 {
		gemm.Axpy(flat(l.gradient), penalty/size, flat(l.weights))
	}
}

// spellOut works out an aim of P·gradient.
func (l *layer) spellOut() {
	l.aimed = aim{full: sized(&l.direction, l.weights.Rows, l.weights.Cols)}
	l.projector.projectColumns(l.aimed.full, l.gradient)
}

// aimedSquares is the squared norm of what the layer will step against.
func (l *layer) aimedSquares() float64 {
	if l.aimed.x.Data != nil {
		return l.productSquares(l.aimed.x, l.aimed.delta)
	}
	if l.aimed.full.Data == nil {
		l.spellOut()
	}
	return float64(gemm.Dot(flat(l.aimed.full), flat(l.aimed.full)))
}

// move takes a share of the step that was aimed.
func (l *layer) move(share float32) {
	switch a := l.aimed; {
	case a.full.Data != nil:
		l.descend(share, flat(a.full))
	case a.x.Data != nil:
		l.descendProduct(share*a.scale, a.x.T(), a.delta.N())
	default:
		l.descendProduct(share, l.projector.matrix().N(), l.gradient.N())
	}
	if l.anchor != nil {
		l.anchor.afterStep(l.gradient.Data)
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

func (l *layer) descend(scale float32, direction []float32) {
	if l.momentum > 0 {
		velocity := flat(sized(&l.velocity, l.weights.Rows, l.weights.Cols))
		gemm.Axpy(velocity, l.momentum-1, velocity)
		gemm.Axpy(velocity, scale, direction)
		scale, direction = 1, velocity
	}
	gemm.Axpy(flat(l.weights), -l.rate*scale, direction)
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
	return clipped(l.clip, l.productSquares(x, delta))
}

func clipped(limit float32, squares float64) float32 {
	return limit / max(limit, float32(math.Sqrt(max(0, squares))))
}

// productSquares is ‖xᵀδ‖², which is the sum of (x·xᵀ)∘(δ·δᵀ).
func (l *layer) productSquares(x, delta gemm.Matrix) (squares float64) {
	xx, dd := sized(&l.inputGram, x.Rows, x.Rows), sized(&l.deltaGram, x.Rows, x.Rows)
	gemm.Mul(xx, 1, x.N(), x.T(), 0)
	gemm.Mul(dd, 1, delta.N(), delta.T(), 0)
	for i := range x.Rows {
		squares += float64(gemm.Dot(xx.Row(i), dd.Row(i)))
	}
	return squares
}
