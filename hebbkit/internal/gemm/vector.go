package gemm

// Axpy adds alpha·x to y. x is at least as long as y.
func Axpy(y []float32, alpha float32, x []float32) {
	x = x[:len(y)]
	for i := axpyHead(y, alpha, x); i < len(y); i++ {
		y[i] = flush(y[i] + alpha*x[i])
	}
}

// MulAdd sets dst to x∘y + z. Any of them may be dst itself, and none is shorter.
func MulAdd(dst, x, y, z []float32) {
	x, y, z = x[:len(dst)], y[:len(dst)], z[:len(dst)]
	for i := mulAddHead(dst, x, y, z); i < len(dst); i++ {
		dst[i] = flush(x[i]*y[i] + z[i])
	}
}

// Dot is the inner product. y is at least as long as x.
func Dot(x, y []float32) float32 {
	y = y[:len(x)]
	head, done := dotHead(x, y)
	sum := float64(head)
	for i := done; i < len(x); i++ {
		sum += float64(x[i]) * float64(y[i])
	}
	return float32(sum)
}

// A Term is a multiple of one of a matrix's rows.
type Term struct {
	Row    int32
	Factor float32
}

// Gather adds some multiples of m's rows to dst: one row of a sparse product.
func Gather(dst []float32, m Matrix, terms []Term) {
	var highest uint32
	for _, t := range terms {
		highest = max(highest, uint32(t.Row))
	}
	_ = m.Row(int(highest))[:len(dst)] // the bounds check for the kernel
	if done := gatherHead(dst, m, terms); done < len(dst) {
		for _, t := range terms {
			Axpy(dst[done:], t.Factor, m.Row(int(t.Row))[done:])
		}
	}
}

// GathersFast reports whether [Gather] has a kernel for the whole of such rows.
// It then beats [Mul] on a matrix that is three quarters zeros.
func GathersFast(cols int) bool { return head(cols) == cols }
