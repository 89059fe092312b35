package table

import (
	"archive/zip"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"math"
	"strconv"
	"strings"

	"hebbkit.local/hebbkit/internal/npy"
)

// readArrays reads a .npz file with an array for each column, as hebbkit.Save writes it.
func readArrays(path string) (*Table, error) {
	archive, err := openZip(path)
	if err != nil {
		return nil, err
	}
	defer func() { _ = archive.Close() }() // nothing was written
	if archive.Comment == npy.NetworksFormat {
		return nil, errors.New("it holds networks, which Load reads")
	}
	if strings.HasPrefix(archive.Comment, "hebbkit ") && archive.Comment != npy.FrameFormat {
		return nil, fmt.Errorf("its format is %q, and this release reads %q", archive.Comment, npy.FrameFormat)
	}
	t := &Table{Files: []File{{}}, lines: []int32{}}
	for _, part := range archive.File {
		c, err := readArray(part)
		if err == nil && t.Columns != nil && c.rows != t.Rows {
			err = fmt.Errorf("it has %d values, and those before it %d", c.rows, t.Rows)
		}
		if err != nil {
			return nil, fmt.Errorf("array %s: %w", Quote(part.Name), err)
		}
		t.Columns, t.Rows = append(t.Columns, c), c.rows
	}
	for row := range t.Rows {
		t.lines = append(t.lines, int32(row+1))
	}
	if t.Columns == nil {
		return nil, errEmpty
	}
	return t, nil
}

func readArray(part *zip.File) (*Column, error) {
	content, err := part.Open()
	if err != nil {
		return nil, err
	}
	dtype, shape, _, err := npy.ReadHeader(content)
	if err != nil {
		return nil, err
	}
	data, err := io.ReadAll(content)
	if err != nil {
		return nil, err
	}
	size, _ := strconv.Atoi(dtype[2:]) // 0 is refused below
	var text func([]byte) string
	switch order := binary.LittleEndian; {
	case dtype == "<f8":
		text = func(b []byte) string { return strconv.FormatFloat(math.Float64frombits(order.Uint64(b)), 'g', -1, 64) }
	case dtype == "<i8":
		text = func(b []byte) string { return strconv.FormatInt(int64(order.Uint64(b)), 10) }
	case dtype == "|b1":
		text = func(b []byte) string { return strconv.FormatBool(b[0] != 0) }
	case strings.HasPrefix(dtype, "<U"):
		size *= 4
		text = func(b []byte) string {
			var characters []rune
			for ; len(b) > 0; b = b[4:] {
				characters = append(characters, rune(order.Uint32(b)))
			}
			return strings.TrimRight(string(characters), "\x00")
		}
	}
	if text == nil || size <= 0 || len(shape) != 1 || len(data)%size != 0 || len(data)/size != shape[0] {
		return nil, fmt.Errorf("a column has one dimension of float64, int64, booleans or text, not %s %v", dtype, shape)
	}
	c := &Column{Name: strings.TrimSuffix(part.Name, ".npy"), IsText: dtype[1] == 'U'}
	for ; len(data) > 0; data = data[size:] {
		c.Add(text(data[:size]))
	}
	return c, nil
}
