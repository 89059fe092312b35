package npy

import (
	"bytes"
	"encoding/binary"
	"slices"
	"strings"
	"testing"
)

func fileWith(dictionary, data string) []byte {
	start := binary.LittleEndian.AppendUint16([]byte("\x93NUMPY\x01\x00"), uint16(len(dictionary)))
	return append(start, dictionary+data...)
}

func described(dtype, shape, data string) []byte {
	return fileWith("{'descr': '"+dtype+"', 'fortran_order': False, 'shape': "+shape+"}\n", data)
}

func stringsIn(file []byte) (*Array, []string, error) {
	a, err := Open(bytes.NewReader(file), int64(len(file)))
	if err != nil {
		return nil, nil, err
	}
	values, err := a.Strings()
	return a, values, err
}

func TestTypesAndHeadersOfOtherWriters(t *testing.T) {
	for want, file := range map[string][]byte{
		"0.1":        described("<f4", "(1,), ", "\xcd\xcc\xcc\x3d"),
		"1.5":        described("<f2", "(1,), ", "\x00\x3e"),
		"258 -1":     described(">i2", "(2L,), ", "\x01\x02\xff\xff"),
		"1 2 3 4":    described("|u1", "(2, 2)", "\x01\x02\x03\x04"),
		"ab c":       described("|S2", "(2,)", "abc\x00"),
		"true false": described("|b1", "(2,)", "\x01\x00"),
	} {
		if _, got, err := stringsIn(file); err != nil || strings.Join(got, " ") != want {
			t.Errorf("got %q, %v; want %s", got, err, want)
		}
	}
}

func TestHeadersThatPromiseTooMuch(t *testing.T) {
	for _, c := range []struct {
		file []byte
		want string
	}{
		{described("<f8", "(1000000000, 1000000000), ", "12345678"), "too short"},
		{described("<f8", "(2,), ", "12345678"), "too short"},
		{described("|O", "(1,), ", "pickle"), "astype(str)"},
		{[]byte("\x93NUMPY\x02\x00\xff\xff\xff\xff{"), "damaged"},
		{fileWith("{'fortran_order': False, 'descr': '<f8', 'shape': (1,), }\n", "12345678"), "damaged"},
	} {
		if _, _, err := stringsIn(c.file); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%q: got %v, want %s", c.file, err, c.want)
		}
	}
}

func TestWhatIsWrittenReadsBack(t *testing.T) {
	numbers := make([]float32, 3*50_000) // These fill several chunks.
	for i := range numbers {
		numbers[i] = float32(i) / 7
	}
	var file bytes.Buffer
	if err := Write(&file, numbers, 50_000, 3); err != nil {
		t.Fatal(err)
	}
	a, err := Open(&file, int64(file.Len()))
	if err != nil {
		t.Fatal(err)
	}
	got, err := Numbers[float32](a)
	if err != nil || !slices.Equal(got, numbers) || !slices.Equal(a.Shape, []int{50_000, 3}) {
		t.Errorf("got %d numbers of shape %v, %v", len(got), a.Shape, err)
	}

	text := []string{"zoë", "", "日本語です", "\ufeffa\x00b"}
	if err := WriteText(&file, text); err != nil {
		t.Fatal(err)
	}
	if _, got, err := stringsIn(file.Bytes()); err != nil || !slices.Equal(got, text) {
		t.Errorf("got %q, %v", got, err)
	}
}

func FuzzOpen(f *testing.F) {
	f.Add(described("<f4", "(1, 2), ", "12345678"))
	f.Add(described("<U1", "(2,)", "a\x00\x00\x00b\x00\x00\x00"))
	f.Fuzz(func(t *testing.T, file []byte) {
		if a, values, err := stringsIn(file); err == nil && len(values) != a.Len() {
			t.Fatalf("%d values for the shape %v", len(values), a.Shape)
		}
	})
}
