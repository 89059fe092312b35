// Package npy reads and writes the header of NumPy's arrays.
package npy

import (
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"regexp"
	"strconv"
	"strings"
)

// FrameFormat is the zip comment of a .npz file that holds a frame, an array for each column.
const FrameFormat = "hebbkit frame 1"

// NetworksFormat is that of one that holds trained networks.
const NetworksFormat = "hebbkit networks 1"

// Header starts an array.
func Header(dtype string, shape ...int) []byte {
	sizes := ""
	for _, n := range shape {
		sizes += fmt.Sprint(n, ",")
	}
	const start, alignment = "\x93NUMPY\x01\x00", 64
	text := fmt.Sprintf("{'descr': '%s', 'fortran_order': False, 'shape': (%s), }", dtype, sizes)
	text += strings.Repeat(" ", alignment-1-(len(start)+2+len(text))%alignment) + "\n"
	return append(binary.LittleEndian.AppendUint16([]byte(start), uint16(len(text))), text...)
}

// ReadHeader reads the Python dictionary with which a .npy file starts.
func ReadHeader(r io.Reader) (dtype string, shape []int, columnMajor bool, err error) {
	const longest = 1 << 20
	damaged := errors.New("damaged, or not a .npy file")
	var start [12]byte
	if _, err := io.ReadFull(r, start[:10]); err != nil || string(start[:6]) != "\x93NUMPY" {
		return "", nil, false, damaged
	}
	if start[6] > 1 { // later versions give the length in four bytes
		_, err = io.ReadFull(r, start[10:])
	}
	header := make([]byte, min(longest, binary.LittleEndian.Uint32(start[8:])))
	if _, short := io.ReadFull(r, header); err != nil || short != nil {
		return "", nil, false, damaged
	}
	entry := func(key, value string) []string {
		return regexp.MustCompile(`['"]` + key + `['"]\s*:\s*` + value).FindStringSubmatch(string(header))
	}
	descr, order, sizes := entry("descr", `['"]?([^'"]{2,})`), entry("fortran_order", `(True|False)`), entry("shape", `\(([\d\s,L]*)\)`)
	if descr == nil || order == nil || sizes == nil {
		return "", nil, false, damaged
	}
	for _, size := range strings.FieldsFunc(sizes[1], func(r rune) bool { return r < '0' || r > '9' }) {
		n, err := strconv.Atoi(size)
		if err != nil {
			return "", nil, false, damaged
		}
		shape = append(shape, n)
	}
	return descr[1], shape, order[1] == "True", nil
}
