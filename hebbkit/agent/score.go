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
	// The likelihood is the product of the chances, of e to the logs, and of the softmaxes that are waiting.
	chances analysis.Product
	logs    float64
	// Softmaxes wait so that the processor can work on many exponentials at once. Each has so many other
	// options beside the chosen one, and the leads say how far their log weights are above that one's.
	others int
	leads  []float64
	ratios []float64 // room for the exponentials

	responses int
}

func (s *score) reset() { *s = score{leads: s.leads[:0], ratios: s.ratios} }

func (s *score) addSoftmax(logWeights []float64, choice int) {
	if others := len(logWeights) - 1; others != s.others {
		s.settle()
		s.others = others
	}
	chosen := logWeights[choice]
	if !(chosen <= math.MaxFloat64) {
		diverge()
	}
	for other := 1; other < len(logWeights); other++ {
		// The first option stands in for the chosen one. Unlike a skip, that is no jump for the processor to guess.
		option := other
		if option == choice {
			option = 0
		}
		s.leads = append(s.leads, logWeights[option]-chosen)
	}
	s.responses++
}

// settle scores the softmaxes that are waiting.
func (s *score) settle() {
	const huge = 1e100
	ratios := slices.Grow(s.ratios[:0], len(s.leads))[:len(s.leads)]
	odds.ExpTo(ratios, s.leads)
	// A softmax's chance is one over its total. Their product seldom needs a logarithm.
	product, others := 1.0, s.others
	for from := 0; from < len(ratios); from += others {
		total := 1.0
		for _, ratio := range ratios[from : from+others] {
			total += ratio
		}
		switch {
		case total > huge: // it may have overflowed, and the chosen option's 1 no longer counts
			s.logs -= floats.LogSumExp(s.leads[from : from+others])
		case product > huge:
			s.logs -= math.Log(product)
			product = total
		default:
			product *= total
		}
	}
	s.logs -= math.Log(product)
	s.leads, s.ratios = s.leads[:0], ratios
}

func (s *score) logLikelihood() float64 {
	s.settle()
	return s.logs + s.chances.Log()
}
