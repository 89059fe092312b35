// Package arrays gives one form to the named arrays of .npy, .npz and .mat files.
package arrays

import (
	"archive/zip"
	"bufio"
	"fmt"
	"io"
	"os"
	"slices"
	"strconv"
	"strings"

	"hebbkit.local/hebbkit/internal/files"
	"hebbkit.local/hebbkit/internal/matfile"
	"hebbkit.local/hebbkit/internal/npy"
	"hebbkit.local/hebbkit/internal/work"
)

// Holds reports whether files of a kind hold arrays.
func Holds(kind files.Kind) bool { return kind == files.NPY || kind == files.NPZ || kind == files.MAT }

// A File is an open file of arrays.
type File struct {
	// Names lists the arrays. The one array of a .npy file has the name "".
	Names []string
	// Comment is that of a .npz file.
	Comment string

	file  *os.File
	size  int64
	kind  files.Kind
	parts []*zip.File
}

// An Array holds values in NumPy's usual order, in which the last index varies fastest.
type Array[T any] struct {
	Shape  []int
	Values []T
}

// Open lists the arrays of a file whose kind [Holds] them.
func Open(path string, kind files.Kind) (*File, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	f := &File{file: file, kind: kind}
	if err := f.list(); err != nil {
		f.Close()
		return nil, err
	}
	return f, nil
}

func (f *File) list() error {
	info, err := f.file.Stat()
	if err != nil {
		return err
	}
	f.size = info.Size()
	switch f.kind {
	case files.MAT:
		f.Names, err = matfile.List(f.file, f.size)
		return err
	case files.NPZ:
		archive, err := zip.NewReader(f.file, f.size)
		if err != nil {
			return fmt.Errorf("damaged, or not an .npz file: %w", err)
		}
		f.Comment, f.parts = archive.Comment, archive.File
		f.Names = work.Each(f.parts, func(part *zip.File) string { return strings.TrimSuffix(part.Name, ".npy") })
	default:
		f.Names = []string{""}
	}
	return nil
}

// Close cannot lose anything, since nothing is written.
func (f *File) Close() { _ = f.file.Close() }

// Unpacked is the number of bytes that the arrays of a .npz file claim to take.
func (f *File) Unpacked() (size float64) {
	for _, part := range f.parts {
		size += float64(part.UncompressedSize64)
	}
	return size
}

func (f *File) openNumPy(name string) (*npy.Array, error) {
	if f.kind == files.NPY {
		return npy.Open(bufio.NewReader(io.NewSectionReader(f.file, 0, f.size)), f.size)
	}
	at := slices.Index(f.Names, name)
	if at < 0 {
		return nil, fmt.Errorf("there is no array %q", name)
	}
	return npy.OpenPart(f.parts[at])
}

// Numbers reads an array that is not text.
func Numbers[T matfile.Float](f *File, name string) (Array[T], error) {
	if f.kind == files.MAT {
		found, err := matfile.Read[T](f.file, f.size, 4*npy.MaxValues, name)
		if err != nil {
			return Array[T]{}, err
		}
		return inUsualOrder(found[name].Dims, true, found[name].Data), nil
	}
	a, err := f.openNumPy(name)
	if err != nil {
		return Array[T]{}, err
	}
	values, err := npy.Numbers[T](a)
	if err != nil {
		return Array[T]{}, err
	}
	return inUsualOrder(a.Shape, a.ColumnMajor, values), nil
}

// Strings spells out an array of any type, and reports whether it was text already.
func (f *File) Strings(name string) (_ Array[string], isText bool, err error) {
	if f.kind == files.MAT {
		a, err := Numbers[float64](f, name)
		spell := func(v float64) string { return strconv.FormatFloat(v, 'g', -1, 64) }
		return Array[string]{a.Shape, work.Each(a.Values, spell)}, false, err
	}
	a, err := f.openNumPy(name)
	if err != nil {
		return Array[string]{}, false, err
	}
	values, err := a.Strings()
	if err != nil {
		return Array[string]{}, false, err
	}
	return inUsualOrder(a.Shape, a.ColumnMajor, values), a.IsText(), nil
}

func inUsualOrder[T any](shape []int, columnMajor bool, values []T) Array[T] {
	if !columnMajor || len(shape) < 2 || len(values) == 0 {
		return Array[T]{shape, values}
	}
	rows, columns := shape[0], len(values)/shape[0]
	ordered := make([]T, len(values))
	for stored := range columns {
		column, rest := 0, stored
		for _, n := range shape[1:] {
			column = column*n + rest%n
			rest /= n
		}
		for row, v := range values[stored*rows:][:rows] {
			ordered[row*columns+column] = v
		}
	}
	return Array[T]{shape, ordered}
}
