//go:build !purego

package gemm

import "golang.org/x/sys/cpu"

func hasAVX2() bool { return cpu.X86.HasAVX2 && cpu.X86.HasFMA }

// kernels lists those that this processor runs, fastest first.
func kernels() []kernel {
	var all []kernel
	if cpu.X86.HasAVX512F && hasAVX2() {
		all = append(all, kernel{"AVX-512", 10, 32, tileAVX512, narrowTileAVX512, nil})
	}
	if hasAVX2() {
		all = append(all, kernel{"AVX2", 5, 16, tileAVX2, nil, stripAVX2})
	}
	return append(all, portable())
}

// head is how many of n elements the vector kernels take.
func head(n int) int {
	if !hasAVX2() {
		return 0
	}
	return n &^ 31
}

func axpyHead(y []float32, alpha float32, x []float32) int {
	n := head(len(y))
	if n > 0 {
		axpyAVX2(n, &y[0], alpha, &x[0])
	}
	return n
}

func mulAddHead(dst, x, y, z []float32) int {
	n := head(len(dst))
	if n > 0 {
		mulAddAVX2(n, &dst[0], &x[0], &y[0], &z[0])
	}
	return n
}

func dotHead(x, y []float32) (float32, int) {
	n := head(len(x))
	if n == 0 {
		return 0, 0
	}
	return dotAVX2(n, &x[0], &y[0]), n
}

func gatherHead(dst []float32, m Matrix, terms []Term) int {
	n := head(len(dst))
	if n > 0 && len(terms) > 0 {
		gatherAVX2(n, &dst[0], &m.Data[0], m.Stride, len(terms), &terms[0].Row)
	}
	return n
}
