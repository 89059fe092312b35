package npy

import (
	"bufio"
	"encoding/binary"
	"fmt"
	"io"
	"slices"
	"strings"
	"unicode/utf8"
)

// The library's writer is not used. It inspects every value by reflection, which
// takes seventy times as long, and it gives an empty array the shape of a single value.

// An Element is a type that [Write] takes.
type Element interface {
	float32 | float64 | int64 | uint8 | bool
}

// TypeOf returns NumPy's name for a type.
func TypeOf[T Element]() string {
	var zero T
	return map[any]string{float32(0): "<f4", 0.0: "<f8", int64(0): "<i8", uint8(0): "|u1", false: "|b1"}[zero]
}

// atATime is the number of values that are turned into bytes together, so that no array is in memory twice.
const atATime = 1 << 13

// Write writes a .npy file of the given shape, whose last index varies fastest.
func Write[T Element](w io.Writer, values []T, shape ...int) error {
	if err := writeHeader(w, TypeOf[T](), shape); err != nil {
		return err
	}
	for piece := range slices.Chunk(values, atATime) {
		if err := binary.Write(w, binary.LittleEndian, piece); err != nil {
			return err
		}
	}
	return nil
}

// TextWidth is the number of characters that [WriteText] gives to each value.
func TextWidth(values []string) int {
	width := 1
	for _, text := range values {
		width = max(width, utf8.RuneCountInString(text))
	}
	return width
}

// WriteText writes a .npy file of strings, which NumPy opens without pickle.
func WriteText(w io.Writer, values []string) error {
	width := TextWidth(values)
	if err := writeHeader(w, fmt.Sprint("<U", width), []int{len(values)}); err != nil {
		return err
	}
	buffered, cell := bufio.NewWriterSize(w, 4*atATime), make([]byte, 4*width)
	for _, text := range values {
		clear(cell)
		filled := cell[:0]
		for _, character := range text {
			filled = binary.LittleEndian.AppendUint32(filled, uint32(character))
		}
		_, _ = buffered.Write(cell) // Flush reports any error.
	}
	return buffered.Flush()
}

func writeHeader(w io.Writer, dtype string, shape []int) error {
	const start, alignment = "\x93NUMPY\x01\x00", 64
	sizes := ""
	for _, n := range shape {
		sizes += fmt.Sprint(n, ",")
	}
	text := fmt.Sprintf("{'descr': '%s', 'fortran_order': False, 'shape': (%s), }", dtype, sizes)
	text += strings.Repeat(" ", alignment-1-(len(start)+2+len(text))%alignment) + "\n"
	header := binary.LittleEndian.AppendUint16([]byte(start), uint16(len(text)))
	_, err := w.Write(append(header, text...))
	return err
}
