package features

import (
	"fmt"
	"math"
	"slices"
)

// dropGiveaways removes the features that are the labels over again, or that
// number the rows, which gives the class away in a sorted file. It returns their names.
func dropGiveaways(train, test *sample, classes []int, answers [][]bool) (dropped []string) {
	const fewestRows = 20 // In fewer, a real feature could look like either.
	g := train.features
	if g.rows < fewestRows {
		return nil
	}
	drop := make([]bool, g.cols)
	for col := range drop {
		drop[col] = countsRows(g, col) || classes != nil && mirrors(g, col, classes) ||
			slices.ContainsFunc(answers, func(answer []bool) bool { return mirrors(g, col, answer) })
		if drop[col] && g.names != nil {
			dropped = append(dropped, fmt.Sprintf("%q", g.names[col]))
		} else if drop[col] {
			dropped = append(dropped, fmt.Sprint("column ", col+1))
		}
	}
	if dropped == nil || 2*len(dropped) > g.cols { // It is then a toy without noise, and meant to be easy.
		return nil
	}
	for _, s := range []*sample{train, test} {
		if s == nil {
			continue
		}
		kept := s.features.cells[:0]
		for i, v := range s.features.cells {
			if !drop[i%g.cols] {
				kept = append(kept, v)
			}
		}
		s.features = grid[float32]{rows: s.features.rows, cols: g.cols - len(dropped), cells: kept}
	}
	return dropped
}

// mirrors reports whether a column has one value for each label, and another for every other.
func mirrors[Label comparable](g grid[float32], col int, labels []Label) bool {
	valueOf, labelOf := map[Label]float32{}, map[float32]Label{}
	for row, label := range labels[:g.rows] {
		v := g.cells[row*g.cols+col]
		if known, seen := valueOf[label]; seen && known != v {
			return false
		}
		if known, seen := labelOf[v]; seen && known != label {
			return false
		}
		valueOf[label], labelOf[v] = v, label
	}
	return len(valueOf) > 1 && 2*len(valueOf) <= g.rows
}

// countsRows reports whether a column holds distinct whole numbers that rise, fall, or leave no gap.
func countsRows(g grid[float32], col int) bool {
	seen := map[float32]bool{}
	low, high, rises := g.cells[col], g.cells[col], 0
	for row := range g.rows {
		v := g.cells[row*g.cols+col]
		if seen[v] || float64(v) != math.Trunc(float64(v)) {
			return false
		}
		if row > 0 && v > g.cells[(row-1)*g.cols+col] {
			rises++
		}
		seen[v] = true
		low, high = min(low, v), max(high, v)
	}
	return rises == 0 || rises == g.rows-1 || int(high-low) == g.rows-1
}
