package frame

import (
	"io"

	"github.com/go-gota/gota/dataframe"
	"github.com/go-gota/gota/series"

	"hebbkit.local/hebbkit/internal/table"
)

// WriteCSV writes a frame so that [ReadCSV] gives it back. Numbers
// have full precision, and a missing value is an empty cell.
func WriteCSV(w io.Writer, df dataframe.DataFrame) error {
	if df.Err != nil {
		return df.Err
	}
	return table.Write(w, eachColumn(df.Nrow(), stored(df), func(s series.Series) table.Output {
		out := table.Output{Name: s.Name, Whole: s.Type() == series.Int, OfIDs: NamesPeople(s.Name)}
		switch s.Type() {
		case series.String:
			out.Values = table.Values{Kind: table.Text, Text: unpack(s).Text}
		case series.Bool:
			out.Values = table.Values{Kind: table.Boolean, Numbers: numbersOf(s)}
		default:
			out.Values = table.Values{Kind: table.Number, Numbers: numbersOf(s)}
		}
		return out
	}))
}
