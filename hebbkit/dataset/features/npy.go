package features

import (
	"bufio"
	"encoding/binary"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"hebbkit.local/hebbkit/internal/matfile"
	"hebbkit.local/hebbkit/internal/npy"
)

func readNPY[T matfile.Float](file io.Reader, size int64) (a array[T], err error) {
	r := bufio.NewReader(file)
	var dtype string
	if dtype, a.shape, a.columnMajor, err = npy.ReadHeader(r); err != nil {
		return a, err
	}
	unsupported := fmt.Errorf("cannot read NumPy's type %.40q; save it with .astype('float32'), or labels with .astype(str)", dtype)
	width, err := strconv.Atoi(dtype[2:])
	if err != nil || width < 1 {
		return a, unsupported
	}
	count := 1.0
	for _, n := range a.shape {
		count *= float64(max(0, n))
	}
	switch {
	case len(a.shape) == 0 || count == 0:
		return a, nil
	case count*float64(width) > float64(size):
		return a, fmt.Errorf("damaged: too short for its shape %v", a.shape)
	case count > maxValues:
		return a, fmt.Errorf("its shape %v is over the limit of %d values", a.shape, maxValues)
	}
	var order binary.ByteOrder = binary.LittleEndian
	if dtype[0] == '>' {
		order = binary.BigEndian
	}
	if dtype[1] == 'U' {
		for runes := make([]rune, width); len(a.text) < int(count) && err == nil; {
			err = binary.Read(r, order, runes)
			a.text = append(a.text, strings.TrimRight(string(runes), "\x00"))
		}
	} else if read, ok := map[string]func(io.Reader, binary.ByteOrder, []T) error{
		"f4": decode[float32, T], "f8": decode[float64, T], "b1": decode[uint8, T],
		"i1": decode[int8, T], "i2": decode[int16, T], "i4": decode[int32, T], "i8": decode[int64, T],
		"u1": decode[uint8, T], "u2": decode[uint16, T], "u4": decode[uint32, T], "u8": decode[uint64, T],
	}[dtype[1:]]; ok {
		a.numbers = make([]T, int(count))
		err = read(r, order, a.numbers)
	} else {
		return a, unsupported
	}
	if err != nil {
		return a, fmt.Errorf("damaged: %w", err)
	}
	return a, nil
}

type number interface {
	matfile.Float | int8 | int16 | int32 | int64 | uint8 | uint16 | uint32 | uint64
}

func decode[Stored number, T matfile.Float](r io.Reader, order binary.ByteOrder, values []T) error {
	stored := make([]Stored, 1<<14)
	for chunk := range slices.Chunk(values, len(stored)) {
		if err := binary.Read(r, order, stored[:len(chunk)]); err != nil {
			return err
		}
		for i := range chunk {
			chunk[i] = T(stored[i])
		}
	}
	return nil
}
