//go:build purego || !amd64

package gemm

// Without vector kernels, the plain loops take every element.

func axpyHead([]float32, float32, []float32) int { return 0 }
func mulAddHead(_, _, _, _ []float32) int        { return 0 }
func dotHead(_, _ []float32) (float32, int)      { return 0, 0 }
func gatherHead([]float32, Matrix, []Term) int   { return 0 }
func head(int) int                               { return 0 }
