package frame

import (
	"slices"

	"github.com/go-gota/gota/dataframe"
	"github.com/go-gota/gota/series"

	"hebbkit.local/hebbkit/internal/table"
)

// A Sheet is a frame with the place that each row came from, so that a fault found later can be
// traced to its file, row and column. Its columns go by number, since a file may repeat a name.
type Sheet struct {
	Frame dataframe.DataFrame
	table.Places
	// Names are the columns' as the file has them. The frame numbers those that are empty or repeated.
	Names []string
}

// SheetOf takes a frame that came from no file, and has no error.
func SheetOf(df dataframe.DataFrame) Sheet { return Sheet{Frame: df, Names: df.Names()} }

// Rows counts the rows.
func (s Sheet) Rows() int { return s.Frame.Nrow() }

// Column copies a column out.
func (s Sheet) Column(column int) Column { return unpack(stored(s.Frame)[column]) }

// IsNumeric reports whether a column holds numbers.
func (s Sheet) IsNumeric(column int) bool {
	kind := stored(s.Frame)[column].Type()
	return kind == series.Int || kind == series.Float
}

// IsText reports whether a column holds text, and neither numbers nor booleans.
func (s Sheet) IsText(column int) bool { return stored(s.Frame)[column].Type() == series.String }

// Pick returns a frame of some columns, or the zero frame if there are none.
func (s Sheet) Pick(columns []int) dataframe.DataFrame {
	if len(columns) == 0 {
		return dataframe.DataFrame{}
	}
	return assemble(gather(At(stored(s.Frame), columns), nil))
}

// Levels returns a column's different values as text, in which "" is missing, and which of them each row has.
func (s Sheet) Levels(column int) (levels []string, of []int32) {
	own := stored(s.Frame)[column]
	codes := encodeSeries(own)
	if codes.count == 0 {
		return nil, nil
	}
	return unpackRows(own, codes.firsts()).Strings(), codes.of
}

// IDs is [Sheet.Levels] for a column of people. A row without an ID gets that of its file, as in every test.
func (s Sheet) IDs(column int) (levels []string, of []int32) {
	levels, of = s.Levels(column)
	if unnamed := slices.Index(levels, ""); unnamed >= 0 {
		nameByFile(s.Frame, coding{of: of, count: len(levels)}, int32(unnamed))
	}
	return levels, of
}

// People returns the column that names the people, or -1. Of several, it is the first to tell people apart, or
// else the first to name anyone. sure is false if all there is is a name that tables use for other things too.
func (s Sheet) People() (column int, sure bool) {
	all := Convention{}.namings(s.Frame.Names())
	if len(all) == 0 {
		return -1, false
	}
	best := all[0]
	if len(all) > 1 {
		most := 0
		for _, n := range all {
			if count := min(2, n.units(s.Frame).count); count > most && (n.sure || most == 0) {
				best, most = n, count
			}
		}
	}
	return slices.Index(s.Frame.Names(), best.column), best.sure
}
