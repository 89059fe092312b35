package frame

import (
	"encoding/csv"
	"io"
	"math"
	"strings"

	"github.com/go-gota/gota/dataframe"
	"github.com/go-gota/gota/series"

	"hebbkit.local/hebbkit/internal/table"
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
				record[i] = table.Guard(c.Name)
			case !c.Numeric():
				record[i] = table.Guard(c.Text[row])
			case math.IsNaN(c.Numbers[row]):
				record[i] = ""
			default:
				record[i] = c.String(row)
			}
		}
		if row >= 0 && strings.TrimSpace(strings.Join(record, "")) == "" {
			if record[0] = "NA"; columns[0].kind == series.String {
				record[0] = table.MissingText
			}
		}
		if err := out.Write(record); err != nil {
			return err
		}
	}
	out.Flush()
	return out.Error()
}
