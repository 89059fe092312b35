package chart_test

import (
	"slices"
	"testing"

	"hebbkit.local/hebbkit"
	"hebbkit.local/hebbkit/internal/want"
)

func TestWholeNumbersGetABarEach(t *testing.T) {
	bins := hebbkit.Plot(hebbkit.ReadCSV("testdata/whole_scores.csv")).Histogram("score").Numbers()
	want.Numbers(t, bins, "count", 0, slices.Repeat([]float64{30}, 7)...)
}

func TestNumbersAsCategoriesRise(t *testing.T) {
	df := hebbkit.ReadCSV("testdata/shuffled_set_sizes.csv")
	want.Numbers(t, hebbkit.Plot(df).Bars("set_size", "rt").Numbers(), "set_size", 0, 2, 4, 8, 16)
	panels := hebbkit.Plot(hebbkit.Label(df, "all", "all")).Bars("all", "rt").Facet("set_size")
	want.Numbers(t, panels.Numbers(), "set_size", 0, 2, 4, 8, 16)
}
