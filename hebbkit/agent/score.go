package agent

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"hebbkit.local/hebbkit/analysis"
	"hebbkit.local/hebbkit/internal/odds"
)

// A score sums up the responses of one run of an agent.
type score struct {
	// The likelihood is the product of the chances, of e to the logs, and of each softmax.
	chances analysis.Product
	logs    float64
	// leads has, for each softmax in turn, how far the log weight of each other option is above the chosen one's.
	// Their exponentials wait for the end of the run, where the processor can work on many at once.
	leads  []float64
	ends   []int     // of each softmax's leads
	ratios []float64 // room for the exponentials

	responses int
}

func (s *score) reset() { *s = score{leads: s.leads[:0], ends: s.ends[:0], ratios: s.ratios} }

func (s *score) addSoftmax(logWeights []float64, choice int) {
	chosen := logWeights[choice]
	for other := 1; other < len(logWeights); other++ {
		// The first option stands in for the chosen one. Unlike a skip, that is no jump for the processor to guess.
		option := other
		if option == choice {
			option = 0
		}
		s.leads = append(s.leads, logWeights[option]-chosen)
	}
	s.ends = append(s.ends, len(s.leads))
	s.responses++
}

func (s *score) logLikelihood() float64 {
	const huge = 1e100
	s.ratios = slices.Grow(s.ratios[:0], len(s.leads))[:len(s.leads)]
	odds.ExpTo(s.ratios, s.leads)
	// A softmax's chance is one over its total. Their product seldom needs a logarithm.
	logs, product, from := s.logs+s.chances.Log(), 1.0, 0
	for _, to := range s.ends {
		total := 1.0
		for _, ratio := range s.ratios[from:to] {
			total += ratio
		}
		switch {
		case total > huge: // it may have overflowed, and the chosen option's 1 no longer counts
			logs -= floats.LogSumExp(s.leads[from:to])
		case product > huge:
			logs, product = logs-math.Log(product), total
		default:
			product *= total
		}
		from = to
	}
	return logs - math.Log(product)
}
