//go:build !purego

package gemm

// kernels lists those that this processor runs, fastest first. Every arm64 has NEON.
func kernels() []kernel { return []kernel{{"NEON", 5, 16, tileNEON, nil, nil}, portable()} }

//go:noescape
func tileNEON(depth int, a *float32, aRow, aCol int, b *float32, bRow int, c *float32, cRow int, alpha, beta float32)
