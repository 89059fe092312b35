package sweep

import (
	"archive/zip"
	"encoding/binary"
	"fmt"
	"io"
	"slices"

	"hebbkit.local/hebbkit/internal/memory"
	"hebbkit.local/hebbkit/internal/npy"
)

type element interface {
	float32 | float64 | int64 | uint8
}

func dtypeOf[T element]() string {
	return map[any]string{float32(0): "<f4", 0.0: "<f8", int64(0): "<i8", uint8(0): "|u1"}[T(0)]
}

// An archiveWriter makes a .npz file, and keeps its first error.
type archiveWriter struct {
	*zip.Writer
	err error
}

// put stores an array uncompressed, since weights hardly shrink.
func put[T element](a *archiveWriter, name string, values []T, shape ...int) {
	var part io.Writer
	if a.err == nil {
		part, a.err = a.CreateHeader(&zip.FileHeader{Name: name + ".npy", Method: zip.Store})
	}
	if a.err == nil {
		_, a.err = part.Write(npy.Header(dtypeOf[T](), shape...))
	}
	if a.err == nil {
		a.err = binary.Write(part, binary.LittleEndian, values)
	}
}

// An archiveReader keeps its first error too.
type archiveReader struct {
	*zip.Reader
	err error
}

// take reads an array that must have the given shape, in which −1 is any size. After an error it returns nil.
func take[T element](a *archiveReader, name string, want ...int) (values []T, shape []int) {
	if a.err != nil {
		return nil, nil
	}
	values, shape, err := readArray[T](a.Reader, name, want)
	if err != nil {
		a.err = fmt.Errorf("it is damaged: array %s: %w", name, err)
		return nil, nil
	}
	return values, shape
}

func readArray[T element](archive *zip.Reader, name string, want []int) ([]T, []int, error) {
	part, err := archive.Open(name + ".npy")
	if err != nil {
		return nil, nil, err
	}
	dtype, shape, columnMajor, err := npy.ReadHeader(part)
	if err != nil {
		return nil, nil, err
	}
	if dtype != dtypeOf[T]() || columnMajor || !slices.EqualFunc(shape, want, func(n, wanted int) bool { return n == wanted || wanted < 0 && n > 0 }) {
		return nil, nil, fmt.Errorf("it is %s %v, not %s %v", dtype, shape, dtypeOf[T](), want)
	}
	count := 1.0
	for _, n := range shape {
		count *= float64(n)
	}
	if err := memory.Check("it", 3*count*float64(binary.Size(T(0))), "save fewer networks in a file"); err != nil {
		return nil, nil, err
	}
	data, err := io.ReadAll(io.LimitReader(part, int64(count)*int64(binary.Size(T(0)))+1)) // reading to the end checks the checksum
	if err != nil {
		return nil, nil, err
	}
	values := make([]T, int(count))
	_, err = binary.Decode(data, binary.LittleEndian, values)
	return values, shape, err
}

func converted[To, From element | int](values []From) []To {
	to := make([]To, len(values))
	for i, v := range values {
		to[i] = To(v)
	}
	return to
}
