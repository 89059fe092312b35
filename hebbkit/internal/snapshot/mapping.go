package snapshot

import (
	"bytes"
	"encoding/binary"
	"os"
	"unsafe"
)

// A mapping is a file in memory. A change to the memory does not reach the file.
type mapping struct {
	path string
	data []byte
}

func mapFile(path string) (*mapping, error) {
	data, err := mapPrivately(path)
	return &mapping{path, data}, err
}

func (m *mapping) span() span {
	return span{start: unsafe.Pointer(&m.data[0]), size: uintptr(len(m.data))}
}

// changed reports whether the memory now differs from the file.
func (m *mapping) changed() bool {
	if m.neverWritten() {
		return false
	}
	original, err := mapPrivately(m.path)
	return err != nil || !bytes.Equal(original, m.data)
}

// neverWritten is true if Linux says that every page is still the file's own.
// That spares reading the pages which the cell did not read itself.
func (m *mapping) neverWritten() bool {
	const present, swapped, ofFile = 1 << 63, 1 << 62, 1 << 61
	table, err := os.Open("/proc/self/pagemap")
	if err != nil {
		return false
	}
	defer func() { _ = table.Close() }() // nothing was written
	pageSize := os.Getpagesize()
	pages := make([]byte, 8*((len(m.data)+pageSize-1)/pageSize))
	if _, err := table.ReadAt(pages, 8*int64(m.span().from()/uintptr(pageSize))); err != nil {
		return false
	}
	for ; len(pages) > 0; pages = pages[8:] {
		if page := binary.NativeEndian.Uint64(pages); page&(present|swapped) != 0 && page&ofFile == 0 {
			return false
		}
	}
	return true
}
