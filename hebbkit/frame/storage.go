package frame

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"unsafe"

	"github.com/go-gota/gota/dataframe"
	"github.com/go-gota/gota/series"

	"hebbkit.local/hebbkit/internal/memory"
	"hebbkit.local/hebbkit/internal/spelling"
	"hebbkit.local/hebbkit/internal/work"
)

// gota reaches each cell through an interface, and copies a column whenever it
// changes hands. That costs ten times the work itself, so this file, and no other,
// uses gota's memory directly. layout.go holds these types to gota's own.
type (
	element[T any] struct {
		value   T
		missing bool
	}
	gotaSeries struct {
		Name     string
		elements series.Elements
		kind     series.Type
		Err      error
	}
	gotaFrame struct {
		columns      []series.Series
		ncols, nrows int
		Err          error
	}
)

// stored returns the frame's own columns, which must not be changed or given to another frame.
func stored(df dataframe.DataFrame) []series.Series {
	if errLayout != nil {
		return nil
	}
	return slices.Clip((*gotaFrame)(unsafe.Pointer(&df)).columns)
}

// isCopy is true of two cells that share their text. That is quicker to see than that they are equal.
func isCopy(a, b element[string]) bool {
	return unsafe.StringData(a.value) == unsafe.StringData(b.value) &&
		len(a.value) == len(b.value) && a.missing == b.missing
}

func mirror(s *series.Series) *gotaSeries { return (*gotaSeries)(unsafe.Pointer(s)) }

// elements needs the T that goes with the column's type.
func elements[T any](s series.Series) []element[T] {
	held := reflect.ValueOf(mirror(&s).elements)
	return unsafe.Slice((*element[T])(held.UnsafePointer()), held.Len())
}

// newSeries takes the elements as its own.
func newSeries[T any](name string, kind series.Type, values []element[T]) series.Series {
	s := series.New([]bool{}, kind, name)
	if errLayout != nil {
		return s
	}
	held := &mirror(&s).elements
	*held = reflect.NewAt(reflect.TypeOf(*held), unsafe.Pointer(&values)).Elem().Interface().(series.Elements)
	return s
}

// assemble takes columns of one length as its own. As in gota, it numbers names that are empty or repeated.
func assemble(columns []series.Series) dataframe.DataFrame {
	if errLayout != nil {
		return Failed(errLayout)
	}
	if len(columns) == 0 {
		return Failed(errors.New("a frame needs at least one column"))
	}
	empty := make([]series.Series, len(columns))
	for i, s := range columns {
		empty[i] = s.Empty()
		if s.Len() != columns[0].Len() {
			return Failed(fmt.Errorf("column %q has %d rows, and %q has %d",
				s.Name, s.Len(), columns[0].Name, columns[0].Len()))
		}
	}
	df := dataframe.New(empty...)
	for i, name := range df.Names() {
		columns[i].Name = name
	}
	*(*gotaFrame)(unsafe.Pointer(&df)) = gotaFrame{columns: columns, ncols: len(columns), nrows: columns[0].Len()}
	return df
}

// wholeMark names a column that lies just past the end of a frame's own. A gota frame has no
// other room for a mark that stays with it from cell to cell, and that no copy inherits.
const wholeMark = "show every row"

// shownWhole marks a frame that nobody else has yet.
func shownWhole(df dataframe.DataFrame) dataframe.DataFrame {
	if errLayout != nil {
		return df
	}
	own := (*gotaFrame)(unsafe.Pointer(&df))
	own.columns = append(own.columns, series.Series{Name: wholeMark})[:df.Ncol()]
	return df
}

func isShownWhole(df dataframe.DataFrame) bool {
	if errLayout != nil {
		return false
	}
	columns := (*gotaFrame)(unsafe.Pointer(&df)).columns
	return cap(columns) > len(columns) && columns[:cap(columns)][len(columns)].Name == wholeMark
}

// eachColumn uses all cores if there are enough rows to repay that.
func eachColumn[From, To any](rows int, columns []From, do func(From) To) []To {
	if rows > 5000 {
		return work.Map(columns, do)
	}
	return work.Each(columns, do)
}

// find returns the named columns as they are stored.
func find(df dataframe.DataFrame, names ...string) ([]series.Series, error) {
	if err := cmp.Or(df.Err, errLayout); err != nil {
		return nil, err
	}
	all, found := stored(df), make([]series.Series, len(names))
	for i, name := range names {
		at := slices.IndexFunc(all, func(s series.Series) bool { return s.Name == name })
		if at < 0 {
			return nil, errNoColumn(name, df.Names())
		}
		found[i] = all[at]
	}
	return found, nil
}

// errNoColumn lists a narrow frame's columns, and only the nearest few of a wide one's.
func errNoColumn(name string, names []string) error {
	const narrow, few = 12, 5
	nearest, guess := spelling.Nearest(name, names, few), ""
	if len(nearest) > 0 && spelling.Close(name, nearest[0]) {
		guess = fmt.Sprintf(". Did you mean %q?", nearest[0])
	}
	if len(names) <= narrow {
		return fmt.Errorf("no column %q; the frame has %s%s", name, strings.Join(names, ", "), guess)
	}
	return fmt.Errorf("no column %q; the nearest of the frame's %d are %s%s",
		name, len(names), strings.Join(nearest, ", "), guess)
}

