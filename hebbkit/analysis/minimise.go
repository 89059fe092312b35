package analysis

import "math"

// An objective returns the loss at x. Unless gradient is nil, it also adds the
// gradient, and the lower triangle of a positive semi-definite stand-in for
// the Hessian, to the two zeroed slices.
type objective func(x, gradient, curvature []float64) float64

// A limit bounds a parameter. Scale is the size of a large step in it.
type limit struct{ low, high, scale float64 }

func (l limit) clamp(v float64) float64 { return max(l.low, min(l.high, v)) }

// A minimiser takes damped Gauss-Newton steps inside a box.
type minimiser struct {
	limits                                   []limit
	gradient, step, trial, curvature, damped []float64
}

func newMinimiser(limits ...limit) *minimiser {
	n := len(limits)
	return &minimiser{
		limits:   limits,
		gradient: make([]float64, n), step: make([]float64, n), trial: make([]float64, n),
		curvature: make([]float64, n*n), damped: make([]float64, n*n),
	}
}

// descend moves x downhill until a step gains no more than tolerance times
// the loss, or the steps run out. It returns the loss.
func (m *minimiser) descend(f objective, x []float64, steps int, tolerance float64) float64 {
	damping, loss := 0.1, math.NaN()
	for range steps {
		clear(m.gradient)
		clear(m.curvature)
		before := f(x, m.gradient, m.curvature)
		for loss = before; loss == before; damping *= 10 {
			if damping > 1e12 {
				return loss
			}
			if m.aim(x, damping) {
				loss = m.advance(f, x, loss)
			}
		}
		if before-loss <= tolerance*math.Abs(loss) {
			break
		}
		damping = max(damping/100, 1e-14)
	}
	return loss
}

// aim finds the damped step, holding still any parameter that presses on its bound.
func (m *minimiser) aim(x []float64, damping float64) bool {
	n := len(x)
	copy(m.damped, m.curvature)
	for i, l := range m.limits {
		m.step[i] = -m.gradient[i]
		if x[i] == l.low && m.step[i] < 0 || x[i] == l.high && m.step[i] > 0 {
			m.step[i] = 0
			for j := range n {
				m.damped[i*n+j], m.damped[j*n+i] = 0, 0
			}
		}
		m.damped[i*n+i] += damping / (l.scale * l.scale)
	}
	return solve(m.damped, m.step)
}

// advance takes the step, and ever longer ones like it, while the loss falls.
func (m *minimiser) advance(f objective, x []float64, loss float64) float64 {
	for length := 1.0; ; length *= 2 {
		for i, l := range m.limits {
			m.trial[i] = l.clamp(x[i] + length*m.step[i])
		}
		next := f(m.trial, nil, nil)
		if !(next < loss) {
			return loss
		}
		loss = next
		copy(x, m.trial)
	}
}

// settle puts each parameter on its nearer bound if that costs no more than
// slack, so that an optimum on a bound is reported as exactly that bound.
func (m *minimiser) settle(f objective, x []float64, slack float64) float64 {
	loss := f(x, nil, nil)
	for i, l := range m.limits {
		inside := x[i]
		x[i] = l.high
		if inside-l.low < l.high-inside {
			x[i] = l.low
		}
		if next := f(x, nil, nil); next <= loss+slack {
			loss = next
		} else {
			x[i] = inside
		}
	}
	return loss
}

// solve replaces b with the solution of a·x = b and a with its Cholesky
// factor, reading only the lower triangle. It reports whether a was positive
// definite. Unlike gonum's it allocates nothing, which the fits rely on.
func solve(a, b []float64) bool {
	n := len(b)
	for i := range n {
		for j := 0; j <= i; j++ {
			sum := a[i*n+j]
			for k := range j {
				sum -= a[i*n+k] * a[j*n+k]
			}
			switch {
			case j < i:
				a[i*n+j] = sum / a[j*n+j]
				b[i] -= a[i*n+j] * b[j]
			case sum > 1e-12*a[i*n+i]:
				a[i*n+i] = math.Sqrt(sum)
				b[i] /= a[i*n+i]
			default:
				return false
			}
		}
	}
	for i := n - 1; i >= 0; i-- {
		for k := i + 1; k < n; k++ {
			b[i] -= a[k*n+i] * b[k]
		}
		b[i] /= a[i*n+i]
	}
	return true
}
