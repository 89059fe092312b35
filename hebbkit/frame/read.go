package frame

import (
	"fmt"
	"math"

	"github.com/go-gota/gota/dataframe"
	"github.com/go-gota/gota/series"

	"hebbkit.local/hebbkit/internal/memory"
	"hebbkit.local/hebbkit/internal/table"
	"hebbkit.local/hebbkit/internal/work"
)

// ReadCSV reads a file, a folder or a pattern of files into a frame, which carries any error.
func ReadCSV(path string, format table.Format) dataframe.DataFrame {
	s, err := Read([]string{path}, format, nil)
	if err != nil {
		return Failed(err)
	}
	return s.Frame
}

// Read is the one way from files to a frame. It gives notice of whatever it guesses or passes over.
// Unless it is nil, isText picks more columns to keep as text, which the files need not have.
func Read(paths []string, format table.Format, isText func(name string) bool) (Sheet, error) {
	t, err := table.Read(paths, format, FileColumn)
	if err != nil {
		return Sheet{}, err
	}
	for _, notice := range t.Notices() {
		work.Watch.Notice(notice)
	}
	s := Sheet{Places: t.Places, Names: t.Names()}
	what := fmt.Sprintf("a frame of %d rows and %d columns", t.Rows(), len(t.Columns))
	size := float64(t.Rows()) * float64(len(t.Columns)) * table.BytesPerCell
	if err := memory.Check(what, size, "read fewer files at once"); err != nil {
		return Sheet{}, err
	}
	notices := make([]string, len(t.Columns))
	columns, err := work.Parallel(len(t.Columns), func(i int) (series.Series, error) {
		c := t.Columns[i]
		t.Columns[i] = nil // The cells of a large file are let go as soon as they are converted.
		c.IsText = c.IsText || isText != nil && isText(c.Name)
		values, err := t.Values(c, format.Decimal, NamesPeople(c.Name))
		notices[i] = values.Notice
		return seriesOf(c.Name, values), err
	})
	if err != nil {
		return Sheet{}, err
	}
	giveFirstNotices(notices)
	s.Frame = assemble(columns)
	return s, s.Frame.Err
}

// giveFirstNotices keeps a table of many like columns from filling the screen.
func giveFirstNotices(notices []string) {
	const most = 5
	notices = work.Without(notices, "")
	for _, notice := range notices[:min(most, len(notices))] {
		work.Watch.Notice(notice)
	}
	if len(notices) > most {
		work.Watch.Notice(fmt.Sprintf("There are such notices for %d more columns.", len(notices)-most))
	}
}

// largestWhole is the largest integer that both a float and an int hold exactly.
const largestWhole = min(1<<53, math.MaxInt)

func seriesOf(name string, v table.Values) series.Series {
	switch v.Kind {
	case table.Text:
		return TextColumn(name, v.Text).pack()
	case table.Boolean:
		return packAs(Column{Name: name}, series.Bool, v.Numbers, func(v float64) element[bool] {
			return element[bool]{value: v == 1, missing: math.IsNaN(v)}
		})
	}
	for _, number := range v.Numbers {
		if number != math.Trunc(number) || math.Abs(number) > largestWhole { // A missing value makes floats too.
			return NumberColumn(name, v.Numbers, false).pack()
		}
	}
	return NumberColumn(name, v.Numbers, true).pack()
}
