package matfile

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"io"
	"math"
	"slices"
)

// Array classes. Those from classDouble to classUint64 are numeric, and a
// logical array is a uint8 one with a flag.
const (
	classStruct = 2
	classDouble = 6
	classUint64 = 15
	classOpaque = 17 // This is the class of strings, tables and other objects.

	flagComplex = 0x800
)

// A matrix is a MATLAB array whose description has been read and whose contents have not.
type matrix struct {
	body    *element
	class   uint32
	complex bool
	dims    []int
	name    string
}

func openMatrix(e *element) (matrix, error) {
	m := matrix{body: e}
	if e.kind != miMatrix {
		return m, fmt.Errorf("%w: found storage type %d in place of an array", ErrDamaged, e.kind)
	}
	if e.left == 0 { // MATLAB writes an empty field so.
		m.class, m.dims = classDouble, []int{0, 0}
		return m, nil
	}
	flags, err := e.nextMetadata()
	if err != nil {
		return m, err
	}
	if len(flags) < 4 {
		return m, fmt.Errorf("%w: an array has no class", ErrDamaged)
	}
	m.class, m.complex = e.order.Uint32(flags)&0xff, e.order.Uint32(flags)&flagComplex != 0
	if m.class != classOpaque {
		m.dims, err = readDims(e)
		if err != nil {
			return m, err
		}
	}
	name, err := e.nextMetadata()
	m.name = string(name)
	return m, err
}

func readDims(e *element) ([]int, error) {
	raw, err := e.nextMetadata()
	if err != nil {
		return nil, err
	}
	dims := make([]int, len(raw)/4)
	for i := range dims {
		dims[i] = int(int32(e.order.Uint32(raw[4*i:])))
	}
	if len(dims) < 2 || slices.Min(dims) < 0 {
		return nil, fmt.Errorf("%w: an array has impossible dimensions", ErrDamaged)
	}
	return dims, nil
}

func (m matrix) numeric() bool {
	return m.class >= classDouble && m.class <= classUint64 && !m.complex
}

// count is the number of values. It saturates at 2³², more than an element can hold.
func (m matrix) count() int64 {
	count := int64(1)
	for _, d := range m.dims {
		count = min(count*int64(d), 1<<32)
	}
	return count
}

// eachField visits the wanted fields of a 1×1 struct, and passes over the others unopened.
func (m matrix) eachField(wanted func(name string) bool, visit func(name string, field matrix) error) error {
	rawWidth, err := m.body.nextMetadata()
	if err != nil {
		return err
	}
	names, err := m.body.nextMetadata()
	if err != nil || len(names) == 0 {
		return err
	}
	if len(rawWidth) != 4 || int32(m.body.order.Uint32(rawWidth)) <= 0 {
		return fmt.Errorf("%w: a struct's field names have no length", ErrDamaged)
	}
	for padded := range slices.Chunk(names, int(m.body.order.Uint32(rawWidth))) {
		e, err := m.body.next()
		if err != nil {
			return err
		}
		name, _, _ := bytes.Cut(padded, []byte{0})
		if !wanted(string(name)) {
			continue
		}
		field, err := openMatrix(e)
		if err != nil {
			return err
		}
		if err := visit(string(name), field); err != nil {
			return err
		}
	}
	return nil
}

// readValues converts from the storage type, which may be narrower than the class.
func readValues[T Float](m matrix) ([]T, error) {
	if m.count() == 0 {
		return nil, nil
	}
	e, err := m.body.next()
	if err != nil {
		return nil, err
	}
	width, decode := decoder[T](e.kind, e.order)
	if decode == nil || e.left != m.count()*int64(width) {
		return nil, fmt.Errorf("%w: an array's values do not match its size, %v", ErrDamaged, m.dims)
	}
	values := make([]T, m.count())
	buffer := make([]byte, min(e.left, chunkSize))
	for chunk := range slices.Chunk(values, chunkSize/width) {
		if _, err := io.ReadFull(e, buffer[:len(chunk)*width]); err != nil {
			return nil, err
		}
		for i := range chunk {
			chunk[i] = decode(buffer[i*width:])
		}
	}
	return values, nil
}

// decoder returns a storage type's width and how to read it, or nil if it is not numeric.
func decoder[T Float](kind uint32, order binary.ByteOrder) (width int, decode func([]byte) T) {
	switch kind {
	case miInt8:
		return 1, func(b []byte) T { return T(int8(b[0])) }
	case miUint8:
		return 1, func(b []byte) T { return T(b[0]) }
	case miInt16:
		return 2, func(b []byte) T { return T(int16(order.Uint16(b))) }
	case miUint16:
		return 2, func(b []byte) T { return T(order.Uint16(b)) }
	case miInt32:
		return 4, func(b []byte) T { return T(int32(order.Uint32(b))) }
	case miUint32:
		return 4, func(b []byte) T { return T(order.Uint32(b)) }
	case miInt64:
		return 8, func(b []byte) T { return T(int64(order.Uint64(b))) }
	case miUint64:
		return 8, func(b []byte) T { return T(order.Uint64(b)) }
	case miSingle:
		return 4, func(b []byte) T { return T(math.Float32frombits(order.Uint32(b))) }
	case miDouble:
		return 8, func(b []byte) T { return T(math.Float64frombits(order.Uint64(b))) }
	}
	return 0, nil
}
