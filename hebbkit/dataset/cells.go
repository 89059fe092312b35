package dataset

import (
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"hebbkit.local/hebbkit/internal/memory"
	"hebbkit.local/hebbkit/internal/table"
)

// A sheet reads a table's columns by role, in the rows that are trials.
type sheet struct {
	*table.Table
	columns [roles]*table.Column // nil for one that is absent
	recode  [roles]map[string]string
	rows    []int32
}

// A values is a column's different cells after recoding, and which of them each trial has.
type values struct {
	cells  []table.Cell
	of     []int32
	column *table.Column
	sheet  *sheet
}

// values gives a column that is absent one cell, with the text to assume.
func (s *sheet) values(of role, assumed string) values {
	if s.columns[of] == nil {
		return values{[]table.Cell{{Text: assumed}}, make([]int32, len(s.rows)), nil, s}
	}
	v, recoded := s.valuesOf(s.columns[of]), slices.Sorted(maps.Keys(s.recode[of]))
	for i, cell := range v.cells {
		for _, theirs := range recoded {
			if table.Same(cell.Text, theirs) {
				v.cells[i] = table.Cell{Text: s.recode[of][theirs]}
			}
		}
	}
	return v
}

func (s *sheet) valuesOf(c *table.Column) values {
	v, index := values{of: memory.Make[int32](len(s.rows))[:0], column: c, sheet: s}, map[table.Cell]int32{}
	var short [256]int32 // the latest code by a cell's length and last byte, which mostly spares the map
	for row, cell := range c.Cells() {
		if len(v.of) == len(s.rows) || int32(row) != s.rows[len(v.of)] {
			continue
		}
		code := &short[0]
		if n := len(cell.Text); n > 0 {
			code = &short[cell.Text[n-1]+byte(n<<4)]
		}
		if v.cells == nil || cell != v.cells[*code] {
			var seen bool
			if *code, seen = index[cell]; !seen {
				*code, index[cell], v.cells = int32(len(v.cells)), int32(len(v.cells)), append(v.cells, cell)
			}
		}
		v.of = append(v.of, *code)
	}
	return v
}

// keep drops the other trials.
func (s *sheet) keep(wanted func(trial int) bool) {
	rows := memory.Make[int32](len(s.rows))[:0]
	for trial, row := range s.rows {
		if wanted(trial) {
			rows = append(rows, row)
		}
	}
	s.rows = rows
}

// blame puts an error at the first trial with a cell.
func (v values) blame(cell int, err error) error {
	return v.sheet.ErrorAt(int(v.sheet.rows[slices.Index(v.of, int32(cell))]), v.column, err)
}

// texts lists the different cells, in any case, that are not missing.
func (v values) texts() (texts []string) {
	const most = 1000
	for _, cell := range v.cells {
		if len(texts) < most && !table.IsMissing(cell.Text) && !slices.ContainsFunc(texts, func(text string) bool { return table.Same(text, cell.Text) }) {
			texts = append(texts, cell.Text)
		}
	}
	return texts
}

// parse gives each different cell its meaning. A cell without one is not what is wanted.
func parse[T any](v values, want string, meaning func(table.Cell) (T, error)) ([]T, error) {
	meanings := make([]T, len(v.cells))
	for i, cell := range v.cells {
		var err error
		switch meanings[i], err = meaning(cell); {
		case errors.Is(err, errInvalid) && cell.Text == "":
			return nil, v.blame(i, fmt.Errorf("the cell is empty, but must be %s", want))
		case errors.Is(err, errInvalid):
			return nil, v.blame(i, fmt.Errorf("%s is not %s", table.Quote(cell.Text), want))
		case err != nil:
			return nil, v.blame(i, err)
		}
	}
	return meanings, nil
}

var errInvalid = errors.New("invalid")

func lookUp[T any](words map[string]T) func(table.Cell) (T, error) {
	return func(cell table.Cell) (T, error) {
		meaning, known := words[strings.ToLower(cell.Text)]
		if v, err := cell.Number(); !known && err == nil {
			meaning, known = words[fmt.Sprint(v)]
		}
		if !known {
			return meaning, errInvalid
		}
		return meaning, nil
	}
}

type phase int

const (
	inTraining phase = iota
	inTest
	inPractice
)

var phaseWords = map[string]phase{
	"train": inTraining, "training": inTraining, "test": inTest, "testing": inTest,
	"practice": inPractice, "practise": inPractice, "prac": inPractice,
}

// Excel saves TRUE and FALSE in its own language.
var choiceWords = func() map[string]Choice {
	words := map[string]Choice{"missed": Missed, "NaN": Missed}
	for word := range strings.FieldsSeq("1 accept yes y true wahr vrai verdadero verdadeiro vero waar") {
		words[word] = Accept
	}
	for word := range strings.FieldsSeq("0 reject no n false falsch faux falso onwaar") {
		words[word] = Reject
	}
	return words
}()

// name accepts more than table.IsMissing does, as "none" is a good name for a group.
func name(cell table.Cell) (string, error) {
	if slices.Contains([]string{"", "NA", "NaN", "nan", "#N/A"}, cell.Text) {
		return "", errInvalid
	}
	return strings.Clone(norm.NFC.String(cell.Text)), nil // so that an accent typed in two ways does not split a group
}

func finiteNumber(cell table.Cell) (float64, error) {
	v, err := cell.Number()
	if err == nil && !(math.Abs(v) <= math.MaxFloat32) {
		err = errInvalid
	}
	return v, err
}
