//go:build !hebbkitcell

package workbook

import (
	"errors"
	"strconv"
	"strings"

	"github.com/xuri/excelize/v2"

	"hebbkit.local/hebbkit/internal/memory"
)

// A sheetReader gives each stored value the spelling that its type and style call for.
type sheetReader struct {
	book     *excelize.File
	name     string
	from1904 bool
	clocks   map[int]clock // These are by the number of the style.
}

// readSheet returns rows of one width, in which a blank row is nil. It returns nil for a sheet without values.
func readSheet(book *excelize.File, name string) ([][]string, error) {
	rows, err := storedRows(book, name)
	if err != nil || rows == nil {
		return nil, err
	}
	properties, err := book.GetWorkbookProps()
	if err != nil {
		return nil, err
	}
	merged, err := book.GetMergeCells(name, true)
	if err != nil {
		return nil, err
	}
	r := sheetReader{book: book, name: name, clocks: map[int]clock{}}
	r.from1904 = properties.Date1904 != nil && *properties.Date1904
	for y, row := range rows {
		for x, stored := range row {
			row[x], err = r.spell(x+1, y+1, strings.TrimSpace(stored))
			if err != nil {
				return nil, err
			}
		}
	}
	for _, block := range merged {
		if err := fillDown(rows, block); err != nil {
			return nil, err
		}
	}
	return rows, nil
}

func storedRows(book *excelize.File, name string) ([][]string, error) {
	const bytesPerCell = 16
	stored, err := book.Rows(name)
	if err != nil {
		return nil, err
	}
	var rows [][]string
	width, filled := 0, 0
	for stored.Next() {
		row, err := stored.Columns(excelize.Options{RawCellValue: true})
		if err != nil {
			return nil, err
		}
		rows = append(rows, row)
		if len(row) == 0 {
			continue
		}
		width = max(width, len(row))
		filled++
		size := bytesPerCell * float64(width) * float64(filled)
		if err := memory.Check("it", size, "delete any cells far from the table"); err != nil {
			return nil, err
		}
	}
	if err := errors.Join(stored.Error(), stored.Close()); err != nil || filled == 0 {
		return nil, err
	}
	for y, row := range rows {
		if len(row) > 0 {
			rows[y] = append(row, make([]string, width-len(row))...)
		}
	}
	return rows, nil
}

// fillDown repeats a merged cell in each of its rows. It is not repeated across, or a title would look like a header.
func fillDown(rows [][]string, block excelize.MergeCell) error {
	x, top, errStart := excelize.CellNameToCoordinates(block.GetStartAxis())
	_, bottom, errEnd := excelize.CellNameToCoordinates(block.GetEndAxis())
	if err := errors.Join(errStart, errEnd); err != nil || top > len(rows) || x > len(rows[top-1]) {
		return err
	}
	for y := top; y < min(bottom, len(rows)); y++ {
		if x <= len(rows[y]) {
			rows[y][x-1] = rows[top-1][x-1]
		}
	}
	return nil
}

// spell asks for a cell's type only where that could matter, since asking is slow.
func (r *sheetReader) spell(x, y int, stored string) (string, error) {
	const exactDigits = 15
	number, notNumber := strconv.ParseFloat(stored, 64)
	if notNumber != nil && !strings.HasPrefix(stored, "#") {
		return stored, nil
	}
	cell, err := excelize.CoordinatesToCellName(x, y)
	if err != nil {
		return "", err
	}
	shown, err := r.clockAt(cell)
	if err != nil {
		return "", err
	}
	if notNumber == nil && shown == noClock && stored != "0" && stored != "1" && len(stored) <= exactDigits {
		return stored, nil
	}
	kind, err := r.book.GetCellType(r.name, cell)
	switch {
	case err != nil || kind == excelize.CellTypeError:
		return "", err
	case kind == excelize.CellTypeBool:
		return strconv.FormatBool(number != 0), nil
	case notNumber != nil || kind != excelize.CellTypeNumber && kind != excelize.CellTypeUnset:
		return stored, nil
	}
	return shown.spell(number, r.from1904), nil
}

func (r *sheetReader) clockAt(cell string) (clock, error) {
	number, err := r.book.GetCellStyle(r.name, cell)
	if err != nil {
		return noClock, err
	}
	shown, known := r.clocks[number]
	if !known {
		// A workbook may have no styles at all, and its numbers are then plain.
		if style, err := r.book.GetStyle(number); err == nil {
			shown = clockOf(style)
		}
		r.clocks[number] = shown
	}
	return shown, nil
}
