package stats

import (
	"cmp"
	"slices"
)

// KendallA is Kendall's τa: the pairs that two samples put in the same order, less those that they put in opposite
// orders, as a share of all pairs. A tie counts as neither, so a prediction gains nothing by making many.
// The samples are finite and of one length.
func KendallA(a, b []float64) float64 {
	ranksA, ranksB := Ranks(a), Ranks(b)
	order := make([]int, len(a))
	for i := range order {
		order[i] = i
	}
	slices.SortFunc(order, func(i, j int) int { return cmp.Compare(ranksA[i], ranksA[j]) })

	// seen is a Fenwick tree that counts the observations with a lower a, by twice their rank in b.
	seen := make([]int, 2*len(a)+2)
	upTo := func(place int) (count int) {
		for ; place > 0; place &= place - 1 {
			count += seen[place]
		}
		return count
	}
	balance, entered := 0, 0
	for _, i := range order {
		for ; ranksA[order[entered]] < ranksA[i]; entered++ {
			for place := int(2 * ranksB[order[entered]]); place < len(seen); place += place & -place {
				seen[place]++
			}
		}
		own := int(2 * ranksB[i])
		balance += upTo(own-1) - (entered - upTo(own))
	}
	return float64(balance) / (float64(len(a)) * float64(len(a)-1) / 2)
}
