package frame

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"reflect"
	"slices"

	"github.com/go-gota/gota/dataframe"
	"github.com/go-gota/gota/series"

	"hebbkit.local/hebbkit/internal/memory"
	"hebbkit.local/hebbkit/internal/work"
)

// A Table collects rows for a dataframe.
type Table struct {
	columns []Column
	rows    int
	room    int // the rows that memory allows
	err     error
}

// NewTable starts a table with the given column names.
func NewTable(names ...string) *Table {
	return &Table{
		columns: work.Each(names, func(name string) Column { return Column{Name: name} }),
		room:    int(memory.Limit()) / (memory.PerCell * max(1, len(names))),
		err:     checkNames(names),
	}
}

func checkNames(names []string) (err error) {
	seen := map[string]bool{}
	for _, name := range names {
		if seen[name] {
			err = fmt.Errorf("two columns are named %q", name)
		}
		seen[name] = true
	}
	return err
}

// Add appends a row of text, numbers and booleans. nil is a missing value.
func (t *Table) Add(values ...any) {
	if t == nil {
		return // Frame reports it
	}
	if t.err == nil && len(values) != len(t.columns) {
		t.err = fmt.Errorf("row %d has %d values for %d columns", t.rows+1, len(values), len(t.columns))
	}
	if t.err == nil && t.rows >= t.room {
		t.err = CheckSize(float64(t.rows+1), len(values))
	}
	for i := 0; t.err == nil && i < len(values); i++ {
		if !t.columns[i].add(values[i]) {
			t.err = fmt.Errorf("row %d: column %q cannot hold the %T %v",
				t.rows+1, t.columns[i].Name, values[i], values[i])
		}
	}
	t.rows++
}

// CheckSize refuses a frame that would not fit in memory.
func CheckSize(rows float64, columns int) error {
	return memory.Check(fmt.Sprintf("a frame of %.0f rows", rows),
		rows*float64(columns)*memory.PerCell, "ask for fewer or smaller runs")
}

// Frame returns the rows so far, or a frame that carries the first error.
func (t *Table) Frame() dataframe.DataFrame {
	if t == nil {
		return Failed(errors.New("the table is nil: start one with NewTable"))
	}
	if t.err != nil {
		return Failed(t.err)
	}
	return From(t.columns...)
}

// Expand repeats each row of labels beside all the rows of its table.
// The tables have the same columns, and are used up.
func Expand(labels dataframe.DataFrame, tables []*Table) dataframe.DataFrame {
	if len(tables) == 0 {
		return labels
	}
	names := append(labels.Names(), work.Each(tables[0].columns, func(c Column) string { return c.Name })...)
	sizes := make([]int, len(tables))
	size := 0
	err := cmp.Or(labels.Err, checkNames(names))
	for i, t := range tables {
		sizes[i], size, err = t.rows, size+t.rows, cmp.Or(err, t.err)
	}
	err = cmp.Or(err, CheckSize(float64(size), len(names)))
	if err != nil {
		return Failed(err)
	}
	values := eachColumn(size, Rows(len(tables[0].columns)), func(i int) series.Series {
		return joinColumns(names[labels.Ncol()+i], work.Each(tables, func(t *Table) (c Column) {
			c, t.columns[i] = t.columns[i], Column{}
			return c
		})).pack()
	})
	return assemble(append(gather(stored(labels), repeated(sizes)), values...))
}

func (c *Column) add(value any) bool {
	switch v := value.(type) { // the commonest, without reflection
	case int:
		return c.addNumber(float64(v), series.Int)
	case float64:
		return c.addNumber(v, series.Float)
	}
	switch v := reflect.ValueOf(value); {
	case v.CanInt():
		return c.addNumber(float64(v.Int()), series.Int)
	case v.CanUint():
		return c.addNumber(float64(v.Uint()), series.Int)
	case v.CanFloat():
		return c.addNumber(v.Float(), series.Float)
	case value == nil && !c.Numeric():
		c.Text = push(c.Text, "")
		return true
	case value == nil:
		c.nils++
		return c.addNumber(math.NaN(), series.Float)
	case v.Kind() == reflect.String, v.Kind() == reflect.Bool:
		text, kind := v.String(), series.String
		if v.Kind() == reflect.Bool {
			text, kind = fmt.Sprint(value), series.Bool
		}
		if c.kind != series.String {
			c.kind = kind
		}
		if c.nils > 0 && c.nils == len(c.Numbers) { // what came before was missing text
			c.Text, c.Numbers = make([]string, c.nils), nil
		}
		c.Text = push(c.Text, text)
		return len(c.Numbers) == 0
	}
	named, ok := value.(fmt.Stringer) // such as a model
	return ok && reflect.TypeOf(value).Kind() == reflect.Struct && c.add(named.String())
}

func (c *Column) addNumber(v float64, kind series.Type) bool {
	if c.kind != series.Float {
		c.kind = kind
	}
	c.Numbers = push(c.Numbers, v)
	return len(c.Text) == 0
}

// push is append, but always doubles: a frame of learning curves has 20,000 rows.
func push[T any](values []T, v T) []T {
	if len(values) == cap(values) {
		values = slices.Grow(values, len(values))
	}
	return append(values, v)
}

// From joins columns into a dataframe.
func From(columns ...Column) dataframe.DataFrame {
	if len(columns) == 0 {
		return assemble(nil)
	}
	return assemble(eachColumn(columns[0].Len(), columns, Column.pack))
}

// Failed is a dataframe that carries an error.
func Failed(err error) dataframe.DataFrame { return dataframe.DataFrame{Err: err} }
