package frame

import (
	"math"
	"slices"
	"strings"

	"github.com/go-gota/gota/dataframe"
	"github.com/go-gota/gota/series"
)

// Sort orders rows by the columns in turn.
// The details are at hebbkit.Sort.
func Sort(df dataframe.DataFrame, by ...string) dataframe.DataFrame {
	names := slices.Clone(by)
	for i, name := range by {
		if !slices.Contains(df.Names(), name) {
			names[i] = strings.TrimPrefix(name, "-")
		}
	}
	keys, err := find(df, names...)
	if err != nil {
		return Failed(err)
	}
	rows := Rows(df.Nrow())
	for _, ranks := range slices.Backward(eachColumn(len(rows), Rows(len(keys)), func(i int) []uint64 {
		return sortKeys(keys[i], names[i] != by[i])
	})) {
		rows = radixSort(rows, At(ranks, rows))
	}
	return Subset(df, rows)
}

// sortKeys are whole numbers in the order of a column's values, with the missing ones last.
func sortKeys(s series.Series, descending bool) []uint64 {
	column, keys := viewOf(s), make([]uint64, s.Len())
	value := column.number
	if s.Type() == series.String {
		value = alphabeticalRank(s)
	}
	for row := range keys {
		v := value(row)
		if descending {
			v = -v
		}
		// Negating a negative number's bits, unlike inverting them, keeps its trailing zeros.
		keys[row] = bits(math.Abs(v))
		if v < 0 {
			keys[row] = -keys[row]
		}
		keys[row] ^= 1 << 63
		if math.IsNaN(v) {
			keys[row] = 0xFFF8 << 48
		}
	}
	return keys
}

func alphabeticalRank(s series.Series) func(row int) float64 {
	codes := encodeSeries(s)
	levels := unpackRows(s, codes.firsts()).Text
	order := Rows(len(levels))
	ranks := make([]float64, len(levels))
	slices.SortFunc(order, func(a, b int) int { return strings.Compare(levels[a], levels[b]) })
	for rank, code := range order {
		ranks[code] = float64(1<<30 + rank)
		if levels[code] == "" { // one exponent, so that few bits vary
			ranks[code] = math.NaN()
		}
	}
	return func(row int) float64 { return ranks[codes.of[row]] }
}

// radixSort is stable, and passes over the bits in which no two keys differ.
func radixSort(rows []int, keys []uint64) []int {
	const width = 11
	var varying uint64
	for _, key := range keys {
		varying |= key ^ keys[0]
	}
	nextRows := make([]int, len(rows))
	nextKeys := make([]uint64, len(rows))
	for shift := 0; shift < 64; shift++ {
		if varying>>shift&1 == 0 {
			continue
		}
		var place [1<<width + 1]int
		for _, key := range keys {
			place[key>>shift&(1<<width-1)+1]++
		}
		for digit := range 1 << width {
			place[digit+1] += place[digit]
		}
		for i, key := range keys {
			to := &place[key>>shift&(1<<width-1)]
			nextRows[*to], nextKeys[*to] = rows[i], key
			*to++
		}
		rows, nextRows, keys, nextKeys, shift = nextRows, rows, nextKeys, keys, shift+width-1
	}
	return rows
}
