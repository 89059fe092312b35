package analysis

import (
	"math"
)

// A tape holds one pass of a filter, so that it can be differentiated backwards. Its memory is reused.
type tape struct {
	steps []taped
	// These have a vector for each trial: x, P·x, and P·ẋ. A dot marks a derivative in ln Half.
	x, px, pxDot []float64
}

type taped struct {
	forecast
	zDot, pxTimesXDot float64
}

// record returns the log-likelihood.
func (tp *tape) record(f *filter, person History) float64 {
	n := len(person.Trials)
	tp.steps = resized(tp.steps, n)
	tp.x, tp.px, tp.pxDot = resized(tp.x, n*f.tracked), resized(tp.px, n*f.size), resized(tp.pxDot, n*f.size)
	var likelihood Product
	for trial := range person.Trials {
		o, s := &person.Trials[trial], &tp.steps[trial]
		f.x, f.px = tp.x[trial*f.tracked:][:f.tracked], tp.px[trial*f.size:][:f.size]
		f.predict(o, &s.forecast)
		for i := range f.Terms {
			term := &f.Terms[i]
			if term.Growth == Steady {
				continue
			}
			xDot := -s.learnt * (1 - s.learnt) * o.Values[i]
			s.zDot += term.Mean * xDot
			if term.Growth == WhollyGrowing && i < f.tracked {
				s.zDot += f.m[f.first+i] * xDot
				s.pxTimesXDot += f.px[f.first+i] * xDot
				addScaled(tp.pxDot[trial*f.size:][:f.size], xDot, f.p[(f.first+i)*f.size:])
			}
		}
		likelihood.Times(s.chance(o))
		f.learn(o, &s.forecast)
	}
	return likelihood.Log()
}

// resized is all zeros.
func resized[T any](values []T, n int) []T { return append(values[:0], make([]T, n)...) }

// gradient returns a person's log-likelihood, and its derivative in each of the tracker's numbers.
// Those in Half and in the standard deviations are in their logarithms.
//
// The names that start with by are the derivatives of all the later trials' log-likelihood.
func (tp *tape) gradient(t Tracker, person History) (likelihood float64, by Tracker) {
	f := t.newFilter(person)
	likelihood = tp.record(f, person)
	by.Terms = make([]Term, len(t.Terms))
	byM, byP := make([]float64, f.size), make([]float64, f.size*f.size)
	byPX := make([]float64, f.size)
	for trial := len(tp.steps) - 1; trial >= 0; trial-- {
		o, s := &person.Trials[trial], &tp.steps[trial]
		if o.Sign == 0 {
			continue
		}
		x, px, first := tp.x[trial*f.tracked:][:f.tracked], tp.px[trial*f.size:][:f.size], o.Task*f.tracked
		byH := 0.0
		for i := range byPX {
			moved := dot(px, byP[i*f.size:])
			byH -= px[i] * moved
			byPX[i] = s.g*byM[i] - 2*s.h*moved
		}
		byZ, byVariance, byLapse := s.back(o, t.Lapse, dot(px, byM), byH)
		addScaled(byM[first:][:f.tracked], byZ, x)
		addScaled(byPX[first:][:f.tracked], byVariance, x)
		by.Lapse += byLapse
		by.Half += byZ*s.zDot + byVariance*s.pxTimesXDot + dot(byPX, tp.pxDot[trial*f.size:])
		for i := range t.Terms {
			mean, _ := t.Terms[i].scales(s.learnt)
			by.Terms[i].Mean += byZ * mean * o.Values[i]
		}
		for i, v := range x {
			row, column := byP[(first+i)*f.size:][:len(byPX)], byP[first+i:]
			for j, change := range byPX {
				half := v / 2 * change
				row[j] += half
				column[j*len(byPX)] += half
			}
			own, twins := v*byPX[first+i], 0.0
			for j := i; j < f.size; j += f.tracked {
				twins += v * byPX[j]
			}
			twins -= own
			// This trial's P holds the spread once, and the drift once for each earlier trial.
			term := &t.Terms[i]
			spread, drift := term.Spread*term.Spread, float64(trial)*term.Drift*term.Drift
			by.Terms[i].Spread += 2 * spread * (own + t.Correlation*twins)
			by.Terms[i].Drift += 2 * drift * (own + t.Correlation*twins)
			by.Correlation += (spread + drift) * twins
		}
	}
	return likelihood, by
}

// back takes the derivatives in g and h, and returns those in z, in xᵀPx and in the lapse rate.
func (s *forecast) back(o *Observation, lapse, byG, byH float64) (byZ, byVariance, byLapse float64) {
	perChance, slope, bend := 1/s.chance(o), s.u*(1-s.u), 1-2*s.u
	byG += byH * (2*s.g - s.kappa*bend)
	byChance := (1 - byG*s.g) * perChance
	byU := 2*byH*s.g*s.kappa + o.Sign*(1-2*lapse)*(byG*s.kappa*bend*perChance+byChance)
	byKappa := byG*s.g/s.kappa - byH*s.g*bend + byU*slope*s.z
	byLapse = o.Sign * (byChance*bend - 2*byG*s.kappa*slope*perChance)
	return byU * slope * s.kappa, -math.Pi / 16 * byKappa * s.kappa * s.kappa * s.kappa, byLapse
}

// A Product of probabilities seldom needs a logarithm, which takes longer than the rest of a simple model's trial.
// The zero value is 1.
type Product struct{ recent, earlier float64 }

// Times multiplies the product by a probability.
func (p *Product) Times(probability float64) {
	const small = 1e-100
	switch {
	case !(probability > small):
		p.earlier += math.Log(probability)
	case p.recent > small:
		p.recent *= probability
	default:
		p.earlier, p.recent = p.Log(), probability
	}
}

// Log is the logarithm of the product.
func (p *Product) Log() float64 {
	if p.recent == 0 {
		return p.earlier
	}
	return p.earlier + math.Log(p.recent)
}
