package matfile

import (
	"bytes"
	"compress/zlib"
	"encoding/binary"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"
)

// A writer builds MAT-files from the format's specification.
type writer struct {
	order    binary.ByteOrder
	compress bool
}

func writers() []writer {
	return []writer{
		{binary.LittleEndian, false}, {binary.LittleEndian, true},
		{binary.BigEndian, false}, {binary.BigEndian, true},
	}
}

func (w writer) encode(values any) []byte {
	data, err := binary.Append(nil, w.order, values)
	if err != nil {
		panic(err)
	}
	return data
}

func (w writer) element(kind uint32, values any) []byte {
	data := w.encode(values)
	if n := len(data); n > 0 && n <= 4 {
		return slices.Concat(w.encode(uint32(n)<<16|kind), data, make([]byte, 4-n))
	}
	return slices.Concat(w.encode([]uint32{kind, uint32(len(data))}), data, make([]byte, -len(data)&7))
}

func (w writer) matrix(name string, flags uint32, dims []int32, contents ...[]byte) []byte {
	return w.element(miMatrix, slices.Concat(
		w.element(miUint32, []uint32{flags, 0}),
		w.element(miInt32, dims),
		w.element(miInt8, []byte(name)),
		slices.Concat(contents...),
	))
}

func (w writer) file(variables ...[]byte) []byte {
	file := append(fmt.Appendf(nil, "%-124s", "MATLAB 5.0 MAT-file"), w.encode([]uint16{0x100, 'M'<<8 | 'I'})...)
	for _, v := range variables {
		if w.compress {
			var packed bytes.Buffer
			z := zlib.NewWriter(&packed)
			_, _ = z.Write(v) // A bytes.Buffer never fails.
			_ = z.Close()
			v = append(w.encode([]uint32{miCompressed, uint32(packed.Len())}), packed.Bytes()...)
		}
		file = append(file, v...)
	}
	return file
}

// sample has a struct whose first field is nonsense, which only a reader that opens it can notice.
func (w writer) sample() []byte {
	const logical, classChar = 0x200 | 9, 4
	return w.file(
		w.matrix("text", classChar, []int32{1, 2}, w.element(miUint16, []uint16{'h', 'i'})),
		w.matrix("mask", logical, []int32{1, 3}, w.element(miUint8, []uint8{1, 0, 1})),
		w.matrix("s", classStruct, []int32{1, 1}, w.element(miInt32, int32(8)),
			w.element(miInt8, []byte("private\x00empty\x00\x00\x00values\x00\x00")),
			w.element(miMatrix, []byte("worker 1")),
			w.element(miMatrix, []byte{}),
			w.matrix("", classDouble, []int32{2, 2}, w.element(miDouble, []float64{1.5, -2, 3, 4}))),
	)
}

func read(file []byte, maxBytes int64, names ...string) (map[string]Array[float64], error) {
	return Read[float64](bytes.NewReader(file), int64(len(file)), maxBytes, names...)
}

func TestStorageTypes(t *testing.T) {
	for _, w := range writers() {
		for kind, c := range map[uint32]struct {
			stored any
			want   float32
		}{
			miInt8: {int8(-100), -100}, miUint8: {uint8(200), 200},
			miInt16: {int16(-300), -300}, miUint16: {uint16(40000), 40000},
			miInt32: {int32(-70000), -70000}, miUint32: {uint32(3e9), 3e9},
			miInt64: {int64(-5e9), -5e9}, miUint64: {uint64(1e19), 1e19},
			miSingle: {float32(0.25), 0.25}, miDouble: {-0.75, -0.75},
		} {
			const n = chunkSize + 3 // Even single bytes then span two chunks.
			values := w.element(kind, bytes.Repeat(w.encode(c.stored), n))
			file := w.file(w.matrix("a", classDouble, []int32{1, n}, values))
			got, err := Read[float32](bytes.NewReader(file), int64(len(file)), 4*n, "a")
			if err != nil || !slices.Equal(got["a"].Data, slices.Repeat([]float32{c.want}, n)) {
				t.Errorf("%v, type %d: wrong values, or %v", w, kind, err)
			}
		}
	}
}

