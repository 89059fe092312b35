package hebbkit

import (
	"bytes"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/go-gota/gota/dataframe"
	"github.com/google/renameio/v2"

	"hebbkit.local/hebbkit/chart"
	"hebbkit.local/hebbkit/internal/frame"
)

// Save writes a figure to a .png, .svg or .pdf file, or a frame to a .csv
// file, making the folder if need be. A failure leaves any earlier file as it was.
func Save(path string, item any) error {
	content, err := encode(strings.ToLower(filepath.Ext(path)), item)
	if err == nil {
		err = os.MkdirAll(filepath.Dir(path), 0o755)
	}
	if err == nil {
		err = renameio.WriteFile(path, content, 0o644)
	}
	if err != nil {
		return fmt.Errorf("saving %s: %w", path, err)
	}
	return nil
}

func encode(extension string, item any) ([]byte, error) {
	const dpi = 200
	switch v := item.(type) {
	case dataframe.DataFrame:
		if extension != ".csv" {
			return nil, fmt.Errorf("a frame saves as .csv, not %q", extension)
		}
		var text bytes.Buffer
		err := WriteCSV(&text, v)
		return text.Bytes(), err
	case chart.Drawer:
		return encode(extension, chart.Custom(v))
	case Figure:
		switch extension {
		case ".png":
			png, _, err := chart.PNG(v, dpi)
			return png, err
		case ".svg":
			return chart.SVG(v)
		case ".pdf":
			return chart.PDF(v)
		}
		return nil, fmt.Errorf("a figure saves as .png, .svg or .pdf, not %q", extension)
	}
	return nil, fmt.Errorf("only frames and figures can be saved, not a %T", item)
}

// WriteCSV writes a frame with its numbers at full precision, and missing ones
// as empty cells. Text that a spreadsheet would run as a formula gets a leading apostrophe.
func WriteCSV(w io.Writer, df dataframe.DataFrame) error { return frame.WriteCSV(w, df) }

// ReadCSV reads a table of up to 256 MB as spreadsheets, R and pandas save it.
// A column is numeric if all its cells are; one with an ID such as 007 stays text.
func ReadCSV(path string) dataframe.DataFrame {
	df, err := frame.ReadCSV(path)
	if err != nil {
		return frame.Failed(fmt.Errorf("reading %s: %w", path, err))
	}
	return df
}
