package dataset

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"hebbkit.local/hebbkit/internal/table"
)

// A scale is a feature's levels, or the tasks, in ascending order.
type scale struct {
	values
	levels []float64
	// place is that of each cell among the levels.
	place []int32
	named bool
}

// scale numbers names by the alphabet, if there are few enough to be taken in any order.
func (s *sheet) scale(of role, want string, mostNames, mostLevels int) (scale, error) {
	sc := scale{values: s.values(of, "1")}
	names := sc.texts()
	slices.SortFunc(names, func(a, b string) int { return strings.Compare(strings.ToLower(a), strings.ToLower(b)) })
	sc.named = !slices.ContainsFunc(names, table.IsNumber) && len(names) <= mostNames
	numbers, err := parse(sc.values, want, func(cell string) (float64, bool) {
		if !sc.named {
			return 0, table.IsNumber(cell)
		}
		at := slices.IndexFunc(names, func(name string) bool { return strings.EqualFold(name, cell) })
		return float64(at + 1), at >= 0
	})
	if err == nil && !sc.named {
		numbers, err = sc.finiteNumbers(want)
	}
	if err != nil {
		return sc, err
	}
	roundToGrain(numbers)
	sc.levels = slices.Compact(slices.Sorted(slices.Values(numbers)))
	if len(sc.levels) > mostLevels {
		return sc, sc.blame(0, fmt.Errorf("there are %d different values, and the limit is %d; "+
			"round them, or use Logistic on the frame", len(sc.levels), mostLevels))
	}
	for _, v := range numbers {
		sc.place = append(sc.place, int32(slices.Index(sc.levels, v)))
	}
	return sc, nil
}

// roundToGrain keeps the significant digits of the numbers' range, so that 0.1 + 0.2 is 0.3.
func roundToGrain(numbers []float64) {
	span := slices.Max(numbers) - slices.Min(numbers)
	if span == 0 {
		return
	}
	grain := math.Pow(10, significant-1-math.Floor(math.Log10(max(span, 1e-30))))
	for i, v := range numbers {
		numbers[i] = math.Round(v*grain) / grain
	}
}

func (sc *scale) at(trial int) int32 { return sc.place[sc.of[trial]] }

// countsFromOne reports whether the levels are written as the kit numbers them.
func (sc *scale) countsFromOne() bool {
	return !sc.named && sc.levels[0] == 1 && sc.levels[len(sc.levels)-1] == float64(len(sc.levels))
}

// stray takes a value that a trial or two have, where another has many, for a slip.
func stray(trials, most int) bool { return trials <= 2 && 10*trials <= most }

func (sc *scale) checkStrays() error {
	counts := make([]int, len(sc.levels))
	for trial := range sc.of {
		counts[sc.at(trial)]++
	}
	for cell, level := range sc.place {
		if stray(counts[level], slices.Max(counts)) {
			return sc.blame(cell, fmt.Errorf("%s is in only %d of %d trials; correct it, or leave its rows out",
				table.Quote(sc.cells[cell]), counts[level], len(sc.of)))
		}
	}
	return nil
}
