// Package spelling finds the names that a mistyped one may have been meant for.
package spelling

import (
	"cmp"
	"slices"
	"strings"
)

// Nearest returns at most n of the known names, the nearest first. Letter case does not count.
func Nearest(typed string, known []string, n int) []string {
	distances := make(map[string]int, len(known))
	for _, name := range known {
		distances[name] = distance(typed, name)
	}
	sorted := slices.SortedStableFunc(slices.Values(known), func(a, b string) int {
		return cmp.Compare(distances[a], distances[b])
	})
	return sorted[:min(n, len(sorted))]
}

// Close reports whether at most a third of the typed letters would have to change.
func Close(typed, name string) bool { return distance(typed, name) <= len([]rune(typed))/3 }

// distance counts the letters to insert, delete, replace or swap, apart from their case.
func distance(first, second string) int {
	const longest = 100 // which bounds the work
	a, b := []rune(strings.ToLower(first)), []rune(strings.ToLower(second))
	a, b = a[:min(len(a), longest)], b[:min(len(b), longest)]
	cost := make([][]int, len(a)+1)
	for i := range cost {
		cost[i] = make([]int, len(b)+1)
		for j := range cost[i] {
			switch {
			case i == 0 || j == 0:
				cost[i][j] = i + j
			case a[i-1] == b[j-1]:
				cost[i][j] = cost[i-1][j-1]
			case i > 1 && j > 1 && a[i-1] == b[j-2] && a[i-2] == b[j-1]:
				cost[i][j] = 1 + min(cost[i-2][j-2], cost[i-1][j], cost[i][j-1])
			default:
				cost[i][j] = 1 + min(cost[i-1][j-1], cost[i-1][j], cost[i][j-1])
			}
		}
	}
	return cost[len(a)][len(b)]
}
