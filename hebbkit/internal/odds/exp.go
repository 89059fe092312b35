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

// ordinary bounds the log odds whose odds neither overflow nor are denormal.
const ordinary = 700

// Exp turns log odds into odds. It agrees with math.Exp to within rounding, and takes half the time.
func Exp(x float64) float64 {
	if x > -ordinary && x < ordinary {
		return expOfOrdinary(x)
	}
	return math.Exp(x)
}

// ExpTo sets dst to [Exp] of each value, without the cost of a call for each.
func ExpTo(dst, values []float64) {
	for i, x := range values {
		if x > -ordinary && x < ordinary {
			dst[i] = expOfOrdinary(x)
		} else {
			dst[i] = math.Exp(x)
		}
	}
}

// expOfOrdinary takes eˣ as 2^(k/steps)·eʳ, with k whole and r small enough for a short series.
func expOfOrdinary(x float64) float64 {
	const (
		rounder = 1.5 * (1 << fractionBits) // adding it leaves the nearest whole number in the lowest bits
		step    = math.Ln2 / steps
		coarse  = 0x1.62e42feep-1 / steps // the step, with so few digits that its multiples are exact
	)
	shifted := x*(1/step) + rounder
	r := x - (shifted-rounder)*coarse - (shifted-rounder)*(step-coarse)
	bits := math.Float64bits(shifted)
	power := math.Float64frombits(roots[bits%steps] + bits<<(fractionBits-stepBits))
	return power + power*(r+r*r*(1.0/2+r*(1.0/6)+r*r*(1.0/24)))
}
