package table

import (
	"cmp"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"hebbkit.local/hebbkit/internal/arrays"
	"hebbkit.local/hebbkit/internal/files"
	"hebbkit.local/hebbkit/internal/npy"
	"hebbkit.local/hebbkit/internal/work"
)

// readArrays reads one array whose axes are named, or else a .npz file with an array for each column.
func readArrays(path string, kind files.Kind, f Format) (*Table, error) {
	archive, err := arrays.Open(path, kind)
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
	case f.Axes != nil:
		return readAxes(archive, f)
	case kind != files.NPZ:
		return nil, errors.New("it holds arrays without column names; name an array's axes in Format.Axes")
	}
	t := &Table{}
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
	return t.numberRows(), nil
}

// numberRows gives places to the rows of a table that was made from arrays.
func (t *Table) numberRows() *Table {
	t.files = []file{{}}
	for row := range t.Columns[0].rows {
		t.rows = append(t.rows, int32(row+1))
	}
	return t
}

func readAxes(archive *arrays.File, f Format) (*Table, error) {
	if f.Sheet == "" && len(archive.Names) > 1 {
		return nil, fmt.Errorf("it has the arrays %s; choose one with Format.Sheet", List(archive.Names))
	}
	array, err := arrays.Numbers[float64](archive, cmp.Or(f.Sheet, archive.Names[0]))
	switch {
	case err != nil:
		return nil, err
	case len(array.Values) == 0:
		return nil, errEmpty
	case len(array.Shape) != len(f.Axes) || len(f.Axes) == 0:
		return nil, fmt.Errorf("the array's shape is %v, and Format.Axes names %d axes", array.Shape, len(f.Axes))
	case len(array.Values)*BytesPerCell > MaxBytes:
		return nil, fmt.Errorf("as a table, it is %w", errTooLarge)
	}
	last := len(f.Axes) - 1
	width := array.Shape[last]
	rows := len(array.Values) / width
	column := func(name string, value func(row int) float64) *Column {
		var cells packer
		for row := range rows {
			cells.add(f.unlessMissing(strconv.FormatFloat(value(row), 'g', -1, 64)))
		}
		return cells.column(name, ',')
	}
	t, span := &Table{}, rows
	for axis, size := range array.Shape[:last] {
		span /= size
		t.Columns = append(t.Columns, column(f.Axes[axis], func(row int) float64 { return float64(row/span%size + 1) }))
	}
	values, _ := work.Parallel(width, func(j int) (*Column, error) {
		return column(fmt.Sprint(f.Axes[last], j+1), func(row int) float64 { return array.Values[row*width+j] }), nil
	})
	t.Columns = append(t.Columns, values...)
	return t.numberRows(), nil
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
