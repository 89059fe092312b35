package hebbkit

import (
	"bytes"
	"fmt"
	"io"
	"path/filepath"
	"strings"

	"github.com/go-gota/gota/dataframe"

	"hebbkit.local/hebbkit/chart"
	"hebbkit.local/hebbkit/frame"
	"hebbkit.local/hebbkit/internal/display"
	"hebbkit.local/hebbkit/internal/files"
)

// Save writes a figure to a .png, .svg or .pdf file, or a frame or [Table] to a
// .csv file, making the folder if need be. A leading ~ is the home folder, and a
// symbolic link is followed. A failure leaves any earlier file as it was. In a
// notebook, Save says where the file went.
func Save(path string, item any) error {
	content, err := encode(strings.ToLower(filepath.Ext(path)), item)
	if err == nil {
		err = files.Write(path, content)
	}
	if err != nil {
		return fmt.Errorf("saving %s: %w", path, err)
	}
	display.Saved(files.Expand(path))
	return nil
}

func encode(extension string, item any) ([]byte, error) {
	switch v := item.(type) {
	case *Table:
		return encode(extension, v.Frame())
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
		return chart.Encode(v, extension)
	}
	return nil, fmt.Errorf("only frames and figures can be saved, not a %T", item)
}

// WriteCSV writes a frame with its numbers at full precision, and missing ones
// as empty cells. Text that a spreadsheet would run as a formula gets a leading apostrophe.
func WriteCSV(w io.Writer, df dataframe.DataFrame) error { return frame.WriteCSV(w, df) }

// ReadCSV reads a table of up to 256 MB as spreadsheets, R and pandas save it.
// A column is numeric, or boolean, if all its cells that are not missing are.
// IDs such as 007, or 1.10 in a column of participants, stay text.
func ReadCSV(path string) dataframe.DataFrame { return frame.ReadCSV(path) }
