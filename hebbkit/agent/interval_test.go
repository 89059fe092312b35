package agent

import (
	"math"
	"testing"
)

// valley is a bowl about a point, with a standard deviation for each share.
func valley(lowest point, sds ...float64) func([]float64) float64 {
	return func(shares []float64) float64 {
		loss := lowest.loss
		for i, share := range shares {
			z := (share - lowest.shares[i]) / sds[i]
			loss += z * z / 2
		}
		return loss
	}
}

func TestAnIntervalTakesInASecondValley(t *testing.T) {
	best, second := point{[]float64{0.5, 0.1}, 0}, point{[]float64{0.55, 0.7}, 1}
	narrow, wide := valley(best, 0.02, 0.02), valley(second, 0.1, 0.1)
	l := landscape{loss: func(shares []float64) float64 { return min(narrow(shares), wide(shares)) }}
	reach := 0.1 * math.Sqrt(limit*limit-2*second.loss)
	want := []interval{{low: 0.55 - reach, high: 0.55 + reach}, {low: 0.1 - 0.02*limit, high: 0.7 + reach}}
	elsewhere := []float64{0.9, 0.9}
	for name, minimum := range map[string]point{
		"a search has ended in it":     second,
		"a search has ended elsewhere": {elsewhere, l.loss(elsewhere)},
	} {
		_, got := l.intervals(best, []point{minimum})
		for i := range want {
			if math.Abs(got[i].low-want[i].low) > 1e-3 || math.Abs(got[i].high-want[i].high) > 1e-3 || got[i].flat {
				t.Errorf("if %s, parameter %d has %+v, want %+v", name, i, got[i], want[i])
			}
		}
	}
}
