package table

import (
	"archive/zip"
	"bytes"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/thedatashed/xlsxreader"
)

// openZip checks every part, because xlsxreader would take a damaged sheet for a short one.
func openZip(path string) (*zip.ReadCloser, error) {
	archive, err := zip.OpenReader(path)
	if err != nil {
		return nil, err
	}
	size := uint64(0)
	for _, part := range archive.File {
		if size += min(part.UncompressedSize64, MaxBytes+1); size > MaxBytes {
			return nil, errors.Join(fmt.Errorf("unpacked, it is %w", errTooLarge), archive.Close())
		}
	}
	for _, part := range archive.File {
		content, err := part.Open()
		if err == nil {
			_, err = io.Copy(io.Discard, content)
		}
		if err != nil {
			return nil, errors.Join(fmt.Errorf("it is damaged: %w", err), archive.Close())
		}
	}
	return archive, nil
}

// readWorkbook turns a sheet into CSV, so that titles and notes are found in the one way.
func readWorkbook(path string, o Options) (*Table, error) {
	archive, err := openZip(path)
	if err != nil {
		return nil, err
	}
	book, err := xlsxreader.OpenReaderZip(archive)
	if err != nil {
		_ = archive.Close()
		return nil, fmt.Errorf("this is not an .xlsx workbook; unpack it, or save it as .xlsx or CSV (%w)", err)
	}
	defer func() { _ = book.Close() }() // nothing was written
	sheets := book.Sheets
	if o.Sheet != "" {
		if sheets = slices.DeleteFunc(slices.Clone(sheets), func(name string) bool { return !strings.EqualFold(name, o.Sheet) }); len(sheets) == 0 {
			return nil, fmt.Errorf("no sheet %q; the workbook has %s", o.Sheet, strings.Join(book.Sheets, ", "))
		}
	}
	o.separators = ","
	for i, sheet := range sheets {
		text, err := sheetText(book.ReadRows(sheet))
		if err != nil {
			return nil, fmt.Errorf("sheet %q: %w", sheet, err)
		}
		t, err := readText(text, o)
		if errors.Is(err, errEmpty) {
			continue
		}
		if later := sheets[i+1:]; err == nil && len(later) > 0 {
			t.notices = []string{fmt.Sprintf("Of %s, the sheet %q was read and not %s.", path, sheet, Quote(strings.Join(later, ", ")))}
		}
		return t, err
	}
	return nil, errEmpty
}

func sheetText(rows <-chan xlsxreader.Row) (io.Reader, error) {
	const mostRows, mostColumns = 1 << 20, 1 << 14 // Excel's own
	var all []xlsxreader.Row
	width := 0
	for row := range rows {
		if row.Error != nil {
			return nil, fmt.Errorf("row %d: %w", row.Index, row.Error)
		}
		all, width = append(all, row), max(width, len(row.Cells))
		for _, cell := range row.Cells {
			width = max(width, cell.ColumnIndex()+1)
		}
		if row.Index > mostRows || width > mostColumns || width*len(all) > MaxBytes {
			return nil, fmt.Errorf("it is %w", errTooLarge)
		}
	}
	var text bytes.Buffer
	out, record, line := csv.NewWriter(&text), make([]string, width), 1
	for _, row := range all {
		for ; line < row.Index; line++ {
			_ = out.Write(nil) // a buffer cannot fail
		}
		clear(record)
		for i, cell := range row.Cells {
			if cell.Type == xlsxreader.TypeBoolean {
				cell.Value = fmt.Sprint(cell.Value == "1")
			}
			record[max(i, cell.ColumnIndex())] = cell.Value // a cell need not say where it is
		}
		_ = out.Write(record)
		line++
	}
	out.Flush()
	return &text, nil
}
