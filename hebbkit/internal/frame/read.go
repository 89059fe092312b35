package frame

import (
	"fmt"
	"math"
	"os"
	"strings"

	"github.com/go-gota/gota/dataframe"
	"github.com/go-gota/gota/series"

	"hebbkit.local/hebbkit/internal/table"
)

const maxFileSize = 256 << 20

// ReadCSV reads a delimited text file.
func ReadCSV(path string) (df dataframe.DataFrame, err error) {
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
	columns := make([]Column, len(rows.Header))
	for i, name := range rows.Header {
		columns[i] = Column{Name: name, kind: series.Int}
	}
	for rows.Next() {
		for i := range columns {
			c, text := &columns[i], rows.Text(i)
			c.Text = append(c.Text, text)
			if c.kind == series.String {
				continue
			}
			v, err := rows.Number(i)
			switch {
			case err != nil || identifier(text):
				c.kind = series.String
			case v != math.Trunc(v) || math.Abs(v) > 1<<53:
				c.kind = series.Float
			}
			c.Numbers = append(c.Numbers, v)
		}
	}
	df = From(columns...)
	if rows.Err() != nil {
		return df, rows.Err()
	}
	return df, df.Err
}

// identifier reports whether digits would not survive as a number: 007, or more than a float holds.
func identifier(text string) bool {
	return len(text) > 1 && strings.Trim(text, "0123456789") == "" && (text[0] == '0' || len(text) > 15)
}
