package frame

import (
	"fmt"
	"math"
	"slices"

	"github.com/go-gota/gota/dataframe"
	"github.com/go-gota/gota/series"

	"hebbkit.local/hebbkit/internal/memory"
	"hebbkit.local/hebbkit/internal/work"
)

// A coding numbers the different values of some rows, in order of first appearance.
type coding struct {
	of    []int32 // for each of the rows
	count int
}

// recent remembers a number above 0 for each of the latest keys, far faster than a map. Keys may share a slot.
type recent [1 << 10]int32

func (r *recent) slot(hash uint64) *int32 { return &r[hash*0x9e3779b97f4a7c15>>54] }

// An encoder numbers keys as they come.
type encoder[K comparable] struct {
	index  map[K]int32 // from 1
	seen   []K
	latest recent
}

// newEncoder has room for the keys of a short column, since a map's growth would take longer than its use.
func newEncoder[K comparable](n int) encoder[K] {
	room := min(n, 2000)
	return encoder[K]{index: make(map[K]int32, room), seen: make([]K, 0, room)}
}

// code takes a key with a quick hash of it.
func (e *encoder[K]) code(key K, hash uint64) int32 {
	code := e.latest.slot(hash)
	if *code == 0 || e.seen[*code-1] != key {
		*code = e.index[key]
		if *code == 0 {
			e.seen = append(e.seen, key)
			*code, e.index[key] = int32(len(e.seen)), int32(len(e.seen))
		}
	}
	return *code - 1
}

// encode takes each position's key, with a quick hash of it.
func encode[K comparable](n int, key func(i int) (K, uint64)) coding {
	e, codes := newEncoder[K](n), memory.Make[int32](n)
	for i := range codes {
		codes[i] = e.code(key(i))
	}
	return coding{codes, len(e.seen)}
}

func numberKey(n uint64) (key, hash uint64) { return n, n ^ n>>32 }

func textKey(text string) (key string, hash uint64) {
	if n := len(text); n > 0 {
		hash = uint64(n) + uint64(text[0])<<8 + uint64(text[n/2])<<16 + uint64(text[n-1])<<24
	}
	return text, hash
}

// bits is the same for equal numbers, and for all that are missing.
func bits(v float64) uint64 {
	if math.IsNaN(v) {
		return math.Float64bits(math.NaN())
	}
	return math.Float64bits(v + 0) // adding 0 turns -0 into 0
}

func encodeSeries(s series.Series) coding {
	v := viewOf(s)
	if s.Type() != series.String {
		return encode(s.Len(), func(row int) (uint64, uint64) { return numberKey(bits(v.number(row))) })
	}
	e := newEncoder[string](s.Len())
	codes := memory.Make[int32](s.Len())
	for row, cell := range v.texts {
		switch {
		case row > 0 && isCopy(cell, v.texts[row-1]): // as most IDs and groups are
			codes[row] = codes[row-1]
		case cell.missing:
			codes[row] = e.code("", 0)
		default:
			codes[row] = e.code(textKey(cell.value))
		}
	}
	return coding{codes, len(e.seen)}
}

// refine splits each group by another coding. Groups keep their order, and their parts that of appearance.
func (c coding) refine(by coding) coding {
	if c.count <= 1 {
		return by
	}
	parts := coding{of: memory.Make[int32](len(c.of))}
	if pairs := c.count * by.count; pairs <= 4*len(c.of) {
		index := make([]int32, pairs) // from 1
		for i, group := range c.of {
			code := &index[int(group)*by.count+int(by.of[i])]
			if *code == 0 {
				parts.count++
				*code = int32(parts.count)
			}
			parts.of[i] = *code - 1
		}
	} else {
		parts = encode(len(c.of), func(i int) (uint64, uint64) {
			return numberKey(uint64(c.of[i])<<32 | uint64(by.of[i]))
		})
	}
	parents := coding{make([]int32, parts.count), c.count}
	for i, part := range parts.of {
		parents.of[part] = c.of[i]
	}
	place := make([]int32, parts.count)
	for i, part := range parents.order() {
		place[part] = int32(i)
	}
	for i, part := range parts.of {
		parts.of[i] = place[part]
	}
	return parts
}

