package mixed

import (
	"math"

	"gonum.org/v1/gonum/blas"
	"gonum.org/v1/gonum/blas/blas64"
	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/lapack/lapack64"
)

// A matrix is a view of some values. Most here have one to three rows,
// and gonum's checks would cost many times their arithmetic.
type matrix struct {
	values           []float64
	rows, columns    int
	rowStep, colStep int
}

func newMatrix(rows, columns int) matrix {
	return asMatrix(make([]float64, rows*columns), rows, columns)
}

func asMatrix(values []float64, rows, columns int) matrix {
	return matrix{values[:rows*columns], rows, columns, columns, 1}
}

func column(values []float64) matrix { return asMatrix(values, len(values), 1) }

func identity(n int) matrix {
	m := newMatrix(n, n)
	m.addToDiagonal(n)
	return m
}

func (m matrix) at(i, j int) *float64 { return &m.values[i*m.rowStep+j*m.colStep] }

// row needs a matrix that is not transposed.
func (m matrix) row(i int) []float64 { return m.values[i*m.rowStep:][:m.columns] }

func (m matrix) transposed() matrix { return matrix{m.values, m.columns, m.rows, m.colStep, m.rowStep} }

func (m matrix) part(i, j, rows, columns int) matrix {
	return matrix{m.values[i*m.rowStep+j*m.colStep:], rows, columns, m.rowStep, m.colStep}
}

// addToDiagonal adds 1 to its first n entries.
func (m matrix) addToDiagonal(n int) {
	for i := range n {
		*m.at(i, i)++
	}
}

// addProduct adds scale·a·b to m, which shares no values with them.
func (m matrix) addProduct(scale float64, a, b matrix) matrix {
	const long = 12 // a row that repays a call of gonum's assembly
	for i := range m.rows {
		if m.columns >= long && m.colStep == 1 && b.colStep == 1 {
			for k := range a.columns {
				floats.AddScaled(m.row(i), scale**a.at(i, k), b.row(k))
			}
			continue
		}
		for j := range m.columns {
			sum := 0.0
			for k := range a.columns {
				sum += *a.at(i, k) * *b.at(k, j)
			}
			*m.at(i, j) += scale * sum
		}
	}
	return m
}

// product sets m, which must be whole and not a part, to a·b.
func (m matrix) product(a, b matrix) matrix {
	clear(m.values)
	return m.addProduct(1, a, b)
}

// mirror copies the upper triangle to the lower.
func (m matrix) mirror() {
	for i := range m.rows {
		for j := range i {
			*m.at(i, j) = *m.at(j, i)
		}
	}
}

func (m matrix) upper() blas64.Triangular {
	return blas64.Triangular{Uplo: blas.Upper, Diag: blas.NonUnit, N: m.rows, Stride: max(1, m.rowStep), Data: m.values}
}

// factorise replaces the upper triangle with its Cholesky factor, and reports whether it was positive definite.
func (m matrix) factorise() bool {
	_, ok := lapack64.Potrf(blas64.Symmetric{Uplo: blas.Upper, N: m.rows, Stride: max(1, m.rowStep), Data: m.values})
	return ok
}

// logDeterminant is that of the first n rows and columns of a matrix that has been factorised.
func (m matrix) logDeterminant(n int) (sum float64) {
	for i := range n {
		sum += 2 * math.Log(*m.at(i, i))
	}
	return sum
}

// invert replaces a Cholesky factor with the whole inverse of what was factorised.
func (m matrix) invert() {
	lapack64.Potri(m.upper())
	m.mirror()
}
