package table

import (
	"slices"
	"strings"
)

// separators are tried in this order, which settles a tie. The comma comes
// after its rivals, because "1,5;2,5" splits evenly at either.
const separators = "\t;|,"

// findSeparator picks the one that splits the most rows evenly, and of equals, into the most numbers.
// If none does, a file is split at spaces if that gives even rows with a column of numbers.
// Otherwise it has one column.
func findSeparator(text string, f Format) byte {
	if f.Separator != "" {
		return f.Separator[0]
	}
	sample := func(separator byte) []row {
		s := newSplitter(text, separator)
		if s.skip(f.Header-1) != nil {
			return nil
		}
		return s.sample()
	}
	best, most := byte(noSeparator), []int{0}
	for _, separator := range []byte(separators) {
		rows := sample(separator)
		score := []int{evenness(rows), countNumbers(rows)}
		if score[0] > 0 && slices.Compare(score, most) > 0 && !isOneColumn(rows, separator) {
			best, most = separator, score
		}
	}
	if best == noSeparator && isSpaced(sample(' ')) {
		return ' '
	}
	return best
}

func isSplit(r row) bool { return len(r.cells) > 1 }

func hasNumber(r row) bool { return slices.ContainsFunc(r.cells, IsNumber) }

func countNumbers(rows []row) (count int) {
	for _, r := range rows {
		for _, cell := range r.cells {
			if IsNumber(cell) {
				count++
			}
		}
	}
	return count
}

// evenness counts the rows of the commonest width, and is 0 unless most rows are split. A row with
// stray quotation marks counts half, since a wrong separator cuts through cells that are in quotes.
func evenness(rows []row) (score int) {
	rows = rows[max(0, slices.IndexFunc(rows, isSplit)):] // Titles may stand above.
	scores, split := map[int]int{}, 0
	for _, r := range rows {
		if !isSplit(r) {
			continue
		}
		split++
		weight := 2
		if hasStrayQuotes(r) {
			weight = 1
		}
		// A row that ends in a separator may have either width.
		for width := max(2, r.extent(), len(r.cells)-1); width <= len(r.cells); width++ {
			scores[width] += weight
			score = max(score, scores[width])
		}
	}
	if 2*split < len(rows) {
		return 0
	}
	return score
}

func hasStrayQuotes(r row) bool {
	for i, cell := range r.cells {
		if !r.quoted[i] && strings.Contains(cell, `"`) {
			return true
		}
	}
	return r.mended
}

// isOneColumn is true if a separator leaves the first row whole, and what it cuts below are only
// decimal commas, or only words such as a|b. The first row is then a name, and not a title.
func isOneColumn(rows []row, separator byte) bool {
	if isSplit(rows[0]) {
		return false
	}
	if separator != ',' {
		return !slices.ContainsFunc(rows, hasNumber)
	}
	return !slices.ContainsFunc(rows[1:], func(r row) bool {
		return isSplit(r) && !IsNumber(strings.Join(r.cells, ","))
	})
}

func isSpaced(rows []row) bool {
	if len(rows) < 2 || !isSplit(rows[0]) {
		return false
	}
	width := len(rows[1].cells)
	uneven := slices.ContainsFunc(rows[1:], func(r row) bool { return len(r.cells) != width })
	if uneven || len(rows[0].cells) != width && !hasRowNames(rows) {
		return false
	}
	for column := range width {
		isWord := func(r row) bool { return !IsNumber(r.cells[column]) && !IsMissing(r.cells[column]) }
		if !slices.ContainsFunc(rows[1:], isWord) {
			return true
		}
	}
	return false
}