// gather copies the rows of columns, or all if rows is nil. Row -1 is missing.
func gather(columns []series.Series, rows []int) []series.Series {
	size := len(rows)
	if rows == nil && len(columns) > 0 {
		size = columns[0].Len()
	}
	return eachColumn(size, columns, func(s series.Series) series.Series {
		switch s.Type() {
		case series.String:
			return gatherAs[string](s, rows, element[string]{})
		case series.Int:
			return gatherAs(s, rows, element[int]{0, true})
		case series.Bool:
			return gatherAs(s, rows, element[bool]{false, true})
		}
		return gatherAs(s, rows, element[float64]{math.NaN(), false})
	})
}

func gatherAs[T any](s series.Series, rows []int, missing element[T]) series.Series {
	from := elements[T](s)
	if rows == nil {
		return newSeries(s.Name, s.Type(), memory.Join(from))
	}
	to := memory.Make[element[T]](len(rows))
	for i, row := range rows {
		if row < 0 {
			to[i] = missing
		} else {
			to[i] = from[row]
		}
	}
	return newSeries(s.Name, s.Type(), to)
}

// A view reads a column in place. Only one of its slices is set.
type view struct {
	name     string
	floats   []element[float64]
	ints     []element[int]
	booleans []element[bool]
	texts    []element[string]
}

func viewOf(s series.Series) view {
	switch s.Type() {
	case series.String:
		return view{name: s.Name, texts: elements[string](s)}
	case series.Int:
		return view{name: s.Name, ints: elements[int](s)}
	case series.Bool:
		return view{name: s.Name, booleans: elements[bool](s)}
	}
	return view{name: s.Name, floats: elements[float64](s)}
}

// number is NaN for text.
func (v *view) number(row int) float64 {
	switch {
	case v.floats != nil && !v.floats[row].missing:
		return v.floats[row].value
	case v.ints != nil && !v.ints[row].missing:
		return float64(v.ints[row].value)
	case v.booleans != nil && !v.booleans[row].missing:
		return indicator(v.booleans[row].value)
	}
	return math.NaN()
}

func (v *view) missing(row int) bool {
	if v.texts != nil {
		return v.text(row) == ""
	}
	return math.IsNaN(v.number(row))
}

func (v *view) text(row int) string {
	if v.texts != nil && !v.texts[row].missing {
		return v.texts[row].value
	}
	return v.spell(row)
}

func (v *view) spell(row int) string {
	switch number := v.number(row); {
	case math.IsNaN(number):
		return ""
	case v.booleans != nil:
		return strconv.FormatBool(number == 1)
	case v.ints != nil:
		return strconv.Itoa(v.ints[row].value)
	default:
		return strconv.FormatFloat(number, 'g', -1, 64)
	}
}

func unpack(s series.Series) Column {
	c := Column{Name: s.Name, kind: s.Type()}
	switch c.kind {
	case series.String:
		c.Text = unpackAs(s, "", func(v string) string { return v })
	case series.Bool:
		c.Text = unpackAs(s, "", strconv.FormatBool)
	case series.Int:
		c.Numbers = unpackAs(s, math.NaN(), func(v int) float64 { return float64(v) })
	default:
		c.Numbers = unpackAs(s, math.NaN(), func(v float64) float64 { return v })
	}
	return c
}

func unpackRows(s series.Series, rows []int) Column {
	return unpack(gather([]series.Series{s}, rows)[0])
}

func unpackAs[T, To any](s series.Series, missing To, convert func(T) To) []To {
	values := memory.Make[To](s.Len())
	for row, e := range elements[T](s) {
		values[row] = missing
		if !e.missing {
			values[row] = convert(e.value)
		}
	}
	return values
}

func (c Column) pack() series.Series {
	switch c.kind {
	case series.String:
		return packAs(c, c.kind, c.Text, func(v string) element[string] { return element[string]{v, false} })
	case series.Bool:
		return packAs(c, c.kind, c.Text, func(v string) element[bool] { return element[bool]{v == "true", v == ""} })
	case series.Int:
		return packAs(c, c.kind, c.Numbers, wholeElement)
	}
	return packAs(c, series.Float, c.Numbers, func(v float64) element[float64] { return element[float64]{v, false} })
}

func wholeElement(v float64) element[int] {
	if math.IsNaN(v) {
		return element[int]{0, true}
	}
	return element[int]{int(v), false}
}

func packAs[From, T any](c Column, kind series.Type, values []From, convert func(From) element[T]) series.Series {
	cells := memory.Make[element[T]](len(values))
	for row, v := range values {
		cells[row] = convert(v)
	}
	return newSeries(c.Name, kind, cells)
}
