package continual

import (
	"math"

	"gonum.org/v1/gonum/floats"

	"hebbkit.local/hebbkit/internal/gemm"
)

// A patchProjector is a [Projector] in float64. A convolution's absorbs millions of
// patches, and shrinks far below the rounding error of its first updates in float32.
type patchProjector struct {
	// P is p − u·uᵀ, and p holds only the lower triangle.
	p, u     []float64
	input, k []float64
	single   gemm.Matrix
}

func newPatchProjector(size int) *patchProjector {
	p := &patchProjector{
		p:      make([]float64, size*(size+1)/2),
		u:      make([]float64, size),
		input:  make([]float64, size),
		k:      make([]float64, size),
		single: gemm.New(size, size),
	}
	for i := range size {
		p.row(i)[i] = 1
	}
	return p
}

func (p *patchProjector) row(i int) []float64 { return p.p[i*(i+1)/2:][:i+1] }

// absorb takes what is in input.
func (p *patchProjector) absorb(alpha float64) {
	for i, x := range p.input {
		row := p.row(i)
		floats.AddScaled(row, -p.u[i], p.u[:i+1])
		floats.AddScaled(p.k[:i], x, row[:i])
		p.k[i] = floats.Dot(row, p.input[:i+1])
	}
	floats.ScaleTo(p.u, 1/math.Sqrt(alpha+max(0, floats.Dot(p.k, p.input))), p.k)
}

// rounded returns P in float32, which keeps each element's relative precision.
func (p *patchProjector) rounded() gemm.Matrix {
	for i, ui := range p.u {
		row := p.single.Row(i)
		for j, v := range p.row(i) {
			row[j] = float32(v - ui*p.u[j])
			p.single.Data[j*p.single.Stride+i] = row[j]
		}
	}
	return p.single
}

func (p *patchProjector) room() (trace float64) {
	for i, ui := range p.u {
		trace += p.row(i)[i] - ui*ui
	}
	return trace / float64(len(p.u))
}
