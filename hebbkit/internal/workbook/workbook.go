// Package workbook turns a sheet of an .xlsx workbook into CSV, so that it is read as any other table is.
//
// The library that reads workbooks would slow the linking and the start of every notebook cell. So in
// a cell, which has the build tag of package fetch, [Convert] asks the program hebbkit-workbook instead.
package workbook

import (
	"bytes"
	"encoding/csv"
	"fmt"
)

// A Sheet is one sheet of a workbook.
type Sheet struct {
	Name string
	// Later are the sheets after it, unless it was asked for by name.
	Later []string
	// CSV has a record for each row from the first. It is empty if the sheet is.
	CSV string
}

// Read returns the named sheet, or if the name is empty, the first that has any value.
func Read(path, name string) (Sheet, error) {
	var converted bytes.Buffer
	if err := Convert(&converted, path, name); err != nil || converted.Len() == 0 {
		return Sheet{}, err
	}
	records := csv.NewReader(bytes.NewReader(converted.Bytes()))
	names, err := records.Read()
	if err != nil {
		return Sheet{}, fmt.Errorf("reading the names of its sheets: %w", err)
	}
	return Sheet{Name: names[0], Later: names[1:], CSV: string(converted.Bytes()[records.InputOffset():])}, nil
}
