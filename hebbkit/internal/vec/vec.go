// Package vec holds the vector operations that trial-by-trial training
// spends its time in. Each has a portable version, which defines it, and
// assembly versions chosen at run time.
//
// A vector has one element per hidden unit, padded with zeros to a multiple of
// Lanes. A matrix is such vectors laid end to end.
package vec

// Lanes divides the length of every vector.
const Lanes = 8

// Padded rounds a number of units up to a valid vector length.
func Padded(units int) int { return (units + Lanes - 1) / Lanes * Lanes }

// Combine sets dst = base + Σ coef[i]·rows[i]. dst may be base.
func Combine(dst, base, coef, rows []float32) {
	check(len(dst), len(base) >= len(dst) && len(rows) >= len(coef)*len(dst))
	combine(dst, base, coef, rows)
}

// Outer adds coef[i]·x to each rows[i].
func Outer(rows, coef, x []float32) {
	check(len(x), len(rows) >= len(coef)*len(x))
	outer(rows, coef, x)
}

// Rectify sets h = max(h, 0) and returns h·readout.
func Rectify(h, readout []float32) float32 {
	check(len(h), len(readout) >= len(h))
	return rectify(h, readout)
}

// Backward passes a step on the logit back through the readout: it sets delta
// to step·readout where h > 0 and to 0 elsewhere, then adds step·h to readout.
func Backward(delta, readout, h []float32, step float32) {
	check(len(h), len(delta) >= len(h) && len(readout) >= len(h))
	backward(delta, readout, h, step)
}

// Oja adds eta·u·(input[i] − u·rows[i]) to each rows[i].
func Oja(rows, input, u []float32, eta float32) {
	check(len(u), len(rows) >= len(input)*len(u))
	oja(rows, input, u, eta)
}

// Squares sets dst = Σ rows[i]², element by element.
func Squares(dst, rows []float32) {
	check(len(dst), len(rows)%len(dst) == 0)
	squares(dst, rows)
}

// check stands in for the bounds checks that assembly lacks.
func check(length int, fits bool) {
	if !fits || length%Lanes != 0 {
		panic("vec: mismatched lengths")
	}
}
