package frame

import (
	"errors"
	"fmt"
	"math"
	"regexp"
	"runtime/debug"
	"slices"
	"strings"
	"sync"

	"github.com/go-gota/gota/dataframe"
	"github.com/go-gota/gota/series"

	"hebbkit.local/hebbkit/internal/memory"
	"hebbkit.local/hebbkit/internal/table"
	"hebbkit.local/hebbkit/internal/work"
)

// ReadCSV is hebbkit.ReadCSV.
func ReadCSV(path string, format table.Format) dataframe.DataFrame {
	t, err := table.Read([]string{path}, table.Options{Format: format})
	if err != nil {
		return Failed(err)
	}
	return typed(t, t.Columns, func(converted []series.Series) {
		for i, s := range converted {
			if s.Type() != "" {
				*t.Columns[i] = table.Column{}
			}
		}
		// gota takes up to eight times a file's size, so what reading used is given back first.
		if t.Rows*len(t.Columns) > 1_000_000 {
			debug.FreeOSMemory()
		}
	})
}

// Typed gives some of a table's columns the types that their cells have.
func Typed(t *table.Table, columns []*table.Column) dataframe.DataFrame {
	return typed(t, columns, func([]series.Series) {})
}

// typed converts the text last, after a call that gets the other columns.
func typed(t *table.Table, columns []*table.Column, beforeText func([]series.Series)) dataframe.DataFrame {
	const perCell = 24
	if err := memory.Check(fmt.Sprintf("a frame of %d rows and %d columns", t.Rows, len(columns)), float64(t.Rows)*float64(len(columns))*perCell, "read fewer files at once"); err != nil {
		return Failed(err)
	}
	converted, err := work.Parallel(len(columns), func(i int) (series.Series, error) {
		c := columns[i]
		if c.IsText {
			return series.Series{}, nil
		}
		s, row, err := asNumbers(c, t.Rows)
		switch {
		case errors.Is(err, table.ErrAmbiguous):
			return s, t.ErrorAt(row, c, err)
		case err == nil:
			return s, nil
		}
		return asBooleans(c, t.Rows), nil
	})
	if err != nil {
		return Failed(err)
	}
	beforeText(converted)
	return assemble(eachColumn(t.Rows, Rows(len(columns)), func(i int) series.Series {
		if converted[i].Type() == "" {
			return asText(columns[i], t.Rows)
		}
		return converted[i]
	}))
}

// Untyped spells a frame out, so that it can be read as a file is.
func Untyped(df dataframe.DataFrame) *table.Table {
	return &table.Table{Rows: df.Nrow(), Columns: eachColumn(df.Nrow(), stored(df), func(s series.Series) *table.Column {
		c := &table.Column{Name: s.Name, IsText: s.Type() == series.String}
		for _, text := range unpack(s).Strings() {
			c.Add(strings.ToValidUTF8(strings.TrimSpace(text), "\uFFFD"))
		}
		return c
	})}
}

// idName matches the usual names of a column of IDs, in which 1.1 and 1.10 are two people.
var idName = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^(?i:(participant|subject|subj|sub|person|ppt|pid|worker|id)[ _.-]?(id|nr|no|num|number|code)?)$|[ _.-](?i:id)$|[a-z]I[Dd]$`)
})

var errNotNumbers = errors.New("not numbers")

// asNumbers reports an ambiguous number only if all the others are numbers.
func asNumbers(c *table.Column, rows int) (s series.Series, blame int, ambiguous error) {
	var numbers []element[float64]
	namesPeople, whole := idName().MatchString(c.Name), true
	for row, cell := range c.Cells() {
		v, err := cell.Number()
		switch text := cell.Text; {
		case table.IsIdentifier(text), namesPeople && strings.ContainsAny(strings.TrimSuffix(text, ".0"), ".,eE") && !table.IsMissing(text):
			return s, row, errNotNumbers
		case err != nil && !errors.Is(err, table.ErrAmbiguous):
			return s, row, errNotNumbers
		case err != nil && ambiguous == nil:
			blame, ambiguous = row, err
		}
		if row == 0 {
			numbers = memory.Make[element[float64]](rows)
		}
		numbers[row].value = v
		whole = whole && v == math.Trunc(v) && math.Abs(v) <= 1<<53
	}
	if whole {
		return asWhole(c.Name, numbers), blame, ambiguous
	}
	return newSeries(c.Name, series.Float, numbers), blame, ambiguous
}

// asBooleans has no type if the cells are anything else.
func asBooleans(c *table.Column, rows int) series.Series {
	var booleans []element[bool]
	for _, cell := range c.Cells() {
		e := element[bool]{value: strings.EqualFold(cell.Text, "true")}
		if e.missing = !e.value && !strings.EqualFold(cell.Text, "false"); e.missing && !table.IsMissing(cell.Text) {
			return series.Series{}
		}
		booleans = append(slices.Grow(booleans, rows-len(booleans)), e)
	}
	return newSeries(c.Name, series.Bool, booleans)
}

// asText shares the table's memory.
func asText(c *table.Column, rows int) series.Series {
	text := memory.Make[element[string]](rows)
	for row, cell := range c.Cells() {
		text[row].value = cell.Text
	}
	return newSeries(c.Name, series.String, text)
}
