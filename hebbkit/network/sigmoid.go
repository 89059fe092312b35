package network

import "math"

// sigmoidSlope is σ(z)·(1 − σ(z)) = 1/(2 + eᶻ + e⁻ᶻ), to about the precision of z.
// Every trial waits for it, and math.Exp would take a sixth of the run.
func sigmoidSlope(z float32) float32 {
	const (
		saturated = 35              // beyond this the slope is negligible
		rounder   = 1.5 * (1 << 23) // adding it leaves the nearest whole number in the lowest bits
		l, l2     = math.Ln2, math.Ln2 * math.Ln2
	)
	if z*z > saturated*saturated {
		return 0
	}
	// eᶻ = 2ᵏ·(cosh r + sinh r), with k whole and r = f·ln 2 small enough for their series.
	y := float32(z * math.Log2E)
	shifted := y + rounder
	f := y - (shifted - rounder)
	f2 := f * f
	f4 := f2 * f2
	cosh := 1 + f2*(l2/2) + f4*(l2*l2/24+f2*(l2*l2*l2/720))
	sinh := l + f2*(l*l2/6) + f4*(l*l2*l2/120)
	k, unit := math.Float32bits(shifted)<<23, math.Float32bits(1)
	up, down := math.Float32frombits(unit+k), math.Float32frombits(unit-k)
	return 1 / (2 + (up+down)*cosh + (up-down)*f*sinh)
}
