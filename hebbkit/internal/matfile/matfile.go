// Package matfile reads real numeric and logical arrays from MATLAB's level-5
// MAT-files (save -v6 or -v7). It streams the file and decodes only the arrays
// that are asked for, so that whatever else the file holds is never seen.
package matfile

import (
	"bufio"
	"bytes"
	"compress/flate"
	"compress/zlib"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
)

// Errors that a caller may want to tell apart, with errors.Is.
var (
	ErrForeign   = errors.New("not a level-5 MAT-file")
	ErrV73       = errors.New("this MAT-file is version 7.3 (HDF5); save it again in MATLAB with save(..., '-v7')")
	ErrTruncated = errors.New("the MAT-file is truncated")
	ErrDamaged   = errors.New("the MAT-file is damaged")
	ErrTooLarge  = errors.New("too large to read")
	ErrNotFound  = errors.New("not in the MAT-file")
)

const (
	headerSize = 128
	// maxInflation is the most that zlib can expand its input.
	maxInflation = 1040
)

// Float is a type that arrays can be read into, whatever their type in the file.
type Float interface{ float32 | float64 }

// An Array holds its values in column-major order, as MATLAB does.
type Array[T Float] struct {
	Dims []int
	Data []T
}

// HasHeader reports whether a file that starts with these bytes claims to be a MAT-file.
func HasHeader(start []byte) bool {
	start = start[:min(len(start), 32)]
	return bytes.HasPrefix(start, []byte("MATLAB ")) && bytes.Contains(start, []byte("MAT-file"))
}

// List names the file's variables without reading their values.
func List(file io.ReaderAt, size int64) ([]string, error) {
	var variables []string
	err := eachVariable(file, size, func(m matrix) (bool, error) {
		if m.name != "" { // MATLAB keeps its own records in a nameless variable.
			variables = append(variables, m.name)
		}
		return false, nil
	})
	return variables, err
}

// Read returns the named arrays, all of which must exist. A name is that of a
// variable, or a path through 1×1 structs such as "results.accuracy". The
// arrays may take up maxBytes of memory in all.
func Read[T Float](file io.ReaderAt, size, maxBytes int64, names ...string) (map[string]Array[T], error) {
	c := collector[T]{names: names, arrays: map[string]Array[T]{}, maxBytes: maxBytes}
	err := eachVariable(file, size, func(m matrix) (bool, error) {
		return c.wants(m.name), c.collect(m, m.name)
	})
	if err != nil {
		return nil, err
	}
	for _, name := range names {
		if _, ok := c.arrays[name]; !ok {
			return nil, fmt.Errorf("%q is %w", name, ErrNotFound)
		}
	}
	return c.arrays, nil
}

// ReadFile is [Read] for the file at a path.
func ReadFile[T Float](path string, maxBytes int64, names ...string) (map[string]Array[T], error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }() // Nothing was written.
	info, err := file.Stat()
	if err != nil {
		return nil, err
	}
	return Read[T](file, info.Size(), maxBytes, names...)
}

// eachVariable calls visit on every top-level variable. If visit reports that
// it used a compressed one, that variable's checksum is verified.
func eachVariable(file io.ReaderAt, size int64, visit func(matrix) (used bool, err error)) error {
	order, err := readHeader(file, size)
	if err != nil {
		return err
	}
	for offset := int64(headerSize); offset < size; {
		left := size - offset
		rest := element{r: io.NewSectionReader(file, offset, left), left: left, order: order, overrun: ErrTruncated}
		e, err := rest.next()
		if err == nil {
			offset += tagSize + e.left + rest.padding
			e.r = bufio.NewReaderSize(e.r, chunkSize)
			err = visitVariable(e, visit)
		}
		if err != nil {
			return explain(err)
		}
	}
	return nil
}

func visitVariable(e *element, visit func(matrix) (bool, error)) error {
	var inflated io.Reader
	if e.kind == miCompressed {
		most := e.left * maxInflation
		var err error
		inflated, err = zlib.NewReader(e)
		if err != nil {
			return err
		}
		stream := element{r: inflated, left: most, order: e.order, overrun: ErrDamaged}
		e, err = stream.next()
		if err != nil {
			return err
		}
	}
	m, err := openMatrix(e)
	if err != nil {
		return err
	}
	used, err := visit(m)
	if err == nil && used && inflated != nil {
		_, err = io.Copy(io.Discard, inflated)
	}
	return err
}

func readHeader(file io.ReaderAt, size int64) (binary.ByteOrder, error) {
	header := make([]byte, max(0, min(size, headerSize)))
	if _, err := io.ReadFull(io.NewSectionReader(file, 0, size), header); err != nil {
		return nil, explain(err)
	}
	if len(header) < headerSize {
		if HasHeader(header) {
			return nil, ErrTruncated
		}
		return nil, ErrForeign
	}
	// The header ends with a version and the letters MI, each a 16-bit number.
	switch string(header[headerSize-4:]) {
	case "\x00\x01IM":
		return binary.LittleEndian, nil
	case "\x01\x00MI":
		return binary.BigEndian, nil
	case "\x00\x02IM", "\x02\x00MI":
		return nil, ErrV73
	}
	return nil, ErrForeign
}

// explain puts the errors of io and zlib in terms of the file.
func explain(err error) error {
	var corrupt flate.CorruptInputError
	switch {
	case errors.Is(err, io.EOF), errors.Is(err, io.ErrUnexpectedEOF):
		return ErrTruncated
	case errors.As(err, &corrupt), errors.Is(err, zlib.ErrChecksum),
		errors.Is(err, zlib.ErrHeader), errors.Is(err, zlib.ErrDictionary):
		return fmt.Errorf("%w: %w", ErrDamaged, err)
	}
	return err
}

// A collector gathers the named arrays within a budget of memory.
type collector[T Float] struct {
	names          []string
	arrays         map[string]Array[T]
	used, maxBytes int64
}

// wants reports whether path is one of the names or leads to one.
func (c *collector[T]) wants(path string) bool {
	return slices.ContainsFunc(c.names, func(name string) bool {
		rest, ok := strings.CutPrefix(name, path)
		return ok && (rest == "" || rest[0] == '.')
	})
}

func (c *collector[T]) collect(m matrix, path string) error {
	if !c.wants(path) {
		return nil
	}
	if !slices.Contains(c.names, path) {
		if m.class != classStruct || m.count() != 1 {
			return fmt.Errorf("%q is not a 1×1 struct", path)
		}
		return m.eachField(func(name string) bool { return c.wants(path + "." + name) },
			func(name string, field matrix) error { return c.collect(field, path+"."+name) })
	}
	if !m.numeric() {
		return fmt.Errorf("%q is not a full array of real numbers", path)
	}
	width := int64(binary.Size(T(0)))
	if m.count() > (c.maxBytes-c.used)/width {
		return fmt.Errorf("%q, of size %v, is %w: the limit is %d MB", path, m.dims, ErrTooLarge, c.maxBytes>>20)
	}
	c.used += m.count() * width
	data, err := readValues[T](m)
	c.arrays[path] = Array[T]{m.dims, data}
	return err
}
