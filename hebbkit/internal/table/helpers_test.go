package table_test

import (
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/go-gota/gota/dataframe"

	"hebbkit.local/hebbkit/frame"
	"hebbkit.local/hebbkit/internal/files"
	"hebbkit.local/hebbkit/internal/table"
	"hebbkit.local/hebbkit/internal/work"
)

// The tests go through package frame, since a table is seen only as a frame.

// A listener collects notices.
type listener struct {
	work.Watcher
	heard []string
}

func (l *listener) Notice(text string) { l.heard = append(l.heard, text) }

// read returns a frame, and the notices that were given, one a line.
func read(path string, format table.Format) (df dataframe.DataFrame, notices string) {
	l := &listener{Watcher: work.Watch}
	work.Watch = l
	defer func() { work.Watch = l.Watcher }()
	df = frame.ReadCSV(path, format)
	return df, strings.Join(l.heard, "\n")
}

// spelt writes a frame on one line, with | between rows and with text in quotes, so that types show.
func spelt(df dataframe.DataFrame) string {
	columns, err := frame.Columns(df, df.Names()...)
	if err != nil {
		return "error: " + err.Error()
	}
	rows := []string{strings.Join(df.Names(), ",")}
	for row := range df.Nrow() {
		rows = append(rows, strings.Join(work.Each(columns, func(c frame.Column) string {
			switch {
			case c.Missing(row):
				return ""
			case c.Numeric():
				return strconv.FormatFloat(c.Numbers[row], 'g', -1, 64)
			case c.Boolean():
				return c.String(row)
			}
			return "'" + c.String(row) + "'"
		}), ","))
	}
	return strings.Join(rows, "|")
}

// An expectation is a frame as spelt gives it, or "error: " and a part of the
// message. The notices must mention what is given, and there must be none if nothing is.
type expectation struct{ frame, notice string }

func (want expectation) check(t *testing.T, path string, format table.Format) {
	t.Helper()
	df, notices := read(path, format)
	got := spelt(df)
	if cause, refused := strings.CutPrefix(want.frame, "error: "); refused {
		if df.Err == nil || !strings.Contains(got, cause) {
			t.Errorf("got %s\nwant %s", got, want.frame)
		}
		return
	}
	if got != want.frame {
		t.Errorf("got  %s\nwant %s", got, want.frame)
	}
	if !strings.Contains(notices, want.notice) || want.notice == "" && notices != "" {
		t.Errorf("the notices are %q, want %q", notices, want.notice)
	}
}

// folderOf takes names and contents in turn.
func folderOf(t *testing.T, pairs ...string) string {
	t.Helper()
	dir := t.TempDir()
	for i := 0; i < len(pairs); i += 2 {
		if err := files.Write(filepath.Join(dir, pairs[i]), []byte(pairs[i+1])); err != nil {
			t.Fatal(err)
		}
	}
	return dir
}

func fileOf(t *testing.T, name, content string) string {
	t.Helper()
	return filepath.Join(folderOf(t, name, content), name)
}

func checkTexts(t *testing.T, cases map[string]expectation) {
	t.Helper()
	for text, want := range cases {
		t.Run(text[:min(len(text), 40)], func(t *testing.T) { want.check(t, fileOf(t, "a.csv", text), table.Format{}) })
	}
}
