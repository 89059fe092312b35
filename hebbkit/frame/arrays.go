package frame

import (
	"archive/zip"
	"bytes"
	"cmp"
	"compress/flate"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"

	"github.com/go-gota/gota/dataframe"
	"github.com/go-gota/gota/series"

	"hebbkit.local/hebbkit/internal/memory"
	"hebbkit.local/hebbkit/internal/npy"
	"hebbkit.local/hebbkit/internal/work"
)

// WriteNPZ writes an array for each column, which NumPy opens without pickle.
func WriteNPZ(w io.Writer, df dataframe.DataFrame) error {
	if df.Err != nil {
		return df.Err
	}
	columns := stored(df)
	parts, err := work.Parallel(len(columns), func(i int) (*zip.File, error) { return compressed(columns[i]) })
	if err != nil {
		return err
	}
	archive := zip.NewWriter(w)
	for _, part := range parts {
		if err := archive.Copy(part); err != nil {
			return err
		}
	}
	return errors.Join(archive.SetComment(npy.FrameFormat), archive.Close())
}

// compressed puts a column in an archive of its own, so that several can be compressed at once.
func compressed(s series.Series) (*zip.File, error) {
	var content bytes.Buffer
	archive := zip.NewWriter(&content)
	archive.RegisterCompressor(zip.Deflate, func(w io.Writer) (io.WriteCloser, error) {
		return flate.NewWriter(w, flate.BestSpeed)
	})
	part, err := archive.Create(s.Name + ".npy")
	if err != nil {
		return nil, err
	}
	if err := cmp.Or(writeArray(part, s), archive.Close()); err != nil {
		return nil, err
	}
	written, err := zip.NewReader(bytes.NewReader(content.Bytes()), int64(content.Len()))
	if err != nil {
		return nil, err
	}
	return written.File[0], nil
}

// writeArray falls back on floats for integers and booleans with a missing value, as NumPy has no mark for those.
func writeArray(w io.Writer, s series.Series) error {
	if s.Type() == series.String {
		const bytesPerCharacter = 8 // NumPy takes four, and the array is in memory twice when it is read again.
		cells := unpack(s).Text
		size := bytesPerCharacter * float64(npy.TextWidth(cells)) * float64(len(cells))
		if err := memory.Check(fmt.Sprintf("column %q", s.Name), size, "leave it out, or save as CSV"); err != nil {
			return err
		}
		return npy.WriteText(w, cells)
	}
	numbers := numbersOf(s)
	switch {
	case s.Type() == series.Float || slices.ContainsFunc(numbers, math.IsNaN):
		return npy.Write(w, numbers, len(numbers))
	case s.Type() == series.Bool:
		return npy.Write(w, work.Each(numbers, func(v float64) bool { return v == 1 }), len(numbers))
	}
	return npy.Write(w, work.Each(numbers, func(v float64) int64 { return int64(v) }), len(numbers))
}
