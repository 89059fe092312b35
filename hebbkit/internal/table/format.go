package table

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

// A Format says what a file leaves open. The zero value suits most.
type Format struct {
	// Text names columns to keep as text, though they look like numbers.
	Text []string
	// Missing adds marks for a missing value, such as "-999". They count in text columns too.
	Missing []string
	// Header is the row of the column names, counted from 1 as a spreadsheet does.
	Header int
	// Sheet names the sheet of a workbook. By default it is the first that is not empty.
	// With Axes, it names the array of a .npz or .mat file that has several.
	Sheet string
	// Axes names those of an array, which makes a table of it. Each axis but the last
	// is a column that counts from 1. The last is the other columns, such as voxel1 and voxel2.
	Axes []string
	// NoHeader says that no row has names. The columns are then X0, X1 and so on.
	NoHeader bool
	// LastRow is the row at which the table ends, counted as Header is.
	LastRow int
	// Separator is the character between cells, such as ";" or "\t". A space stands for any number of them.
	Separator string
	// Decimal is "." or ",". The other of the two may then separate thousands.
	Decimal string
	// Encoding is that of a text file, such as "windows-1250" or "shift_jis".
	Encoding string
}

// With returns a format that adds another to this one. Where both say something, the other wins.
func (f Format) With(other Format) Format {
	if other.Axes != nil {
		f.Axes = other.Axes
	}
	return Format{
		Axes:      f.Axes,
		Text:      slices.Concat(f.Text, other.Text),
		Missing:   slices.Concat(f.Missing, other.Missing),
		Header:    cmp.Or(other.Header, f.Header),
		Sheet:     cmp.Or(other.Sheet, f.Sheet),
		NoHeader:  other.NoHeader || f.NoHeader,
		LastRow:   cmp.Or(other.LastRow, f.LastRow),
		Separator: cmp.Or(other.Separator, f.Separator),
		Decimal:   cmp.Or(other.Decimal, f.Decimal),
		Encoding:  cmp.Or(other.Encoding, f.Encoding),
	}
}

func (f Format) check() error {
	switch {
	case f.Header < 0:
		return fmt.Errorf("the header cannot be in row %d: rows count from 1", f.Header)
	case f.Header > 0 && f.NoHeader:
		return fmt.Errorf("the format says both that there is no header and that it is in row %d", f.Header)
	case f.LastRow != 0 && f.LastRow < max(1, f.Header):
		return fmt.Errorf("the table cannot end at row %d, before it starts", f.LastRow)
	case len(f.Separator) > 1 || strings.ContainsAny(f.Separator, "\"\r\n\x00"):
		return fmt.Errorf(`the separator must be one ASCII character, such as ";" or a tab, not %q`, f.Separator)
	case f.Decimal != "" && f.Decimal != "." && f.Decimal != ",":
		return fmt.Errorf(`the decimal mark must be "." or ",", not %q`, f.Decimal)
	}
	return nil
}
