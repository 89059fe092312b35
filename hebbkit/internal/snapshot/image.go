package snapshot

import (
	"encoding/binary"
	"unsafe"
)

// An image has five sections, after a header of their lengths.
//
// An entity is anything that a value can refer to. Entities are numbered from 1,
// and 0 is nil. The record of one starts with its kind. It holds values slot by
// slot, with each pointer as the number of an entity and an offset in it.
const (
	plainSection  = iota // text, and blocks without pointers, which are used where they lie
	typeSection          // the name and fingerprint of each type
	rootSection          // the name of each variable, its type, and a pointer to it
	indexSection         // where the record of each entity starts, in eight bytes
	recordSection        // the records
	sections
)

// The kinds of entity.
const (
	blockEntity   = iota // a type, a count and so many values
	plainEntity          // an offset in the plain section
	arrayEntity          // the name of a file
	emptyEntity          // memory of no size
	globalEntity         // where a library has it
	mapEntity            // a type, a count, the keys and the values
	libraryEntity        // the symbol of a function
	closureEntity        // the code of a function, and what it has captured
)

// largeArray is the size from which a block without pointers gets a file of its own.
const largeArray = 256 << 10

// A writer builds a section.
type writer []byte

func (w *writer) number(n uintptr) { *w = binary.AppendUvarint(*w, uint64(n)) }

func (w *writer) text(s string) {
	w.number(uintptr(len(s)))
	*w = append(*w, s...)
}

func (w *writer) flag(yes bool) {
	if yes {
		w.number(1)
	} else {
		w.number(0)
	}
}

func (w *writer) place(p place) {
	w.text(p.symbol)
	w.number(uintptr(p.offset))
}

func (w *writer) fixed(n int) { *w = binary.LittleEndian.AppendUint64(*w, uint64(n)) }

// align pads the section, so that what follows can be used as numbers.
func (w *writer) align() {
	for len(*w)%8 != 0 {
		*w = append(*w, 0)
	}
}

// A reader undoes a [writer]. It trusts its input, which only this package writes.
type reader struct {
	data []byte
	at   int
}

func (r *reader) number() uintptr {
	if b := r.data[r.at]; b < 0x80 {
		r.at++
		return uintptr(b)
	}
	n, size := binary.Uvarint(r.data[r.at:])
	r.at += size
	return uintptr(n)
}

func (r *reader) bytes(size uintptr) []byte {
	r.at += int(size)
	return r.data[r.at-int(size) : r.at]
}

func (r *reader) text() string { return textOf(r.bytes(r.number())) }
func (r *reader) flag() bool   { return r.number() == 1 }
func (r *reader) fixed() int   { return int(binary.LittleEndian.Uint64(r.bytes(8))) }
func (r *reader) more() bool   { return r.at < len(r.data) }

func (r *reader) place() place {
	symbol := r.text()
	return place{symbol, uint64(r.number())}
}

// textOf takes bytes that will never change.
func textOf(b []byte) string { return unsafe.String(unsafe.SliceData(b), len(b)) }

// withHeader returns the pieces of an image, in order.
func withHeader(parts [sections]writer) (pieces [][]byte) {
	var header writer
	for _, part := range parts {
		header.fixed(len(part))
		pieces = append(pieces, part)
	}
	return append([][]byte{header}, pieces...)
}

func sectionsOf(image []byte) (parts [sections][]byte) {
	header, body := reader{data: image}, reader{data: image, at: 8 * sections}
	for i := range parts {
		parts[i] = body.bytes(uintptr(header.fixed()))
	}
	return parts
}