// starts returns where each group begins in the order, and where the last ends.
func (c coding) starts() []int {
	starts := make([]int, c.count+1)
	for _, code := range c.of {
		starts[code+1]++
	}
	for code := range c.count {
		starts[code+1] += starts[code]
	}
	return starts
}

// order lists the positions group by group.
func (c coding) order() []int {
	next, order := c.starts(), memory.Make[int](len(c.of))
	for i, code := range c.of {
		order[next[code]] = i
		next[code]++
	}
	return order
}

func (c coding) groups() [][]int {
	if c.count == 1 {
		return [][]int{Rows(len(c.of))}
	}
	return c.cut(c.order())
}

// cut divides positions that are in the order of their groups.
func (c coding) cut(order []int) [][]int {
	starts := c.starts()
	groups := make([][]int, c.count)
	for code := range groups {
		groups[code] = slices.Clip(order[starts[code]:starts[code+1]])
	}
	return groups
}

// firsts returns each group's first position.
func (c coding) firsts() []int {
	firsts := make([]int, c.count)
	for i, code := range slices.Backward(c.of) {
		firsts[code] = i
	}
	return firsts
}

func combine(n int, codings []coding) coding {
	if len(codings) == 0 {
		return coding{memory.Make[int32](n), min(n, 1)}
	}
	for _, next := range codings[1:] {
		codings[0] = codings[0].refine(next)
	}
	return codings[0]
}

// groupBy returns the named columns, and the coding of their combinations.
func groupBy(df dataframe.DataFrame, by ...string) ([]series.Series, coding, error) {
	keys, err := find(df, by...)
	if err != nil {
		return nil, coding{}, err
	}
	return keys, combine(df.Nrow(), eachColumn(df.Nrow(), keys, encodeSeries)), nil
}

// Split groups rows by their values in the columns, in order of first
// appearance of each column's values within the groups of those before it.
func Split(rows []int, by ...Column) [][]int {
	if len(rows) == 0 {
		return nil
	}
	return combine(len(rows), eachColumn(len(rows), by, func(c Column) coding { return c.encode(rows) })).groupsOf(rows)
}

func (c Column) encode(rows []int) coding {
	if c.Numeric() {
		return encode(len(rows), func(i int) (uint64, uint64) { return numberKey(bits(c.Numbers[rows[i]])) })
	}
	return encode(len(rows), func(i int) (string, uint64) { return textKey(c.Text[rows[i]]) })
}

// groupsOf is groups for a coding of the given rows.
func (c coding) groupsOf(rows []int) [][]int {
	if slices.IsSorted(c.of) { // each group's rows come together already
		return c.cut(memory.Join(rows))
	}
	groups := c.groups()
	for _, group := range groups {
		for j, i := range group {
			group[j] = rows[i]
		}
	}
	return groups
}

// byGroup builds a frame whose rows start with their group's values of the by columns.
func byGroup(
	df dataframe.DataFrame, by, columns []string, fill func(rows []int, add func(values ...any)) error,
) dataframe.DataFrame {
	keys, groups, err := groupBy(df, by...)
	if err != nil {
		return Failed(err)
	}
	if err := checkNames(slices.Concat(by, columns)); err != nil {
		return Failed(err)
	}
	table, from := NewTable(columns...), []int{}
	for _, rows := range groups.groups() {
		err := fill(rows, func(values ...any) {
			table.Add(values...)
			from = append(from, rows[0])
		})
		if err != nil && len(by) > 0 {
			err = fmt.Errorf("where %v is %v: %w", by, valuesAt(work.Each(gather(keys, rows[:1]), unpack), 0), err)
		}
		if err != nil {
			return Failed(err)
		}
	}
	if table.err != nil {
		return Failed(table.err)
	}
	return assemble(append(gather(keys, from), eachColumn(len(from), table.columns, Column.pack)...))
}
