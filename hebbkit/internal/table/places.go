package table

import (
	"fmt"
	"sort"
	"strconv"
	"strings"
	"unicode/utf8"
)

// Places says where each row of a table came from, for messages. The zero value counts the rows from 1.
type Places struct {
	// FileColumn is the name of the column that was added to name each row's file, or "" if none was.
	FileColumn string

	files []file
	rows  []int32 // These are the rows' numbers in their files, as a spreadsheet counts.
}

// A file holds the rows of a table from first on.
type file struct {
	path          string
	first, header int
	nameless      bool
}

// Path is that of the first file, or "" if there was none.
func (p Places) Path() string {
	if p.files == nil {
		return ""
	}
	return p.files[0].path
}

// HasHeader reports whether the first file named its columns.
func (p Places) HasHeader() bool { return p.files != nil && !p.files[0].nameless }

func (p Places) of(row int) (path string, number int) {
	if p.files == nil {
		return "", row + 1
	}
	next := sort.Search(len(p.files), func(i int) bool { return p.files[i].first > row })
	return p.files[next-1].path, int(p.rows[row])
}

func inFile(path, text string) string {
	if path == "" {
		return text
	}
	return path + ": " + text
}

// ErrorAt begins an error with the file, the row and the column.
func (p Places) ErrorAt(row int, column string, err error) error {
	path, number := p.of(row)
	return fmt.Errorf("%s, column %s: %w", inFile(path, spellRows([]int{number})), Quote(column), err)
}

// ErrorInHeader begins an error with the first file and the row of its names.
func (p Places) ErrorInHeader(err error) error {
	if p.files == nil || p.files[0].header == 0 {
		return p.ErrorInFile(err)
	}
	return p.ErrorInFile(fmt.Errorf("row %d: %w", p.files[0].header, err))
}

// ErrorInFile begins an error with the first file.
func (p Places) ErrorInFile(err error) error {
	return fmt.Errorf("%s%w", inFile(p.Path(), ""), err)
}

// Describe names some of a table's rows, in ascending order, by their files and their numbers there.
func (p Places) Describe(rows []int) string {
	var places []notice
	for _, row := range rows {
		path, number := p.of(row)
		if places == nil || places[len(places)-1].path != path {
			places = append(places, notice{path: path})
		}
		last := &places[len(places)-1]
		last.rows = append(last.rows, number)
	}
	return spellPlaces(places)
}

// A notice tells the user what was done with a file, or with some of its rows.
type notice struct {
	what, path string
	rows       []int
}

// note adds rows to the notice that says what was done with them.
func (t *Table) note(what string, rows ...int) {
	for i := range t.notices {
		if t.notices[i].what == what {
			t.notices[i].rows = append(t.notices[i].rows, rows...)
			return
		}
	}
	t.notices = append(t.notices, notice{what: what, rows: rows})
}

// Notices says what was guessed or passed over. Files that were treated alike share one notice.
func (t *Table) Notices() []string {
	var kinds []string
	alike := map[string][]notice{}
	for _, n := range t.notices {
		if alike[n.what] == nil {
			kinds = append(kinds, n.what)
		}
		alike[n.what] = append(alike[n.what], n)
	}
	texts := make([]string, len(kinds))
	for i, what := range kinds {
		texts[i] = spellPlaces(alike[what]) + ": " + what
	}
	return texts
}

func spellPlaces(places []notice) string {
	const most = 5
	var each []string
	for _, n := range places[:min(len(places), most)] {
		switch {
		case n.rows == nil:
			each = append(each, n.path)
		case n.path == "":
			each = append(each, spellRows(n.rows))
		default:
			each = append(each, n.path+", "+spellRows(n.rows))
		}
	}
	if len(places) > most {
		each = append(each, fmt.Sprintf("and likewise in %d more files", len(places)-most))
	}
	return strings.Join(each, "; ")
}

// spellRows writes ascending numbers as "rows 1–3, 7".
func spellRows(rows []int) string {
	const mostRuns = 10
	if len(rows) == 1 {
		return fmt.Sprint("row ", rows[0])
	}
	var runs []string
	for len(rows) > 0 && len(runs) < mostRuns {
		n := 1
		for n < len(rows) && rows[n] == rows[0]+n {
			n++
		}
		run := strconv.Itoa(rows[0])
		if n > 1 {
			run += fmt.Sprint("–", rows[n-1])
		}
		runs, rows = append(runs, run), rows[n:]
	}
	text := "rows " + strings.Join(runs, ", ")
	if len(rows) > 0 {
		text += fmt.Sprintf(" and %d more", len(rows))
	}
	return text
}

// Quote returns a cell in quotes and short enough for a message.
func Quote(cell string) string {
	const longest = 60
	if utf8.RuneCountInString(cell) > longest {
		return fmt.Sprintf("%.*q…", longest, cell)
	}
	return fmt.Sprintf("%q", cell)
}

// List quotes the first of some cells.
func List(cells []string) string {
	const most = 30
	var quoted []string
	for _, cell := range cells[:min(len(cells), most)] {
		quoted = append(quoted, Quote(cell))
	}
	if len(cells) > most {
		return fmt.Sprintf("%s and %d more", strings.Join(quoted, ", "), len(cells)-most)
	}
	return strings.Join(quoted, ", ")
}
