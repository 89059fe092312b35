package analysis

import (
	"cmp"
	"maps"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"hebbkit.local/hebbkit/internal/odds"
	"hebbkit.local/hebbkit/task"
)

// A Profile is the mean acceptance at each level of one axis.
type Profile struct {
	Levels  []float64 // ascending; -2…2 for the paper's tasks
	Accept  []float64
	Weights []float64 // conditions averaged at each level; nil means equal weights
	SD      float64   // of the design's levels along the axis; 0 means that of Levels
}

// Profiles averages the choices of all tasks by their level on the relevant
// axis, and on the irrelevant one. Levels that were never seen are left out.
func (b Behaviour) Profiles() (relevant, irrelevant Profile) {
	return b.profile(relevantAxis), b.profile(irrelevantAxis)
}

func (b Behaviour) profile(axisOf func(task.Design, int) axis) Profile {
	sums, counts := map[float64]float64{}, map[float64]float64{}
	variance := 0.0
	for t := range b.Design.Tasks() {
		along := axisOf(b.Design, t+1)
		variance += along.covariance(along, b.Design) / float64(b.Design.Tasks())
		for i := t * b.Design.Stimuli(); i < (t+1)*b.Design.Stimuli(); i++ {
			if b.saw(i) {
				level := along.level(b.Design, b.Design.At(i))
				sums[level] += b.Accept[i]
				counts[level]++
			}
		}
	}
	p := Profile{Levels: slices.Sorted(maps.Keys(sums)), SD: math.Sqrt(variance)}
	for _, level := range p.Levels {
		p.Accept = append(p.Accept, sums[level]/counts[level])
		p.Weights = append(p.Weights, counts[level])
	}
	return p
}

// A Sigmoid is the curve 1/(1 + exp(-Slope·(v - Offset))), where v is the
// level over the profile's SD.
type Sigmoid struct {
	Slope, Offset float64

	height float64 // of a flat curve, which has no offset
	sd     float64
}

// At returns the probability of accepting at an unscaled level.
func (s Sigmoid) At(level float64) float64 {
	if s.Slope == 0 && math.IsNaN(s.Offset) {
		return s.height
	}
	return odds.Logistic(s.Slope * (level/cmp.Or(s.sd, 1) - s.Offset))
}

// Fit returns the least-squares sigmoid, with slope and offset in [-10, 10].
// It needs three levels.
//
// A profile that is its own mirror image, such as a flat one, is fitted equally
// well by a rising and a falling curve. It gets slope 0 and a NaN offset.
func (p Profile) Fit() Sigmoid {
	p = p.weighted()
	n := len(p.Levels)
	best := Sigmoid{Slope: math.NaN(), Offset: math.NaN()}
	if n < 3 || len(p.Accept) != n || len(p.Weights) != n || !allFinite(p.Accept) || constant(p.Levels) {
		return best
	}
	if constant(p.Accept) || p.symmetric() {
		return Sigmoid{Offset: math.NaN(), height: floats.Dot(p.Accept, p.Weights) / floats.Sum(p.Weights)}
	}
	m := newMinimiser(limit{-10, 10, 10}, limit{-10, 10, 10})
	lowest, x := math.Inf(1), make([]float64, 2)
	for _, start := range p.starts() {
		copy(x, start[:])
		m.descend(p.squaredError, x, 200, 1e-12)
		if loss := m.settle(p.squaredError, x, 0); loss < lowest {
			lowest, best = loss, Sigmoid{Slope: x[0], Offset: x[1], sd: p.SD}
		}
	}
	return best
}

// AsReleased turns the profile's [Profile.Fit] into the curve of the authors'
// released code, which explains the paper's printed digits. That code starts at
// slope 0 and offset 0, and stays there if the profile has no linear trend,
// because the gradient vanishes.
func (p Profile) AsReleased(fit Sigmoid) Sigmoid {
	if math.IsNaN(fit.Slope) {
		return fit
	}
	gradient := make([]float64, 2)
	p.weighted().squaredError([]float64{0, 0}, gradient, make([]float64, 4))
	if isNoise(math.Abs(gradient[0]), 1) {
		return Sigmoid{}
	}
	return fit
}

func (p Profile) weighted() Profile {
	if p.Weights == nil {
		p.Weights = slices.Repeat([]float64{1}, len(p.Levels))
	}
	if p.SD == 0 {
		p.SD = stat.PopStdDev(p.Levels, nil)
	}
	return p
}

func (p Profile) symmetric() bool {
	for i, level := range p.Levels {
		j := len(p.Levels) - 1 - i
		if level != -p.Levels[j] || p.Weights[i] != p.Weights[j] || !isNoise(math.Abs(p.Accept[i]-p.Accept[j]), 1) {
			return false
		}
	}
	return true
}

// starts returns a shallow and a steep curve of each sign, all with about the
// right mean height. Descent cannot change the sign: at slope 0 the curve is
// stuck at 0.5.
func (p Profile) starts() [4][2]float64 {
	const shallow, steep = 0.5, 6
	mean := max(0.02, min(0.98, stat.Mean(p.Accept, nil)))
	far, near := math.Log((1-mean)/mean)/shallow, (0.5-mean)*5/math.Sqrt2
	return [4][2]float64{{shallow, far}, {-shallow, -far}, {steep, near}, {-steep, -near}}
}

func (p Profile) squaredError(x, gradient, curvature []float64) float64 {
	slope, offset, loss := x[0], x[1], 0.0
	for i, level := range p.Levels {
		distance := level/p.SD - offset
		predicted := odds.Logistic(slope * distance)
		residual, weight := predicted-p.Accept[i], p.Weights[i]
		loss += weight * residual * residual / 2
		if gradient != nil {
			rise := predicted * (1 - predicted)
			bySlope, byOffset := rise*distance, -rise*slope
			gradient[0] += weight * residual * bySlope
			gradient[1] += weight * residual * byOffset
			curvature[0] += weight * bySlope * bySlope
			curvature[2] += weight * bySlope * byOffset
			curvature[3] += weight * byOffset * byOffset
		}
	}
	return loss
}
