package dataset

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"hebbkit.local/hebbkit/frame"
	"hebbkit.local/hebbkit/internal/memory"
	"hebbkit.local/hebbkit/internal/table"
	"hebbkit.local/hebbkit/internal/work"
)

// absent stands for the number of a column that a table does not have.
const absent = -1

// A sheet reads a frame's columns by role, in the rows that are trials.
type sheet struct {
	frame.Sheet
	columns [roles]int
	recode  [roles]map[string]string
	rows    []int32
	// levels keeps the columns that have been looked at, in all the frame's rows.
	levels map[int]values
}

func newSheet(trials frame.Sheet, o Options) (*sheet, error) {
	names, err := newNaming(o.Columns)
	if err != nil {
		return nil, err
	}
	s := &sheet{Sheet: trials, rows: memory.Make[int32](trials.Rows()), levels: map[int]values{}}
	for row := range s.rows {
		s.rows[row] = int32(row)
	}
	s.columns, err = names.locate(trials)
	if err != nil {
		return nil, s.ErrorInHeader(err)
	}
	for _, ours := range slices.Sorted(maps.Keys(o.Recode)) {
		of, err := roleNamed(ours)
		if err != nil {
			return nil, fmt.Errorf("cannot recode %q: %w", ours, err)
		}
		if !s.has(of) {
			return nil, s.errorf("there is no column for %s to recode; map one, as in %[1]s=NAME", ours)
		}
		s.recode[of] = maps.Clone(o.Recode[ours])
	}
	// Every role but the reaction time is read by its levels, which all cores can find at once.
	var columns []int
	for of, column := range s.columns {
		if column != absent && role(of) != roleRT && role(of) != roleRTms {
			columns = append(columns, column)
		}
	}
	for _, v := range work.Map(columns, s.findLevels) {
		s.levels[v.column] = v
	}
	return s, nil
}

func (s *sheet) has(of role) bool { return s.columns[of] != absent }

// fileColumn is the one that the reader added to name each row's file.
func fileColumn(s frame.Sheet) int {
	if s.FileColumn == "" {
		return absent
	}
	return slices.Index(s.Names, s.FileColumn)
}

func (s *sheet) errorf(format string, args ...any) error {
	return s.ErrorInFile(fmt.Errorf(format, args...))
}

// errorAt takes a row of the frame.
func (s *sheet) errorAt(row int32, column int, err error) error {
	if column == absent {
		return s.ErrorInFile(err)
	}
	return s.ErrorAt(int(row), s.Names[column], err)
}

// A values is a column's different cells, and which of them each trial has. A missing value is "".
type values struct {
	cells  []string
	of     []int32
	column int
	sheet  *sheet
}

func (s *sheet) findLevels(column int) values {
	levels := s.Levels
	if column == s.columns[roleParticipant] {
		levels = s.IDs
	}
	cells, of := levels(column)
	return values{cells: work.Each(cells, strings.TrimSpace), of: of, column: column}
}

// inAllRows has a place in of for each row of the frame, whether or not it is a trial.
func (s *sheet) inAllRows(column int) values {
	if _, known := s.levels[column]; !known {
		s.levels[column] = s.findLevels(column)
	}
	return s.levels[column]
}

// valuesOf leaves out the cells that no trial has.
func (s *sheet) valuesOf(column int) values {
	all := s.inAllRows(column)
	if len(s.rows) == s.Rows() && column != s.columns[roleParticipant] {
		return values{slices.Clone(all.cells), all.of, column, s}
	}
	v := values{of: memory.Make[int32](len(s.rows)), column: column, sheet: s}
	codes := slices.Repeat([]int32{absent}, len(all.cells))
	for trial, row := range s.rows {
		cell := all.of[row]
		if codes[cell] == absent {
			codes[cell] = int32(len(v.cells))
			v.cells = append(v.cells, all.cells[cell])
		}
		v.of[trial] = codes[cell]
	}
	return v
}

