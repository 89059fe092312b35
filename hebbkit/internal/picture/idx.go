package picture

import (
	"bufio"
	"compress/gzip"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
)

// ReadIDX returns the bytes of a file in MNIST's format, which may be gzipped, and how many make one example.
func ReadIDX(path string) (values []byte, width int, err error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, 0, err
	}
	defer func() { _ = file.Close() }() // Nothing was written.
	if !strings.EqualFold(filepath.Ext(path), ".gz") {
		return decodeIDX(bufio.NewReader(file))
	}
	unzipped, err := gzip.NewReader(file)
	if err != nil {
		return nil, 0, fmt.Errorf("damaged: %w", err)
	}
	return decodeIDX(unzipped)
}

func decodeIDX(r io.Reader) (values []byte, width int, err error) {
	var magic [4]byte
	if _, err := io.ReadFull(r, magic[:]); err != nil || string(magic[:3]) != "\x00\x00\x08" || magic[3] == 0 {
		return nil, 0, errors.New("not an IDX file of unsigned bytes")
	}
	shape := make([]uint32, magic[3])
	if err := binary.Read(r, binary.BigEndian, shape); err != nil {
		return nil, 0, fmt.Errorf("damaged: %w", err)
	}
	size := 1
	for _, n := range shape {
		size *= int(n)
		if size <= 0 || size > maxValues {
			return nil, 0, fmt.Errorf("its shape %v is empty or over the limit of %d values", shape, maxValues)
		}
	}
	// Reading past the end makes gzip verify its checksum.
	values, err = io.ReadAll(io.LimitReader(r, int64(size)+1))
	if err != nil {
		return nil, 0, fmt.Errorf("damaged: %w", err)
	}
	if len(values) != size {
		return nil, 0, fmt.Errorf("damaged: its length does not match its shape %v", shape)
	}
	return values, size / int(shape[0]), nil
}
