package continual

import (
	"math"

	"gonum.org/v1/gonum/floats"

	"hebbkit.local/hebbkit/internal/gemm"
)

// learnExactly is OWM with the gain of recursive least squares, k/(α + rᵀk), for
// each of n examples r in turn. It needs no rate, and leaves the weights at the
// ridge regression of all the examples so far, in whatever order they came.
//
// In one block, with K = X·P and LLᵀ = αI + K·Xᵀ: U = L⁻¹K, P −= UᵀU and W −= Uᵀ·L⁻¹·miss.
func (l *layer) learnExactly(n, outputs int) {
	x, _ := l.batch(n)
	miss, p := l.delta.Corner(n, outputs), l.projector.matrix()
	k, u := sized(&l.projected, n, x.Cols), sized(&l.direction, n, x.Cols)
	inverse := sized(&l.inputGram, n, n)
	whitened := sized(&l.gradient, n, l.delta.Cols).Corner(n, outputs)
	gemm.Mul(k, 1, x.N(), p.N(), 0)
	gemm.Mul(inverse, 1, k.N(), x.T(), 0)
	invertCholesky(inverse, l.alpha)
	gemm.Mul(u, 1, inverse.N(), k.N(), 0)
	gemm.Mul(whitened, 1, inverse.N(), miss.N(), 0)
	gemm.Mul(p, -1, u.T(), u.N(), 1)
	gemm.Mul(l.weights.Corner(l.weights.Rows, outputs), -1, u.T(), whitened.N(), 1)
}

// invertCholesky replaces s by L⁻¹, where LLᵀ = αI + s. In exact arithmetic no
// pivot is below α, so one that rounding takes there is raised, where a library would give up.
func invertCholesky(s gemm.Matrix, alpha float64) {
	n := s.Rows
	lower, inverse := make([]float64, n*n), make([]float64, n*n)
	for i := range n {
		row, solved := lower[i*n:][:i+1], inverse[i*n:][:i+1]
		for j := range i {
			row[j] = (float64(s.Row(i)[j]) - floats.Dot(row[:j], lower[j*n:][:j])) / lower[j*n+j]
			floats.AddScaled(solved[:j+1], -row[j], inverse[j*n:][:j+1])
		}
		row[i] = math.Sqrt(alpha + max(0, float64(s.Row(i)[i])-floats.Dot(row[:i], row[:i])))
		solved[i] = 1
		floats.Scale(1/row[i], solved)
		for j, v := range inverse[i*n:][:n] {
			s.Row(i)[j] = float32(v)
		}
	}
}
