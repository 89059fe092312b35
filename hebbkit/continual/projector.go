package continual

import (
	"math"

	"hebbkit.local/hebbkit/internal/gemm"
)

// A Projector removes from a vector what lies along the inputs it has absorbed.
// With those inputs as the columns of A and a constant α, it is
//
//	P = I − A(AᵀA + αI)⁻¹Aᵀ = α(AAᵀ + αI)⁻¹.
type Projector struct {
	// P is p − u·uᵀ while pending. Leaving the last update for the next pass over p
	// saves a pass, and its being a square keeps p symmetric.
	p       gemm.Matrix
	u       []float32
	pending bool

	k, mean []float32
}

// NewProjector returns the identity on vectors of the given size.
func NewProjector(size int) *Projector {
	p := &Projector{p: gemm.New(size, size), u: make([]float32, size), k: make([]float32, size), mean: make([]float32, size)}
	for i := range size {
		p.p.Row(i)[i] = 1
	}
	return p
}

// Absorb protects the direction of x, the more completely the smaller alpha is:
//
//	k = P·x;  P −= k·kᵀ / (α + xᵀk).
//
// x has the projector's size, and alpha is above 0.
func (p *Projector) Absorb(x []float32, alpha float64) {
	p.sweep(func(i int, row []float32) { p.k[i] = gemm.Dot(row, x) })
	p.subtract(x, alpha)
}

// Project returns P·x.
func (p *Projector) Project(x []float32) []float32 {
	projected := make([]float32, len(p.k))
	p.sweep(func(i int, row []float32) { projected[i] = gemm.Dot(row, x) })
	return projected
}

// Values returns the elements of P, row by row.
func (p *Projector) Values() []float64 {
	var values []float64
	p.sweep(func(_ int, row []float32) {
		for _, v := range row {
			values = append(values, float64(v))
		}
	})
	return values
}

// sweep brings each row up to date and visits it while it is in the cache.
func (p *Projector) sweep(visit func(i int, row []float32)) {
	for i, ui := range p.u {
		row := p.p.Row(i)
		if p.pending && ui != 0 {
			gemm.Axpy(row, -ui, p.u)
		}
		visit(i, row)
	}
	p.pending = false
}

func (p *Projector) matrix() gemm.Matrix {
	p.sweep(func(int, []float32) {})
	return p.p
}

// subtract finishes absorbing x, given k = P·x.
func (p *Projector) subtract(x []float32, alpha float64) {
	// Rounding can take xᵀPx just below 0 along a direction that is fully protected.
	scale := 1 / math.Sqrt(alpha+max(0, float64(gemm.Dot(x, p.k))))
	clear(p.u)
	gemm.Axpy(p.u, float32(scale), p.k)
	p.pending = true
}

// catchUp turns projected, which is x through the projector as it was before the
// last subtract, into x through the projector as it is now.
func (p *Projector) catchUp(projected, x []float32) {
	gemm.Axpy(projected, -gemm.Dot(p.u, x), p.u)
}

// absorbBatch absorbs the mean row of x and sets z to x·P. The mean row of the
// product is k, so one pass over P serves both.
func (p *Projector) absorbBatch(z, x gemm.Matrix, alpha float64) {
	gemm.Mul(z, 1, x.N(), p.matrix().N(), 0)
	meanRow(p.k, z)
	p.subtract(meanRow(p.mean, x), alpha)
	for i := range x.Rows {
		p.catchUp(z.Row(i), x.Row(i))
	}
}

// absorbAndProject absorbs the mean row of x and sets projected to P·g, in one pass.
func (p *Projector) absorbAndProject(projected, g []float32, x gemm.Matrix, alpha float64) {
	meanRow(p.mean, x)
	p.sweep(func(i int, row []float32) { p.k[i], projected[i] = gemm.Dot(row, p.mean), gemm.Dot(row, g) })
	p.subtract(p.mean, alpha)
	p.catchUp(projected, g)
}

func meanRow(mean []float32, x gemm.Matrix) []float32 {
	clear(mean)
	for i := range x.Rows {
		gemm.Axpy(mean, 1/float32(x.Rows), x.Row(i))
	}
	return mean
}
