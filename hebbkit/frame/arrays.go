package frame

import (
	"archive/zip"
	"compress/flate"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/go-gota/gota/dataframe"
	"github.com/go-gota/gota/series"

	"hebbkit.local/hebbkit/internal/memory"
	"hebbkit.local/hebbkit/internal/npy"
)

// WriteNPZ writes an array for each column, which NumPy opens without pickle.
func WriteNPZ(w io.Writer, df dataframe.DataFrame) error {
	if df.Err != nil {
		return df.Err
	}
	archive := zip.NewWriter(w)
	archive.RegisterCompressor(zip.Deflate, func(w io.Writer) (io.WriteCloser, error) { return flate.NewWriter(w, flate.BestSpeed) })
	for _, s := range stored(df) {
		dtype, data, err := array(s)
		if err != nil {
			return err
		}
		part, err := archive.Create(s.Name + ".npy")
		if err == nil {
			_, err = part.Write(append(npy.Header(dtype, s.Len()), data...))
		}
		if err != nil {
			return err
		}
	}
	return errors.Join(archive.SetComment(npy.FrameFormat), archive.Close())
}

// array falls back on floats for integers and booleans with a missing value, as NumPy has no mark for those.
func array(s series.Series) (dtype string, data []byte, err error) {
	order := binary.LittleEndian
	if s.Type() == series.String {
		cells, longest := unpack(s).Text, 1
		for _, text := range cells {
			longest = max(longest, utf8.RuneCountInString(text))
		}
		if err := memory.Check(fmt.Sprintf("column %q", s.Name), 4*float64(longest)*float64(len(cells)), "leave it out, or save as CSV"); err != nil {
			return "", nil, err
		}
		data = make([]byte, 4*longest*len(cells))
		for row, text := range cells {
			for i, character := range []rune(strings.ToValidUTF8(text, "\uFFFD")) {
				order.PutUint32(data[4*(row*longest+i):], uint32(character))
			}
		}
		return fmt.Sprint("<U", longest), data, nil
	}
	numbers := numbersOf(s)
	if dtype = map[series.Type]string{series.Int: "<i8", series.Bool: "|b1"}[s.Type()]; dtype == "" || slices.ContainsFunc(numbers, math.IsNaN) {
		dtype = "<f8"
	}
	for _, v := range numbers {
		switch dtype {
		case "<f8":
			data = order.AppendUint64(data, math.Float64bits(v))
		case "<i8":
			data = order.AppendUint64(data, uint64(int64(v)))
		default:
			data = append(data, byte(v))
		}
	}
	return dtype, data, nil
}
