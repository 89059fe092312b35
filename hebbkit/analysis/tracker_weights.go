package analysis

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/mat"
)

// A Weight is one person's on one trial, with its standard error. It is Known from
// the choices before that trial, and Smoothed with the help of all their choices.
type Weight struct{ Known, KnownSE, Smoothed, SmoothedSE float64 }

// Weights returns those of each trial: by task, and then by the terms that have a spread.
//
// It smooths as Durbin and Koopman do. Going backwards, r and N sum up what the later choices
// say, and the smoothed belief is m + P·r, with the covariance P − P·N·P.
func (t Tracker) Weights(person History) [][]Weight {
	type belief struct {
		forecast
		m, p, x, px, learnt []float64
	}
	f, beliefs := t.newFilter(person), make([]belief, len(person.Trials))
	for i := range person.Trials {
		b := &beliefs[i]
		f.predict(&person.Trials[i], &b.forecast)
		b.m, b.p, b.px, b.x = slices.Clone(f.m), slices.Clone(f.p), slices.Clone(f.px), make([]float64, f.size)
		copy(b.x[f.first:], f.x)
		for task := range person.Tasks {
			b.learnt = append(b.learnt, f.learnt(task))
		}
		f.learn(&person.Trials[i], &b.forecast)
	}

	vector := func(values []float64) *mat.VecDense { return mat.NewVecDense(f.size, values) }
	r, n, moved := make([]float64, f.size), mat.NewSymDense(f.size, nil), vector(nil)
	weights := make([][]Weight, len(beliefs))
	for trial, b := range slices.Backward(beliefs) {
		addScaled(r, b.g-b.h*dot(b.px, r), b.x)
		moved.MulVec(n, vector(b.px))
		inner := mat.Dot(moved, vector(b.px))
		n.RankTwo(n, -b.h, vector(b.x), moved)
		n.SymRankOne(n, b.h+b.h*b.h*inner, vector(b.x))
		for i := range f.size {
			term, row := &t.Terms[i%f.tracked], b.p[i*f.size:][:f.size]
			mean, departure := term.scales(b.learnt[i/f.tracked])
			known := mean*term.Mean + departure*b.m[i]
			variance := max(0, row[i]-mat.Inner(vector(row), n, vector(row)))
			weights[trial] = append(weights[trial], Weight{
				Known: known, KnownSE: departure * math.Sqrt(row[i]),
				Smoothed: known + departure*dot(row, r), SmoothedSE: departure * math.Sqrt(variance),
			})
		}
	}
	return weights
}
