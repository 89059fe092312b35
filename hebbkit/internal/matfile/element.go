package matfile

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"io"
)

// Storage types, as numbered in MathWorks' "MAT-File Format".
const (
	miInt8       = 1
	miUint8      = 2
	miInt16      = 3
	miUint16     = 4
	miInt32      = 5
	miUint32     = 6
	miSingle     = 7
	miDouble     = 9
	miInt64      = 12
	miUint64     = 13
	miMatrix     = 14
	miCompressed = 15
)

const (
	tagSize   = 8
	chunkSize = 64 << 10
	// maxMetadata bounds a name, a list of dimensions or a struct's field names.
	maxMetadata = 1 << 20
)

// An element is a run of bytes of one storage type. It may hold further elements.
type element struct {
	r       io.Reader
	left    int64
	kind    uint32
	order   binary.ByteOrder
	overrun error // This is the error if a child claims more bytes than are left.

	child   *element
	padding int64 // These bytes lie between the child and the next one.
}

func (e *element) Read(p []byte) (int, error) {
	if e.left == 0 {
		return 0, io.EOF
	}
	n, err := e.r.Read(p[:min(int64(len(p)), e.left)])
	e.left -= int64(n)
	return n, err
}

// next skips what is left of the previous child and opens the one after it.
func (e *element) next() (*element, error) {
	if e.child != nil {
		if _, err := io.CopyN(io.Discard, e, e.child.left+e.padding); err != nil {
			return nil, err
		}
	}
	e.child, e.padding = nil, 0
	if e.left < tagSize {
		return nil, e.overrun
	}
	tag := make([]byte, tagSize)
	if _, err := io.ReadFull(e, tag); err != nil {
		return nil, err
	}
	child := &element{r: e, order: e.order, overrun: ErrDamaged}
	child.kind, child.left = e.order.Uint32(tag), int64(e.order.Uint32(tag[4:]))
	if small := int64(child.kind >> 16); small != 0 { // Up to four bytes live in the tag itself.
		if small > 4 {
			return nil, ErrDamaged
		}
		child.r, child.kind, child.left = bytes.NewReader(tag[4:]), child.kind&0xffff, small
		return child, nil
	}
	if child.left > e.left {
		return nil, e.overrun
	}
	e.child = child
	if child.kind != miCompressed {
		e.padding = -child.left & 7
	}
	return child, nil
}

// nextMetadata returns the whole of the next child, which must be short.
func (e *element) nextMetadata() ([]byte, error) {
	child, err := e.next()
	if err != nil {
		return nil, err
	}
	if child.left > maxMetadata {
		return nil, fmt.Errorf("%w: an array's description takes %d bytes", ErrDamaged, child.left)
	}
	data := make([]byte, child.left)
	_, err = io.ReadFull(child, data)
	return data, err
}
