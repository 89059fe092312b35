package frame

import (
	"encoding/csv"
	"io"
	"math"
	"strconv"
	"strings"

	"github.com/go-gota/gota/dataframe"
	"github.com/go-gota/gota/series"
)

// WriteCSV writes numbers at full precision and missing ones as empty cells. A
// row with no value at all gets a mark, or readers would pass over it.
func WriteCSV(w io.Writer, df dataframe.DataFrame) error {
	columns, err := Columns(df, df.Names()...)
	if err != nil {
		return err
	}
	out := csv.NewWriter(w)
	record := make([]string, len(columns))
	for row := -1; row < df.Nrow(); row++ {
		for i, c := range columns {
			switch {
			case row < 0:
				record[i] = inert(c.Name)
			case !c.Numeric():
				record[i] = inert(c.Text[row])
			case math.IsNaN(c.Numbers[row]):
				record[i] = ""
			default:
				record[i] = c.String(row)
			}
		}
		if row >= 0 && strings.TrimSpace(strings.Join(record, "")) == "" {
			if record[0] = "NA"; columns[0].kind == series.String {
				record[0] = missingText
			}
		}
		if err := out.Write(record); err != nil {
			return err
		}
	}
	out.Flush()
	return out.Error()
}

// missingText is how R and pandas print missing text, where NA could be a word.
const missingText = "<NA>"

// unquoted undoes [inert].
func unquoted(text string) string {
	if rest, quoted := strings.CutPrefix(text, "'"); quoted && inert(rest) == text {
		return rest
	}
	return text
}

// inert puts an apostrophe before text that a spreadsheet would run as a formula.
func inert(text string) string {
	if _, err := strconv.ParseFloat(text, 64); err != nil && text != "" && strings.ContainsRune("=+-@\t\r", rune(text[0])) {
		return "'" + text
	}
	return text
}
