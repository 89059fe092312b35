//go:build (!amd64 && !arm64) || purego

package vec

const (
	accelerated = false
	asmName     = ""
)

// These are never called.

func combineAsm(_, _ int, _, _, _, _ *float32)                {}
func forwardAsm(_, _ int, _, _, _, _, _ *float32) float32     { return 0 }
func backwardAsm(_, _ int, _, _, _, _, _ *float32, _ float32) {}
func outerAsm(_, _ int, _, _, _ *float32)                     {}
func ojaAsm(_, _ int, _, _ *float32, _ float32)               {}
func squaresAsm(_, _ int, _, _ *float32)                      {}
func pullAsm(_ int, _, _, _ *float32)                         {}
func divideAsm(_ int, _, _, _ *float32, _ float32)            {}