// values recodes a role's cells. It gives a column that is absent one cell, with the text to assume.
func (s *sheet) values(of role, assumed string) values {
	if !s.has(of) {
		return values{[]string{assumed}, make([]int32, len(s.rows)), absent, s}
	}
	v := s.valuesOf(s.columns[of])
	recoded := slices.Sorted(maps.Keys(s.recode[of]))
	for i, cell := range v.cells {
		for _, theirs := range recoded {
			if v.is(cell, theirs) {
				v.cells[i] = s.recode[of][theirs]
			}
		}
	}
	return v
}

// is reports whether a cell is the value that a user named. Among numbers, all marks of a missing value are one.
func (v values) is(cell, named string) bool {
	return table.Same(cell, named) || cell == "" && table.IsMissing(named) && !v.sheet.IsText(v.column)
}

// keep drops the other trials, and returns their rows.
func (s *sheet) keep(wanted func(trial int) bool) (dropped []int) {
	rows := memory.Make[int32](len(s.rows))[:0]
	for trial, row := range s.rows {
		if wanted(trial) {
			rows = append(rows, row)
		} else {
			dropped = append(dropped, int(row))
		}
	}
	s.rows = rows
	return dropped
}

// noteDropped says which rows were dropped and why, if any were.
func (s *sheet) noteDropped(rows []int, why string) {
	if rows != nil {
		work.Watch.Notice(s.Describe(rows) + ": " + why)
	}
}

// blame puts an error at the first trial with a cell.
func (v values) blame(cell int, err error) error {
	return v.sheet.errorAt(v.sheet.rows[slices.Index(v.of, int32(cell))], v.column, err)
}

// texts lists the different cells, in any case, that are not missing.
func (v values) texts() (texts []string) {
	const most = 1000
	for _, cell := range v.cells {
		isListed := func(text string) bool { return table.Same(text, cell) }
		if len(texts) < most && !table.IsMissing(cell) && !slices.ContainsFunc(texts, isListed) {
			texts = append(texts, cell)
		}
	}
	return texts
}

// mustHave refuses a value that occurs nowhere, since it is most likely mistyped.
func (v values) mustHave(texts []string) error {
	for _, text := range texts {
		if !slices.ContainsFunc(v.cells, func(cell string) bool { return v.is(cell, text) }) {
			name := table.Quote(v.sheet.Names[v.column])
			return fmt.Errorf("column %s has no %q; it has %s", name, text, table.List(v.texts()))
		}
	}
	return nil
}

// parse gives each different cell its meaning. A cell without one is not what is wanted.
func parse[T any](v values, want string, meaning func(cell string) (T, bool)) ([]T, error) {
	meanings := make([]T, len(v.cells))
	for i, cell := range v.cells {
		var ok bool
		meanings[i], ok = meaning(cell)
		if !ok {
			return nil, v.refuse(i, want)
		}
	}
	return meanings, nil
}

func (v values) refuse(cell int, want string) error {
	if v.cells[cell] == "" {
		return v.blame(cell, fmt.Errorf("the cell is empty, but must be %s", want))
	}
	return v.blame(cell, fmt.Errorf("%s is not %s", table.Quote(v.cells[cell]), want))
}

// numbers gives each different cell its number, which is NaN for a missing value.
func (v values) numbers() ([]float64, error) {
	decimal := ""
	if v.column != absent && v.sheet.IsNumeric(v.column) {
		decimal = "." // The reader has settled the marks, and the frame has spelt the numbers out again.
	}
	numbers, cell, err := table.Numbers(v.cells, decimal)
	if err != nil {
		return nil, v.blame(cell, err)
	}
	return numbers, nil
}

// finiteNumbers also refuses a missing value.
func (v values) finiteNumbers(want string) ([]float64, error) {
	numbers, err := v.numbers()
	if cell := slices.IndexFunc(numbers, func(n float64) bool { return !isFinite(n) }); cell >= 0 {
		return nil, v.refuse(cell, want)
	}
	return numbers, err
}

// isFinite is true of a number that a [Trial] can hold.
func isFinite(v float64) bool { return math.Abs(v) <= math.MaxFloat32 }
