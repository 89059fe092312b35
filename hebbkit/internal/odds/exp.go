package odds

import "math"

// steps is the number of equal parts into which Exp cuts each doubling.
const steps = 1 << stepBits

const (
	stepBits     = 8
	fractionBits = 52
)

// roots has the bits of 2^(i/steps), less what i itself adds to them when it is shifted into an exponent.
var roots = func() (bits [steps]uint64) {
	for i := range bits {
		bits[i] = math.Float64bits(math.Exp2(float64(i)/steps)) - uint64(i)<<(fractionBits-stepBits)
	}
	return bits
}()

// Exp turns log odds into odds. It is math.Exp to within rounding, in half the time, which fits mostly wait for.
func Exp(x float64) float64 {
	const (
		ordinary = 700                       // beyond this the result may overflow, or be denormal
		rounder  = 1.5 * (1 << fractionBits) // adding it leaves the nearest whole number in the lowest bits
		step     = math.Ln2 / steps
		coarse   = 0x1.62e42feep-1 / steps // the step, with so few digits that its multiples are exact
	)
	if !(x > -ordinary && x < ordinary) {
		return math.Exp(x)
	}
	// eˣ = 2^(k/steps)·eʳ, with k whole and r small enough for a short series.
	shifted := x*(1/step) + rounder
	k, bits := shifted-rounder, math.Float64bits(shifted)
	r := x - k*coarse - k*(step-coarse)
	power := math.Float64frombits(roots[bits%steps] + bits<<(fractionBits-stepBits))
	r2 := r * r
	return power + power*(r+r2*(1.0/2+r*(1.0/6)+r2*(1.0/24)))
}
