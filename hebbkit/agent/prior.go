package agent

import (
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/diff/fd"
	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/stat"

	"hebbkit.local/hebbkit/frame"
	"hebbkit.local/hebbkit/internal/odds"
	"hebbkit.local/hebbkit/internal/work"
)

// A prior says how each parameter is spread over people. The logit of its share is normal.
type prior []struct{ mean, sd float64 }

// over adds the prior's surprise to a landscape.
func (p prior) over(l landscape) landscape {
	return landscape{rough: l.rough, loss: func(shares []float64) float64 {
		loss := l.loss(shares)
		for i, share := range shares {
			z := (odds.Logit(share) - p[i].mean) / p[i].sd
			loss += z * z / 2
		}
		return loss
	}}
}

// A posterior is Laplace's approximation of one person's, on the scale of the logits.
type posterior struct {
	point
	variances []float64
}

// pool finds the prior by expectation maximisation, as Huys et al. (2011) do, and estimates everybody under it.
func (all *fitted) pool(fitters []*fitter) error {
	const fewest, rounds, settled = 5, 200, 0.001
	var people []int
	var posteriors []posterior
	for i, e := range all.people {
		if e.exists() {
			inside := work.Each(e.shares, func(share float64) float64 { return max(0.02, min(0.98, share)) })
			people = append(people, i)
			posteriors = append(posteriors, posterior{point{shares: inside}, slices.Repeat([]float64{1}, len(inside))})
		}
	}
	if len(people) < fewest {
		return fmt.Errorf("%s has fits to %d people, and a group prior needs %d", fitters[0].name, len(people), fewest)
	}
	all.prior = priorOf(posteriors)
	for range rounds {
		posteriors = work.Map(frame.Rows(len(people)), func(i int) posterior {
			return all.prior.posterior(fitters[people[i]].landscape(), posteriors[i].shares)
		})
		before := all.prior
		all.prior = priorOf(posteriors)
		if all.prior.distance(before) < settled {
			break
		}
	}
	_, err := work.Parallel(len(people), func(i int) (any, error) {
		f, e := fitters[people[i]], &all.people[people[i]]
		l := all.prior.over(f.landscape())
		centre := make([]float64, len(all.prior))
		for j, spread := range all.prior {
			centre[j] = odds.Logistic(spread.mean)
		}
		own := l.descend(posteriors[i].shares, fromNearby, 1e-4)
		best := l.polish(lower(own, l.descend(centre, fromAnywhere, 1e-4)))
		e.point, e.intervals = l.intervals(best, nil)
		return nil, f.blame(f.session, f.err)
	})
	return err
}

func (p prior) posterior(own landscape, from []float64) posterior {
	const tolerance, step = 1e-5, 0.05
	l := p.over(own)
	found := posterior{l.descend(from, fromNearby, tolerance), make([]float64, len(p))}
	if len(p) == 0 {
		return found
	}
	var curvature, covariance mat.SymDense
	fd.Hessian(&curvature, func(logits []float64) float64 { return l.loss(work.Each(logits, odds.Logistic)) },
		work.Each(found.shares, odds.Logit), &fd.Settings{Formula: fd.Central, Step: step})
	var factors mat.Cholesky
	known := factors.Factorize(&curvature) && factors.InverseTo(&covariance) == nil
	for i := range p {
		found.variances[i] = p[i].sd * p[i].sd // where the curvature says nothing, the prior stands
		if known && covariance.At(i, i) < found.variances[i] {
			found.variances[i] = covariance.At(i, i)
		}
	}
	return found
}

// priorOf counts each person's uncertainty towards the spread.
func priorOf(people []posterior) prior {
	const narrowest = 1e-3
	p := make(prior, len(people[0].shares))
	for i := range p {
		mean, between := stat.PopMeanVariance(
			work.Each(people, func(own posterior) float64 { return odds.Logit(own.shares[i]) }), nil)
		within := stat.Mean(work.Each(people, func(own posterior) float64 { return own.variances[i] }), nil)
		p[i].mean, p[i].sd = mean, max(narrowest, math.Sqrt(between+within))
	}
	return p
}

// distance counts in standard deviations, so that the width of the bounds does not matter.
func (p prior) distance(other prior) (largest float64) {
	for i := range p {
		largest = max(largest, math.Abs(p[i].mean-other[i].mean)/p[i].sd, math.Abs(p[i].sd-other[i].sd)/p[i].sd)
	}
	return largest
}
