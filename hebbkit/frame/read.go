package frame

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"os"
	"regexp"
	"slices"
	"strings"

	"github.com/go-gota/gota/dataframe"
	"github.com/go-gota/gota/series"

	"hebbkit.local/hebbkit/internal/files"
	"hebbkit.local/hebbkit/internal/table"
)

const maxFileSize = 256 << 20

// ReadCSV reads a delimited text file.
func ReadCSV(path string) dataframe.DataFrame {
	df, err := readCSV(files.Expand(path))
	if err != nil {
		return Failed(fmt.Errorf("reading %s: %w", path, err))
	}
	return df
}

func readCSV(path string) (df dataframe.DataFrame, err error) {
	file, err := os.Open(path)
	if err != nil {
		return df, err
	}
	defer func() { _ = file.Close() }() // nothing was written
	if info, err := file.Stat(); err == nil && info.Size() > maxFileSize {
		return df, fmt.Errorf("the file has %d MB, and the limit is %d", info.Size()>>20, maxFileSize>>20)
	}
	rows, err := table.NewReader(file, nil)
	if err != nil {
		return df, err
	}
	readers := make([]columnReader, len(rows.Header))
	for i, name := range rows.Header {
		readers[i] = columnReader{Column: Column{Name: unquoted(name), kind: series.Int}, namesPeople: idName.MatchString(name)}
	}
	for rows.Next() {
		for i := range readers {
			readers[i].read(rows, i)
		}
	}
	if rows.Err() != nil {
		return df, rows.Err()
	}
	columns := make([]Column, len(readers))
	for i := range readers {
		if columns[i], err = readers[i].finish(); err != nil {
			return df, err
		}
	}
	df = From(withoutNotes(columns)...)
	return df, df.Err
}

// idName matches the usual names of a column of IDs, in which 1.1 and 1.10 are two people.
var idName = regexp.MustCompile(`^(?i:(participant|subject|subj|sub|person|ppt|pid|worker|id)[ _.-]?(id|nr|no|num|number|code)?)$|[ _.-](?i:id)$|[a-z]I[Dd]$`)

type columnReader struct {
	Column
	namesPeople bool
	ambiguous   error
}

func (c *columnReader) read(rows *table.Reader, i int) {
	text := rows.Text(i)
	if c.Text = append(c.Text, text); c.kind == series.String {
		return
	}
	v, err := rows.Number(i)
	switch {
	case identifier(text), c.namesPeople && strings.ContainsAny(strings.TrimSuffix(text, ".0"), ".,eE") && !table.IsMissing(text):
		c.kind = series.String
	case errors.Is(err, table.ErrAmbiguous):
		c.ambiguous = cmp.Or(c.ambiguous, err)
	case err != nil:
		c.kind = series.String
	case v != math.Trunc(v) || math.Abs(v) > 1<<53:
		c.kind = series.Float
	}
	c.Numbers = append(c.Numbers, v)
}

func (c *columnReader) finish() (Column, error) {
	if c.kind != series.String {
		return c.Column, c.ambiguous
	}
	if !slices.ContainsFunc(c.Text, func(cell string) bool {
		return !strings.EqualFold(cell, "true") && !strings.EqualFold(cell, "false") && !table.IsMissing(cell)
	}) {
		c.kind = series.Bool
	}
	for row, cell := range c.Text {
		if cell == missingText || c.Boolean() && table.IsMissing(cell) {
			cell = ""
		}
		c.Text[row] = unquoted(cell)
	}
	return c.Column, nil
}

// withoutNotes drops what a spreadsheet holds beside its table: the columns to
// the right of an empty one without a name, unless they have a name and values.
func withoutNotes(columns []Column) []Column {
	blank := func(c Column) bool { return !slices.ContainsFunc(c.Text, func(cell string) bool { return cell != "" }) }
	gap := slices.IndexFunc(columns[1:], func(c Column) bool { return c.Name == "" && blank(c) }) + 1
	if gap == 0 {
		return columns
	}
	beside := slices.Clone(columns[gap:])
	noteInHeader := slices.ContainsFunc(beside, func(c Column) bool { return table.IsNumber(c.Name) }) &&
		!slices.ContainsFunc(beside, func(c Column) bool { return !slices.Contains(c.Text, "") })
	columns = append(columns[:gap], slices.DeleteFunc(columns[gap:], func(c Column) bool { return noteInHeader || c.Name == "" || blank(c) })...)
	rows := slices.DeleteFunc(Rows(len(columns[0].Text)), func(row int) bool {
		filled := func(c Column) bool { return c.Text[row] != "" }
		return !slices.ContainsFunc(columns, filled) && slices.ContainsFunc(beside, filled)
	})
	for i, c := range columns {
		columns[i] = c.Pick(rows)
	}
	return columns
}

// identifier reports whether digits would not survive as a number: 007, or more than a float holds.
func identifier(text string) bool {
	return len(text) > 1 && strings.Trim(text, "0123456789") == "" && (text[0] == '0' || len(text) > 15)
}
