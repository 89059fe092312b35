package npy

import (
	"errors"
	"fmt"
	"io"
	"reflect"
	"strconv"
	"strings"

	npyio "codeberg.org/sbinet/npyio/npy"
	"codeberg.org/sbinet/npyio/npy/float16"

	"hebbkit.local/hebbkit/internal/memory"
)

// eachChunk gives visit the values as slices of their own type. The library decodes all that it can
// reach, so it is shown a little at a time, and a large array is never in memory twice.
func (a *Array) eachChunk(visit func(values any)) error {
	const chunkBytes = 256 << 10
	for left := a.count; left > 0; {
		n := min(left, max(1, chunkBytes/a.width))
		left -= n
		a.rest.N = int64(n * a.width)
		a.decoder.Header.Descr.Shape = []int{n}
		chunk, err := a.decode()
		if err != nil {
			return fmt.Errorf("damaged: %w", err)
		}
		visit(chunk)
	}
	// Reading to the end makes a zip archive verify its checksum.
	if _, err := io.Copy(io.Discard, a.rest.R); err != nil {
		return fmt.Errorf("damaged: %w", err)
	}
	return nil
}

// decode reads one chunk. The library panics if that ends within a value.
func (a *Array) decode() (values any, err error) {
	defer func() {
		if recover() != nil || err == nil && a.rest.N > 0 {
			err = io.ErrUnexpectedEOF
		}
	}()
	var chunk npyio.Array
	err = a.decoder.Read(&chunk)
	return chunk.Data(), err
}

// Numbers returns an array's values in the order of the file. Booleans are 0 and 1.
func Numbers[T Number](a *Array) ([]T, error) {
	if a.IsText() {
		return nil, errors.New("it holds text, not numbers")
	}
	all := memory.Make[T](a.count)[:0]
	err := a.eachChunk(func(values any) { all = appendChunk(all, values) })
	return all, err
}

func appendChunk[T Number](to []T, chunk any) []T {
	switch values := chunk.(type) {
	case []T:
		return append(to, values...)
	case []float32:
		return appendAs(to, values)
	case []float64:
		return appendAs(to, values)
	case []int8:
		return appendAs(to, values)
	case []int16:
		return appendAs(to, values)
	case []int32:
		return appendAs(to, values)
	case []int64:
		return appendAs(to, values)
	case []uint8:
		return appendAs(to, values)
	case []uint16:
		return appendAs(to, values)
	case []uint32:
		return appendAs(to, values)
	case []uint64:
		return appendAs(to, values)
	case []float16.Num:
		for _, v := range values {
			to = append(to, T(v.Float32()))
		}
	case []bool:
		for _, yes := range values {
			var v T
			if yes {
				v = 1
			}
			to = append(to, v)
		}
	}
	return to
}

func appendAs[To, From Number](to []To, values []From) []To {
	for _, v := range values {
		to = append(to, To(v))
	}
	return to
}

// Strings spells out the values of any type. A number has the fewest digits that give it back.
func (a *Array) Strings() ([]string, error) {
	all := make([]string, 0, a.count)
	err := a.eachChunk(func(chunk any) {
		if halves, ok := chunk.([]float16.Num); ok {
			chunk = appendChunk[float32](nil, halves)
		}
		values := reflect.ValueOf(chunk)
		for i := range values.Len() {
			all = append(all, spell(values.Index(i)))
		}
	})
	return all, err
}

func spell(v reflect.Value) string {
	switch {
	case v.CanFloat():
		return strconv.FormatFloat(v.Float(), 'g', -1, v.Type().Bits())
	case v.CanInt():
		return strconv.FormatInt(v.Int(), 10)
	case v.CanUint():
		return strconv.FormatUint(v.Uint(), 10)
	case v.Kind() == reflect.Bool:
		return strconv.FormatBool(v.Bool())
	}
	return strings.ToValidUTF8(strings.TrimRight(v.String(), "\x00"), "\uFFFD")
}
