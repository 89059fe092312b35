package stats

import (
	"math"
	"math/bits"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat/distuv"
)

// This file has the distributions of statistics on ranks. Tied ranks can end in a half,
// so sums are counted in halves: the entry at i counts the ways to a sum of i/2.

// A distribution is that of a statistic from 0 to most, whose mean is halfway.
type distribution struct {
	most, variance float64
	exact          []float64 // nil if the normal distribution stands in for it
}

func approximately(most, variance float64) distribution { return distribution{most, variance, nil} }

// twoSided is twice the tail beyond a value.
func (d distribution) twoSided(value float64) float64 {
	if d.exact == nil {
		return min(1, 2*distuv.UnitNormal.CDF((0.5-math.Abs(value-d.most/2))/math.Sqrt(d.variance)))
	}
	tail := d.exact[:int(2*value)+1]
	if value > d.most/2 {
		tail = d.exact[int(2*value):]
	}
	return min(1, 2*floats.Sum(tail)/floats.Sum(d.exact))
}

// critical is the lowest whole value that a two-sided test at 0.05 does not reject.
func (d distribution) critical() float64 {
	if d.exact == nil {
		return math.Ceil(d.most/2 - z95*math.Sqrt(d.variance) - 0.5)
	}
	below := floats.CumSum(make([]float64, len(d.exact)), d.exact)
	return float64(slices.IndexFunc(below, func(ways float64) bool { return ways >= 0.025*below[len(below)-1] }) / 2)
}

func firstRanks(n int) []float64 {
	ranks := make([]float64, n)
	for i := range ranks {
		ranks[i] = float64(i + 1)
	}
	return ranks
}

// rankSums counts the ways to choose m of the ranks, by Mann and Whitney's U: their sum less 1 + 2 + … + m.
func rankSums(ranks []float64, m int) []float64 {
	n := len(ranks) - m
	ways := make([][]float64, m+1) // by how many have been chosen
	for chosen := range ways {
		ways[chosen] = make([]float64, 2*chosen*(len(ranks)-chosen)+1)
	}
	ways[0][0] = 1
	for i, rank := range slices.Sorted(slices.Values(ranks)) {
		for chosen := min(m, i+1); chosen > max(0, i-n); chosen-- {
			shift := int(2*rank) - 2*chosen
			from := ways[chosen-1][min(max(0, -shift), len(ways[chosen-1])):]
			to := ways[chosen][min(max(0, shift), len(ways[chosen])):]
			length := min(len(from), len(to))
			floats.Add(to[:length], from[:length])
		}
	}
	return ways[m]
}

// signedSums counts the subsets of the ranks by their sum.
func signedSums(ranks []float64) []float64 {
	ways := []float64{1}
	for _, rank := range ranks {
		without := ways
		ways = append(slices.Clone(without), make([]float64, int(2*rank))...)
		floats.Add(ways[int(2*rank):], without)
	}
	return ways
}

const mostExactPairs = 9

// spearmanExact is the share of the pairings of two sets of ranks that are correlated as strongly as these are.
func spearmanExact(a, b []float64) float64 {
	// Twice a rank's distance from the middle is a whole number, and so is a sum of products of those.
	centred := func(rank float64) int { return int(2*rank) - len(a) - 1 }
	observed := 0
	for i := range a {
		observed += centred(a[i]) * centred(b[i])
	}
	// For each set of the b's, ways counts its pairings with as many of the first a's, by their sum.
	ways := make([]map[int]float64, 1<<len(b))
	ways[0] = map[int]float64{0: 1}
	for set := 1; set < len(ways); set++ {
		ways[set] = map[int]float64{}
		latest := centred(a[bits.OnesCount(uint(set))-1])
		for j, rank := range b {
			if set>>j&1 == 1 {
				for sum, count := range ways[set&^(1<<j)] {
					ways[set][sum+latest*centred(rank)] += count
				}
			}
		}
	}
	var strong, all float64
	for sum, count := range ways[len(ways)-1] {
		all += count
		if sum*sum >= observed*observed {
			strong += count
		}
	}
	return strong / all
}
