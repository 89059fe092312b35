package analysis

import (
	"math"
	"math/rand/v2"

	"gonum.org/v1/gonum/floats"
)

// A Readout turns logits into choices: with the lapse L, temperature T and bias
// b, a network accepts with probability L + (1 − 2L)·sigmoid(z/T + b).
type Readout struct{ Temperature, Lapse, Bias float64 }

// Readouts returns every pairing of the given lapses with the temperatures
// from 0.01 to 100, in the given number of steps per factor of ten.
func Readouts(stepsPerDecade int, lapses ...float64) []Readout {
	var grid []Readout
	for step := -2 * stepsPerDecade; step <= 2*stepsPerDecade; step++ {
		for _, lapse := range lapses {
			grid = append(grid, Readout{Temperature: math.Pow(10, float64(step)/float64(stepsPerDecade)), Lapse: lapse})
		}
	}
	return grid
}

// Accept is the probability of accepting each of so many conditions, averaged over
// runs whose logits are as for [FromLogits]. It is nil unless all runs have the same length.
func (r Readout) Accept(conditions int, runs ...[]float64) []float64 {
	if width(runs) == 0 || width(runs)%conditions != 0 {
		return nil
	}
	accept := make([]float64, conditions)
	for _, logits := range runs {
		for i := range accept {
			accept[i] += Accepts(logits[i:], conditions, r.Temperature, r.Bias) / float64(len(runs))
		}
	}
	for i, p := range accept {
		accept[i] = r.lapsed(p)
	}
	return accept
}

// Of is the probability of accepting on a trial with the given logit.
func (r Readout) Of(logit float64) float64 {
	return r.lapsed(Accepts([]float64{logit}, 1, r.Temperature, r.Bias))
}

// lapsed also keeps rounding from ruling any choice out.
func (r Readout) lapsed(p float64) float64 {
	const least = 1e-12
	return max(least, min(1-least, r.Lapse+(1-2*r.Lapse)*p))
}

// LogLikelihoods returns the [LogLikelihood] of each observed behaviour under
// each readout of the runs, indexed [readout][observed].
func LogLikelihoods(runs [][]float64, readouts []Readout, observed []Behaviour) [][]float64 {
	if len(observed) == 0 {
		return make([][]float64, len(readouts))
	}
	n := observed[0].Design.Conditions()
	counts := make([][]float64, len(observed)) // acceptances, then rejections
	for o, b := range observed {
		if n == 0 || width(runs) == 0 || width(runs)%n != 0 || b.Design.Conditions() != n {
			return nil
		}
		counts[o] = make([]float64, 2*n)
		for i := range n {
			if b.saw(i) {
				counts[o][i], counts[o][n+i] = b.Trials[i]*b.Accept[i], b.Trials[i]*(1-b.Accept[i])
			}
		}
	}
	table := make([][]float64, len(readouts))
	logs := make([]float64, 2*n)
	var attentive []float64
	for k, r := range readouts {
		if k == 0 || r.Temperature != readouts[k-1].Temperature || r.Bias != readouts[k-1].Bias {
			attentive = Readout{Temperature: r.Temperature, Bias: r.Bias}.Accept(n, runs...)
		}
		for i, p := range attentive {
			p = r.lapsed(p)
			logs[i], logs[n+i] = math.Log(p), math.Log(1-p)
		}
		table[k] = make([]float64, len(observed))
		for o := range observed {
			table[k][o] = floats.Dot(counts[o], logs)
		}
	}
	return table
}

// Pool treats a group's trials as one person's. Unlike [Mean], it weighs each
// learner by their number of trials, so log-likelihoods add up.
func Pool(group []Behaviour) Behaviour {
	return combine(group, func(trials float64) float64 { return trials })
}

// Matching asks whether each row of a square table scores higher in its own
// column than in the others. It returns the means on and off the diagonal, and
// the one-sided p of the diagonal among random pairings of rows with columns.
func Matching(scores [][]float64, shuffles int, seed uint64) (own, others, p float64) {
	n := len(scores)
	if n < 2 || width(scores) != n {
		return math.NaN(), math.NaN(), math.NaN()
	}
	var diagonal, total float64
	for i, row := range scores {
		diagonal, total = diagonal+row[i], total+floats.Sum(row)
	}
	if !finite(total) {
		return math.NaN(), math.NaN(), math.NaN()
	}
	random, asHigh := rand.New(rand.NewPCG(seed, 0)), 1
	for range shuffles {
		sum := 0.0
		for i, j := range random.Perm(n) {
			sum += scores[i][j]
		}
		if isNoise(diagonal-sum, diagonal) {
			asHigh++
		}
	}
	return diagonal / float64(n), (total - diagonal) / float64(n*(n-1)), float64(asHigh) / float64(shuffles+1)
}
