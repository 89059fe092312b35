package table

import (
	"errors"
	"fmt"
	"strings"

	"hebbkit.local/hebbkit/internal/arrays"
	"hebbkit.local/hebbkit/internal/files"
	"hebbkit.local/hebbkit/internal/npy"
)

// readArrays reads a .npz file with an array for each column, as hebbkit.Save writes it.
func readArrays(path string, f Format) (*Table, error) {
	archive, err := arrays.Open(path, files.NPZ)
	if err != nil {
		return nil, err
	}
	defer archive.Close()
	switch format := archive.Comment; {
	case format == npy.NetworksFormat:
		return nil, errors.New("it holds networks, which Load reads")
	case strings.HasPrefix(format, "hebbkit ") && format != npy.FrameFormat:
		return nil, fmt.Errorf("its format is %q, and this release reads %q", format, npy.FrameFormat)
	case archive.Unpacked() > MaxBytes:
		return nil, fmt.Errorf("unpacked, it is %w", errTooLarge)
	case len(archive.Names) == 0:
		return nil, errEmpty
	}
	t := &Table{Places: Places{files: []file{{}}}}
	for _, name := range archive.Names {
		c, err := readArray(archive, name, f)
		if err == nil && t.Columns != nil && c.rows != t.Columns[0].rows {
			err = fmt.Errorf("it has %d values, and those before it %d", c.rows, t.Columns[0].rows)
		}
		if err != nil {
			return nil, fmt.Errorf("array %s: %w", Quote(name), err)
		}
		t.Columns = append(t.Columns, c)
	}
	for row := range t.Columns[0].rows {
		t.rows = append(t.rows, int32(row+1))
	}
	return t, nil
}

func readArray(archive *arrays.File, name string, f Format) (*Column, error) {
	array, isText, err := archive.Strings(name)
	if err != nil {
		return nil, err
	}
	if len(array.Shape) != 1 {
		return nil, fmt.Errorf("a column has one dimension, and its shape is %v", array.Shape)
	}
	var cells packer
	for _, cell := range array.Values {
		cells.add(escape(f.unlessMissing(cell)))
	}
	c := cells.column(name, ',')
	c.IsText = isText
	return c, nil
}
