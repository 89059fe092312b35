package npy

import (
	"archive/zip"
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"regexp"
	"strconv"
	"strings"
	"sync"

	npyio "codeberg.org/sbinet/npyio/npy"
)

var errDamaged = errors.New("damaged, or not a .npy file")

// An Array is one whose header has been read. Its values can then be read once.
type Array struct {
	// Type is NumPy's name for that of the values, such as "<f4".
	Type        string
	Shape       []int
	ColumnMajor bool

	count, width int // These are the number of values, and the bytes of each.
	rest         *io.LimitedReader
	decoder      *npyio.Reader
}

// Len is the number of values.
func (a *Array) Len() int { return a.count }

// IsText reports whether the values are strings.
func (a *Array) IsText() bool { return strings.ContainsAny(a.Type, "US") }

// OpenPart is [Open] for a member of a .npz file.
func OpenPart(part *zip.File) (*Array, error) {
	const mostInflation = 1040 // Deflate cannot expand its input by more.
	if part.UncompressedSize64/mostInflation > part.CompressedSize64 {
		return nil, errors.New("damaged: it claims to be larger than the file could hold")
	}
	content, err := part.Open()
	if err != nil {
		return nil, err
	}
	return Open(content, int64(part.UncompressedSize64))
}

// Open reads the header of a .npy file that has size bytes.
func Open(file io.Reader, size int64) (*Array, error) {
	header, length, err := readHeader(file)
	if err != nil {
		return nil, err
	}
	a := &Array{rest: &io.LimitedReader{R: io.MultiReader(bytes.NewReader(header), file), N: int64(len(header))}}
	a.decoder, err = newDecoder(a.rest)
	if err != nil {
		return nil, errDamaged
	}
	described := a.decoder.Header.Descr
	a.Type = strings.Trim(described.Type, "'")
	a.Shape = described.Shape
	a.ColumnMajor = described.Fortran
	// Arrays of objects are among those refused, so nothing is ever unpickled.
	if !plainType().MatchString(a.Type) {
		const remedy = "save it with .astype('float32'), or labels with .astype(str)"
		return nil, fmt.Errorf("cannot read NumPy's type %.40q; %s", a.Type, remedy)
	}
	a.width, _ = strconv.Atoi(a.Type[2:]) // The pattern allows only a few digits.
	if a.Type[1] == 'U' {
		a.width *= 4
	}
	count := 1.0
	for _, n := range a.Shape {
		if n < 0 {
			return nil, errDamaged
		}
		count *= float64(n)
	}
	switch {
	case !(count*float64(a.width) <= float64(size-length)):
		return nil, fmt.Errorf("damaged: too short for its shape %v", a.Shape)
	case count > MaxValues:
		return nil, fmt.Errorf("its shape %v is over the limit of %d values", a.Shape, MaxValues)
	}
	a.count = int(count)
	return a, nil
}

var (
	plainType = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`^[<>|=](b1|[iu][1248]|f[248]|[US][1-9]\d{0,6})$`)
	})
	shapeEntry = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\([\d\s,L]*\)[\s,]*}\s*$`) })
)

// readHeader returns the header as npyio needs it, and its length in the file. The library would set
// aside any amount of memory for it, and would lose the last dimension if no comma follows the shape.
func readHeader(file io.Reader) (header []byte, length int64, err error) {
	const magic, longest = "\x93NUMPY", 1 << 20
	start := make([]byte, 12)
	length = 10
	if _, err := io.ReadFull(file, start[:length]); err != nil || string(start[:len(magic)]) != magic {
		return nil, 0, errDamaged
	}
	if version := start[len(magic)]; version > 1 { // Later versions give the size in four bytes.
		if _, err := io.ReadFull(file, start[length:]); err != nil {
			return nil, 0, errDamaged
		}
		length += 2
	}
	size := binary.LittleEndian.Uint32(start[8:])
	if size > longest {
		return nil, 0, errDamaged
	}
	dictionary := make([]byte, size)
	if _, err := io.ReadFull(file, dictionary); err != nil || !shapeEntry().Match(dictionary) {
		return nil, 0, errDamaged
	}
	text := shapeEntry().ReplaceAllStringFunc(string(dictionary), func(entry string) string {
		shape, _, _ := strings.Cut(entry, ")")
		return strings.ReplaceAll(shape, "L", "") + "), }\n" // Python 2 ended its numbers with L.
	})
	header = binary.LittleEndian.AppendUint32([]byte(magic+"\x02\x00"), uint32(len(text)))
	return append(header, text...), length + int64(size), nil
}

// newDecoder turns the library's panics over a malformed header into an error.
func newDecoder(file io.Reader) (decoder *npyio.Reader, err error) {
	defer func() {
		if recover() != nil {
			err = errDamaged
		}
	}()
	return npyio.NewReader(file)
}
