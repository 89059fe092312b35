//go:build !hebbkitcell

package workbook

import (
	"archive/zip"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/xuri/excelize/v2"

	"hebbkit.local/hebbkit/internal/memory"
)

// maxBytes limits a workbook when it is unpacked.
const maxBytes = 512 << 20

// Convert writes a record with the names of the sheet and of those left unread after it, and then
// the sheet's rows. It writes nothing if there is no value to read.
func Convert(to io.Writer, path, sheet string) (err error) {
	defer func() {
		if cause := recover(); cause != nil { // The library trusts some of the numbers in a file.
			err = fmt.Errorf("it is damaged: %v", cause)
		}
	}()
	if err := checkArchive(path); err != nil {
		return err
	}
	book, err := excelize.OpenFile(path, excelize.Options{RawCellValue: true, UnzipXMLSizeLimit: maxBytes})
	if err != nil {
		return fmt.Errorf("%w (%w)", errForeign, err)
	}
	defer func() { _ = book.Close() }() // Nothing was written.
	names := book.GetSheetList()
	if len(names) == 0 {
		return errForeign
	}
	if sheet != "" {
		at := slices.IndexFunc(names, func(name string) bool { return strings.EqualFold(name, sheet) })
		if at < 0 {
			return fmt.Errorf("no sheet %q; the workbook has %s", sheet, strings.Join(names, ", "))
		}
		names = names[at : at+1]
	}
	for i, name := range names {
		rows, err := readSheet(book, name)
		if err != nil {
			return fmt.Errorf("sheet %q: %w", name, err)
		}
		if rows != nil {
			return csv.NewWriter(to).WriteAll(append([][]string{names[i:]}, rows...))
		}
	}
	return nil
}

var errForeign = errors.New("this is not an .xlsx workbook; unpack it, or save it as .xlsx or CSV")

// checkArchive verifies every part, because the library would take a damaged sheet for a short one.
func checkArchive(path string) error {
	const growth = 8 // The library holds a sheet in about this many times the size of its XML.
	archive, err := zip.OpenReader(path)
	if err != nil {
		return fmt.Errorf("it is damaged: %w", err)
	}
	defer func() { _ = archive.Close() }() // Nothing was written.
	size := 0.0
	for _, part := range archive.File {
		size += float64(part.UncompressedSize64)
	}
	if size > maxBytes {
		return fmt.Errorf("unpacked, it is larger than the limit of %d MB; save the sheet as CSV", maxBytes>>20)
	}
	if err := memory.Check("the workbook", growth*size, "save the sheet as CSV"); err != nil {
		return err
	}
	for _, part := range archive.File {
		content, err := part.Open()
		if err == nil {
			_, err = io.Copy(io.Discard, content)
		}
		if err != nil {
			return fmt.Errorf("it is damaged: %w", err)
		}
	}
	return nil
}
