//go:build !amd64 || purego

package vec

// Path names the kernels in use. Paths round differently, so it is part of cache keys.
func Path() string { return "portable" }

func combine(dst, base, coef, rows []float32) { combineGo(dst, base, coef, rows) }

func outer(rows, coef, x []float32) { outerGo(rows, coef, x) }

func rectify(h, readout []float32) float32 { return rectifyGo(h, readout) }

func backward(delta, readout, h []float32, step float32) { backwardGo(delta, readout, h, step) }

func oja(rows, input, u []float32, eta float32) { ojaGo(rows, input, u, eta) }

func squares(dst, rows []float32) { squaresGo(dst, rows) }
