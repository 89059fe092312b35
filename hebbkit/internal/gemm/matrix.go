// Package gemm multiplies float32 matrices on the processor's vector units.
//
// A product has the same bits on any number of cores and on AVX2, AVX-512 and
// NEON. The portable path, which the build tag purego selects, rounds
// differently. Results below 2⁻⁶³ become zero, so that neither they nor their
// products are denormal, which is very slow on some processors.
package gemm

import (
	"unsafe"

	"hebbkit.local/hebbkit/internal/memory"
)

//go:generate go run -C ../../../tools/asm ./gemm -pkg gemm -out ../../hebbkit/internal/gemm/kernels_amd64.s -stubs ../../hebbkit/internal/gemm/kernels_amd64.go

// line is the number of float32s in a cache line.
const line = 16

// A Matrix is a row-major view: element (i, j) is Data[i*Stride+j].
type Matrix struct {
	Rows, Cols, Stride int
	Data               []float32
}

// New returns a zero matrix. Rows of a cache line or more start on one.
func New(rows, cols int) Matrix {
	stride := cols
	if cols > line {
		stride = roundUp(cols, line)
	}
	if stride%256 == 0 { // such rows would all compete for a few sets of the cache
		stride += line
	}
	return Matrix{rows, cols, stride, aligned(rows * stride)}
}

func aligned(n int) []float32 {
	data := memory.Make[float32](n + line)
	skip := int(-uintptr(unsafe.Pointer(&data[0])) / 4 % line)
	return data[skip : skip+n]
}

func roundUp(n, unit int) int { return (n + unit - 1) / unit * unit }

// Row returns row i, which shares the matrix's memory.
func (m Matrix) Row(i int) []float32 { return m.Data[i*m.Stride:][:m.Cols] }

// Corner returns a view of the first rows and columns.
func (m Matrix) Corner(rows, cols int) Matrix {
	if rows > m.Rows || cols > m.Cols {
		panic("gemm: corner larger than its matrix")
	}
	return Matrix{rows, cols, m.Stride, m.Data}
}

// Below returns a view of the rows from the given one on.
func (m Matrix) Below(row int) Matrix {
	return Matrix{m.Rows - row, m.Cols, m.Stride, m.Data[row*m.Stride:]}
}

// A Factor is a matrix as one side of a product.
type Factor struct {
	rows, cols       int
	rowStep, colStep int
	data             []float32
}

// N is the matrix as it stands.
func (m Matrix) N() Factor { return Factor{m.Rows, m.Cols, m.Stride, 1, m.Data} }

// T is the matrix transposed.
func (m Matrix) T() Factor { return Factor{m.Cols, m.Rows, 1, m.Stride, m.Data} }

// block is the part of f with its first element at (i, j). Slicing to the last
// element is the bounds check for the assembly kernels.
func (f Factor) block(i, j, rows, cols int) Factor {
	span := (rows-1)*f.rowStep + (cols-1)*f.colStep + 1
	first := i*f.rowStep + j*f.colStep
	return Factor{rows, cols, f.rowStep, f.colStep, f.data[first : first+span : len(f.data)]}
}

func (f Factor) transposed() Factor { return Factor{f.cols, f.rows, f.colStep, f.rowStep, f.data} }

// Transpose sets dst to m's transpose.
func Transpose(dst, m Matrix) {
	const tall = 64 // rows of dst at a time, which stay in the cache
	for top := 0; top < m.Cols; top += tall {
		n, to, i := min(tall, m.Cols-top), dst.Data[top*dst.Stride:], 0
		for part := func(i int) []float32 { return m.Data[i*m.Stride+top:][:n] }; i+4 <= m.Rows; i += 4 {
			a, b, c, d := part(i), part(i+1), part(i+2), part(i+3)
			for j := range a {
				four := (*[4]float32)(to[j*dst.Stride+i:])
				four[0], four[1], four[2], four[3] = a[j], b[j], c[j], d[j]
			}
		}
		for ; i < m.Rows; i++ {
			for j, v := range m.Data[i*m.Stride+top:][:n] {
				to[j*dst.Stride+i] = v
			}
		}
	}
}
