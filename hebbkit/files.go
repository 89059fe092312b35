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
	"hebbkit.local/hebbkit/internal/files"
	"hebbkit.local/hebbkit/internal/work"
	"hebbkit.local/hebbkit/study"
)

// Save writes a figure to a .png, .svg or .pdf file, a frame or [Table] to a .csv
// file or to NumPy's .npz, or a [Result]'s networks to .npz, making the folder if
// need be. A leading ~ is the home folder, and a symbolic link is followed. A failure
// leaves any earlier file as it was. In a notebook, Save says where the file went.
func Save(path string, item any) error {
	content, err := encode(strings.ToLower(filepath.Ext(path)), item)
	if err == nil {
		err = files.Write(path, content)
	}
	if err != nil {
		return fmt.Errorf("saving %s: %w", path, err)
	}
	work.Watch.Saved(path)
	return nil
}

func encode(extension string, item any) ([]byte, error) {
	switch v := item.(type) {
	case *Table:
		return encode(extension, v.Frame())
	case dataframe.DataFrame:
		return encodeFrame(extension, v)
	case *Result:
		if extension != ".npz" {
			return nil, fmt.Errorf("networks save as .npz, not %q", extension)
		}
		var content bytes.Buffer
		err := study.WriteNetworks(&content, v)
		return content.Bytes(), err
	case chart.Drawer:
		return encode(extension, chart.Custom(v))
	case Figure:
		return chart.Encode(v, extension)
	}
	return nil, fmt.Errorf("only frames, figures and the networks of Train or Sweep can be saved, not a %T", item)
}

func encodeFrame(extension string, df dataframe.DataFrame) ([]byte, error) {
	var content bytes.Buffer
	var err error
	switch extension {
	case ".csv":
		err = frame.WriteCSV(&content, df)
	case ".npz":
		err = frame.WriteNPZ(&content, df)
	default:
		err = fmt.Errorf("a frame saves as .csv or .npz, not %q", extension)
	}
	return content.Bytes(), err
}

// Load returns the networks that [Save] wrote, with the results that they had.
func Load(path string) *Result { return study.Load(path) }

// WriteCSV writes a frame so that [ReadCSV] gives it back, with its numbers at full precision
// and missing ones as empty cells.
// Text that a spreadsheet would run as a formula gets a leading apostrophe.
func WriteCSV(w io.Writer, df dataframe.DataFrame) error { return frame.WriteCSV(w, df) }

type (
	// A Format states what would be guessed: which columns are Text, which marks mean Missing,
	// the row of the Header or that there is NoHeader, the LastRow, a workbook's Sheet, the
	// Separator, the Decimal mark and the Encoding. Its Axes make a table of an array.
	Format = study.Format
	// Columns maps the kit's name for a column of trials to the name in a file.
	Columns = study.Columns
	// A ReadOption is [Columns] or a [Format].
	ReadOption = study.ReadOption
)

// ReadCSV reads a table as spreadsheets, R, pandas, PsychoPy, E-Prime and jsPsych
// save it: delimited text, .xlsx or JSON. It also reads what [Save] writes.
//
// Given a folder or a pattern such as "data/*.csv", it joins the files by column
// name, and adds the column file. Together they may have 512 MB.
//
// A column is numeric, or boolean, if all its cells that are not missing are.
// IDs such as 007, or 1.10 in a column of participants, stay text.
//
// A file with a header, and then rows of its width, is read as it stands. Any row
// that is passed over is named in a notice, and a [Format] states what would be guessed.
func ReadCSV(path string, format ...Format) dataframe.DataFrame {
	return frame.ReadCSV(path, study.Combine(format...).Format)
}

// ReadTrials returns the participants in what [ReadCSV] reads, or in one of the
// authors' MAT-files. A table needs the columns participant, x, y, choice and one
// of reward, answer or correct. It may have group, phase, task, rt and any others.
func ReadTrials(path string, options ...ReadOption) *People {
	return study.ReadTrials([]string{path}, study.Combine(options...))
}

// PeopleFrom is [ReadTrials] for a frame, which the verbs may have tidied.
func PeopleFrom(trials dataframe.DataFrame, names ...Columns) *People {
	return study.PeopleFrom(trials, study.Combine(names...))
}
