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
	// P is p − UᵀU, with the pending updates as the first rows of u. Leaving them
	// for later saves passes over p, and their being squares keeps p symmetric.
	p, u    gemm.Matrix
	pending int

	k, mean       []float32
	along, solved gemm.Matrix
}

// NewProjector returns the identity on vectors of the given size.
func NewProjector(size int) *Projector {
	updates := 1
	if size > 1024 { // p is then too large for the cache, and a pass over it is dear
		updates = 32
	}
	p := &Projector{
		p:    gemm.New(size, size),
		u:    gemm.New(updates, size),
		k:    make([]float32, size),
		mean: make([]float32, size),
	}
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
	p.catchUp(p.k, x, 0)
	p.subtract(x, alpha)
}

// Project returns P·x.
func (p *Projector) Project(x []float32) []float32 {
	projected := make([]float32, len(p.k))
	p.sweep(func(i int, row []float32) { projected[i] = gemm.Dot(row, x) })
	p.catchUp(projected, x, 0)
	return projected
}

// Values returns the elements of P, row by row.
func (p *Projector) Values() []float64 {
	var values []float64
	for i := range p.matrix().Rows {
		for _, v := range p.p.Row(i) {
			values = append(values, float64(v))
		}
	}
	return values
}

// room is the trace of P over its size: 1 at first, and 0 once every direction is closed.
func (p *Projector) room() (trace float64) {
	for i := range p.k {
		trace += float64(p.p.Row(i)[i])
	}
	for i := range p.pending {
		trace -= float64(gemm.Dot(p.u.Row(i), p.u.Row(i)))
	}
	return trace / float64(len(p.k))
}

// sweep makes room for an update, and visits each row of p.
// A single update is applied to a row while that is in the cache.
func (p *Projector) sweep(visit func(i int, row []float32)) {
	single := p.pending == 1 && p.u.Rows == 1
	if single {
		p.pending = 0
	} else if p.pending == p.u.Rows {
		p.matrix()
	}
	for i, ui := range p.u.Row(0) {
		if single && ui != 0 {
			gemm.Axpy(p.p.Row(i), -ui, p.u.Row(0))
		}
		if visit != nil {
			visit(i, p.p.Row(i))
		}
	}
}

// matrix returns P itself.
func (p *Projector) matrix() gemm.Matrix {
	if p.u.Rows == 1 {
		p.sweep(nil)
	} else if u := p.u.Corner(p.pending, p.u.Cols); p.pending > 0 {
		gemm.Mul(p.p, -1, u.T(), u.N(), 1)
		p.pending = 0
	}
	return p.p
}

// subtract finishes absorbing x, given k = P·x.
func (p *Projector) subtract(x []float32, alpha float64) {
	// Rounding can take xᵀPx just below 0 along a direction that is fully protected.
	scale := 1 / math.Sqrt(alpha+max(0, float64(gemm.Dot(x, p.k))))
	u := p.u.Row(p.pending)
	clear(u)
	gemm.Axpy(u, float32(scale), p.k)
	p.pending++
}

// catchUp applies the pending updates, from the given one on, to x as it was projected before them.
func (p *Projector) catchUp(projected, x []float32, from int) {
	for i := from; i < p.pending; i++ {
		gemm.Axpy(projected, -gemm.Dot(p.u.Row(i), x), p.u.Row(i))
	}
}

// project sets z to x·P.
func (p *Projector) project(z, x gemm.Matrix) {
	p.sweep(nil)
	gemm.Mul(z, 1, x.N(), p.p.N(), 0)
	if p.pending > 0 {
		u, along := p.u.Corner(p.pending, p.u.Cols), sized(&p.along, x.Rows, p.u.Rows).Corner(x.Rows, p.pending)
		gemm.Mul(along, 1, x.N(), u.T(), 0)
		gemm.Mul(z, -1, along.N(), u.N(), 1)
	}
}

// projectColumns sets z to P·g.
func (p *Projector) projectColumns(z, g gemm.Matrix) {
	gemm.Mul(z, 1, p.p.N(), g.N(), 0)
	if p.pending > 0 {
		u, along := p.u.Corner(p.pending, p.u.Cols), sized(&p.solved, p.u.Rows, g.Cols).Corner(p.pending, g.Cols)
		gemm.Mul(along, 1, u.N(), g.N(), 0)
		gemm.Mul(z, -1, u.T(), along.N(), 1)
	}
}

// absorbBatch absorbs the mean row of x and sets z to x·P. The mean row of the
// product is k, so one pass over P serves both.
func (p *Projector) absorbBatch(z, x gemm.Matrix, alpha float64) {
	p.project(z, x)
	meanRow(p.k, z)
	p.subtract(meanRow(p.mean, x), alpha)
	for i := range x.Rows {
		p.catchUp(z.Row(i), x.Row(i), p.pending-1)
	}
}

// absorbAndProject absorbs the mean row of x and sets projected to P·g, in one pass.
func (p *Projector) absorbAndProject(projected, g []float32, x gemm.Matrix, alpha float64) {
	meanRow(p.mean, x)
	p.sweep(func(i int, row []float32) { p.k[i], projected[i] = gemm.Dot(row, p.mean), gemm.Dot(row, g) })
	p.catchUp(p.k, p.mean, 0)
	p.subtract(p.mean, alpha)
	p.catchUp(projected, g, 0)
}

func meanRow(mean []float32, x gemm.Matrix) []float32 {
	clear(mean)
	for i := range x.Rows {
		gemm.Axpy(mean, 1/float32(x.Rows), x.Row(i))
	}
	return mean
}
