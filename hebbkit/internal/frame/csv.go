package frame

import (
	"encoding/csv"
	"io"
	"math"
	"strconv"
	"strings"

	"github.com/go-gota/gota/dataframe"
)

// WriteCSV writes numbers at full precision and missing ones as empty cells.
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
		if err := out.Write(record); err != nil {
			return err
		}
	}
	out.Flush()
	return out.Error()
}

// inert puts an apostrophe before text that a spreadsheet would run as a formula.
func inert(text string) string {
	if _, err := strconv.ParseFloat(text, 64); err != nil && text != "" && strings.ContainsRune("=+-@\t\r", rune(text[0])) {
		return "'" + text
	}
	return text
}
