package sweep

import (
	"archive/zip"
	"encoding/binary"
	"errors"
	"fmt"
	"slices"

	"hebbkit.local/hebbkit/internal/memory"
	"hebbkit.local/hebbkit/internal/npy"
)

type element interface {
	float32 | float64 | int64 | uint8
}

// An archiveWriter makes a .npz file, and keeps its first error.
type archiveWriter struct {
	*zip.Writer
	err error
}

// put stores an array uncompressed, since weights hardly shrink.
func put[T element](a *archiveWriter, name string, values []T, shape ...int) {
	if a.err != nil {
		return
	}
	part, err := a.CreateHeader(&zip.FileHeader{Name: name + ".npy", Method: zip.Store})
	if err == nil {
		err = npy.Write(part, values, shape...)
	}
	a.err = err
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
	at := slices.IndexFunc(archive.File, func(part *zip.File) bool { return part.Name == name+".npy" })
	if at < 0 {
		return nil, nil, errors.New("it is missing")
	}
	array, err := npy.OpenPart(archive.File[at])
	if err != nil {
		return nil, nil, err
	}
	fits := func(n, wanted int) bool { return n == wanted || wanted < 0 && n > 0 }
	if array.Type != npy.TypeOf[T]() || array.ColumnMajor || !slices.EqualFunc(array.Shape, want, fits) {
		return nil, nil, fmt.Errorf("it is %s %v, not %s %v", array.Type, array.Shape, npy.TypeOf[T](), want)
	}
	const copies = 3 // The networks are built from the array, and keep their own.
	size := copies * float64(array.Len()) * float64(binary.Size(T(0)))
	if err := memory.Check("it", size, "save fewer networks in a file"); err != nil {
		return nil, nil, err
	}
	values, err := npy.Numbers[T](array)
	return values, array.Shape, err
}

func converted[To, From element | int](values []From) []To {
	to := make([]To, len(values))
	for i, v := range values {
		to[i] = To(v)
	}
	return to
}
