// Package vec holds the vector operations that trial-by-trial training
// spends its time in. Each has a portable version, which defines it, and
// assembly versions chosen at run time.
//
// A vector has one element per hidden unit, padded with zeros to a multiple of
// lanes. A matrix is such vectors laid end to end.
package vec

import "unsafe"

//go:generate go run -C ../../../tools/asm ./vec -out ../../hebbkit/internal/vec/kernels_amd64.s -stubs ../../hebbkit/internal/vec/kernels_amd64.go -pkg vec
//go:generate go run -C ../../../tools/asm ./vecneon -out ../../hebbkit/internal/vec/kernels_arm64.s

// lanes divides the length of every vector.
const lanes = 8

// Padded rounds a number of units up to a valid vector length.
func Padded(units int) int { return (units + lanes - 1) / lanes * lanes }

// Path names the kernels in use. Paths round differently, so it is part of cache keys.
func Path() string {
	if accelerated {
		return asmName
	}
	return "portable"
}

// Combine sets dst = base + Σ coef[i]·rows[i]. dst may be base.
func Combine(dst, base, coef, rows []float32) {
	n := len(dst)
	check(n, len(base) >= n && len(rows) >= len(coef)*n)
	if !accelerated {
		combineGo(dst, base, coef, rows)
		return
	}
	combineAsm(n, len(coef), first(dst), first(base), first(coef), first(rows))
}

// Forward sets h = max(0, base + Σ coef[i]·rows[i]) and returns h·readout.
func Forward(h, base, coef, rows, readout []float32) float32 {
	n := len(h)
	check(n, len(base) >= n && len(readout) >= n && len(rows) >= len(coef)*n)
	if !accelerated {
		return forwardGo(h, base, coef, rows, readout)
	}
	return forwardAsm(n, len(coef), first(h), first(base), first(coef), first(rows), first(readout))
}

// Backward passes a step on the logit back through the readout. With delta =
// step·readout where h > 0 and 0 elsewhere, it adds step·h to readout, delta to
// credit, and coef[i]·delta to each rows[i].
func Backward(step float32, h, readout, credit, coef, rows []float32) {
	n := len(h)
	check(n, len(readout) >= n && len(credit) >= n && len(rows) >= len(coef)*n)
	if !accelerated {
		backwardGo(step, h, readout, credit, coef, rows)
		return
	}
	backwardAsm(n, len(coef), first(h), first(readout), first(credit), first(coef), first(rows), step)
}

// Outer adds coef[i]·x to each rows[i].
func Outer(rows, coef, x []float32) {
	n := len(x)
	check(n, len(rows) >= len(coef)*n)
	if !accelerated {
		outerGo(rows, coef, x)
		return
	}
	outerAsm(n, len(coef), first(rows), first(coef), first(x))
}

// Oja adds eta·u·(coef[i] − u·rows[i]) to each rows[i], which has n elements,
// where u = Σ coef[i]·rows[i].
func Oja(n int, rows, coef []float32, eta float32) {
	check(n, n >= 0 && len(rows) >= len(coef)*n)
	if !accelerated {
		ojaGo(n, rows, coef, eta)
		return
	}
	ojaAsm(n, len(coef), first(rows), first(coef), eta)
}

// Squares sets dst = Σ rows[i]², element by element.
func Squares(dst, rows []float32) {
	n := len(dst)
	check(n, n > 0 && len(rows)%n == 0)
	if !accelerated {
		squaresGo(dst, rows)
		return
	}
	squaresAsm(n, len(rows)/n, first(dst), first(rows))
}

// Pull adds share·(target − w) to w, element by element.
func Pull(w, share, target []float32) {
	n := len(w)
	check(n, len(share) >= n && len(target) >= n)
	if !accelerated {
		pullGo(w, share, target)
		return
	}
	pullAsm(n, first(w), first(share), first(target))
}

// Divide sets dst = a/(b + offset), element by element. dst may be a or b.
func Divide(dst, a, b []float32, offset float32) {
	n := len(dst)
	check(n, len(a) >= n && len(b) >= n)
	if !accelerated {
		divideGo(dst, a, b, offset)
		return
	}
	divideAsm(n, first(dst), first(a), first(b), offset)
}

// check stands in for the bounds checks that assembly lacks.
func check(length int, fits bool) {
	if !fits || length%lanes != 0 {
		panic("vec: mismatched lengths")
	}
}

func first(v []float32) *float32 { return unsafe.SliceData(v) }
