//go:build !purego

package vec

// Every arm64 processor has NEON.
const (
	accelerated = true
	asmName     = "NEON"
)

//go:noescape
func combineAsm(n int, count int, dst *float32, base *float32, coef *float32, rows *float32)

//go:noescape
func forwardAsm(n int, count int, h *float32, base *float32, coef *float32, rows *float32, readout *float32) float32

//go:noescape
func backwardAsm(
	n int, count int, h *float32, readout *float32, credit *float32, coef *float32, rows *float32, step float32,
)

//go:noescape
func outerAsm(n int, count int, rows *float32, coef *float32, x *float32)

//go:noescape
func ojaAsm(n int, count int, rows *float32, coef *float32, eta float32)

//go:noescape
func squaresAsm(n int, count int, dst *float32, rows *float32)

//go:noescape
func pullAsm(n int, w *float32, share *float32, target *float32)

//go:noescape
func divideAsm(n int, dst *float32, a *float32, b *float32, offset float32)