func TestReadsOnlyWhatIsAskedFor(t *testing.T) {
	want := map[string]Array[float64]{
		"mask":     {[]int{1, 3}, []float64{1, 0, 1}},
		"s.empty":  {[]int{0, 0}, nil},
		"s.values": {[]int{2, 2}, []float64{1.5, -2, 3, 4}},
	}
	for _, w := range writers() {
		got, err := read(w.sample(), 56, "mask", "s.empty", "s.values")
		if err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%v: %v, %v", w, got, err)
		}
	}
}

func TestList(t *testing.T) {
	for _, w := range writers() {
		got, err := List(bytes.NewReader(w.sample()), int64(len(w.sample())))
		if err != nil || fmt.Sprint(got) != "[text mask s]" {
			t.Errorf("%v: %v, %v", w, got, err)
		}
	}
}

func TestErrors(t *testing.T) {
	w := writer{binary.LittleEndian, true}
	badChecksum := w.sample()
	badChecksum[len(badChecksum)-1]++
	for i, c := range []struct {
		file []byte
		name string
		want error
	}{
		{nil, "a", ErrForeign},
		{bytes.Repeat([]byte("a,b\n"), 100), "a", ErrForeign},
		{fmt.Appendf(nil, "%-124s\x00\x02IM", "MATLAB 7.3 MAT-file"), "a", ErrV73},
		{w.sample(), "s.other", ErrNotFound},
		{w.sample(), "s.private", ErrDamaged},
		{badChecksum, "s.values", ErrDamaged},
		{w.file(w.matrix("a", classDouble, []int32{2, 2}, w.element(miDouble, 1.0))), "a", ErrDamaged},
		{w.file(w.matrix("a", classDouble, []int32{-1, -1}, w.element(miDouble, 1.0))), "a", ErrDamaged},
		{w.file(w.matrix("a", classDouble, []int32{1 << 30, 1 << 30, 1 << 30})), "a", ErrTooLarge},
	} {
		if _, err := read(c.file, 1<<20, c.name); !errors.Is(err, c.want) {
			t.Errorf("case %d: got %v, want %v", i, err, c.want)
		}
	}
	if _, err := read(w.sample(), 55, "mask", "s.values"); !errors.Is(err, ErrTooLarge) {
		t.Errorf("the limit must cover all arrays together: %v", err)
	}
	if _, err := read(w.sample(), 1<<20, "text"); err == nil || !strings.Contains(err.Error(), "real numbers") {
		t.Errorf("text: %v", err)
	}
}

func TestEveryTruncationIsNoticed(t *testing.T) {
	for _, w := range writers() {
		file := w.sample()
		for n := len("MATLAB 5.0 MAT-file"); n < len(file); n++ {
			// A cut between variables leaves a sound file that lacks the later ones.
			_, err := read(file[:n], 1<<20, "s.values")
			if !errors.Is(err, ErrTruncated) && !errors.Is(err, ErrNotFound) {
				t.Fatalf("%v, cut at %d: %v", w, n, err)
			}
		}
	}
}

func FuzzRead(f *testing.F) {
	for _, w := range writers() {
		f.Add(w.sample())
	}
	f.Fuzz(func(t *testing.T, file []byte) {
		const maxBytes = 1 << 16
		names := []string{"s.values"}
		variables, _ := List(bytes.NewReader(file), int64(len(file)))
		for _, name := range append(names, variables...) {
			arrays, err := read(file, maxBytes, name)
			a, count := arrays[name], 1
			for _, d := range a.Dims {
				count *= d
			}
			if err == nil && (len(a.Data) != count || 8*count > maxBytes) {
				t.Fatalf("%q has size %v and %d values", name, a.Dims, len(a.Data))
			}
		}
	})
}
