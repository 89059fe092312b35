package table

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"hebbkit.local/hebbkit/internal/memory"
)

// arrayColumn numbers the arrays of a file that has several, as JATOS saves one for each session.
const arrayColumn = "array"

// deepest is the level of nesting below which a value stays JSON.
const deepest = 4

var (
	startsJSON = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`^\s*(\[\s*(\]\s*$|[{\[])|\{\s*")`)
	})
	listOfObjects = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^\s*\[\s*\{`) })
)

func isJSON(text string) bool {
	start := text[:min(len(text), 512)]
	return strings.ContainsAny(start, "[{") && startsJSON().MatchString(start)
}

// A jsonReader collects the rows of one file.
type jsonReader struct {
	format  Format
	names   []string
	packers map[string]*packer
	// arrays has the number of each row's array, or 0 for a row that is in none.
	arrays    []int
	lastArray int
}

// readJSON takes objects, in arrays or one after another, as jsPsych and its hosts save them, and pandas' tables.
func readJSON(text string, f Format) (*Table, error) {
	r := &jsonReader{format: f, packers: map[string]*packer{}}
	values := json.NewDecoder(strings.NewReader(text))
	for first := true; ; first = false {
		var value json.RawMessage
		err := values.Decode(&value)
		if errors.Is(err, io.EOF) {
			break
		}
		if err == nil {
			err = r.addValue(value, first && !values.More())
		}
		if err != nil {
			return nil, fmt.Errorf("reading JSON after byte %d: %w", values.InputOffset(), err)
		}
	}
	if r.names == nil {
		return nil, errEmpty
	}
	return r.table(), nil
}

func (r *jsonReader) table() *Table {
	t := &Table{Places: Places{files: []file{{}}}}
	var arrays packer
	for row, array := range r.arrays {
		t.rows = append(t.rows, int32(row+1))
		if array == 0 {
			arrays.add("")
		} else {
			arrays.add(strconv.Itoa(array))
		}
	}
	for _, name := range r.names {
		c := r.packers[name].column(name, ',')
		c.padTo(t.Rows())
		t.Columns = append(t.Columns, c)
	}
	if r.lastArray > 1 {
		t.addOwn(arrays.column(arrayColumn, ','))
	}
	return t
}

// A member is one of an object, or without a name, an element of an array.
type member struct {
	name  string
	value json.RawMessage
}

// members lists an object's in their order, or an array's elements. The JSON is known to be valid.
func members(value json.RawMessage) (all []member) {
	tokens := json.NewDecoder(bytes.NewReader(value))
	opening, _ := tokens.Token()
	for tokens.More() {
		var m member
		if opening == json.Delim('{') {
			name, _ := tokens.Token()
			m.name, _ = name.(string)
		}
		_ = tokens.Decode(&m.value)
		all = append(all, m)
	}
	return all
}

// addValue takes a value at the top of the file, which may be the only one.
func (r *jsonReader) addValue(value json.RawMessage, only bool) error {
	if value[0] != '{' || !only {
		return r.addRows(value, nil, 0)
	}
	own := members(value)
	if list := listIn(own[:min(1, len(own))], true); len(own) == 1 && list >= 0 {
		return r.addRows(unquoted(own[0].value), nil, 1)
	}
	rows, isTable := pandasRows(own)
	if !isTable {
		return r.addObject(own, nil, 0)
	}
	for _, cells := range rows {
		if err := r.addRow(cells, 0); err != nil {
			return err
		}
	}
	return nil
}

// addRows gives every row the members in shared, which are those of an object around the trials.
func (r *jsonReader) addRows(value json.RawMessage, shared []member, depth int) error {
	if value[0] != '[' && value[0] != '{' || depth > deepest {
		return fmt.Errorf("a row must be an object, and %s is not", Quote(string(value)))
	}
	if value[0] == '{' {
		return r.addObject(members(value), shared, depth)
	}
	array := 0
	for _, element := range members(value) {
		var err error
		if element.value[0] == '{' {
			if array == 0 {
				r.lastArray++
				array = r.lastArray
			}
			err = r.addRow(append(members(element.value), shared...), array)
		} else {
			err = r.addRows(element.value, shared, depth+1)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// addObject takes one that is in no array. It is a row, unless it holds the trials.
func (r *jsonReader) addObject(own, shared []member, depth int) error {
	at := listIn(own, false)
	if at < 0 {
		return r.addRow(append(own, shared...), 0)
	}
	list := unquoted(own[at].value)
	others := slices.DeleteFunc(slices.Delete(own, at, at+1), func(m member) bool { return m.name == pandasSchema })
	return r.addRows(list, others, depth+1)
}

// listIn returns the place of the member called trials or data, or anything, that is a list of objects, or -1.
func listIn(own []member, anyName bool) int {
	return slices.IndexFunc(own, func(m member) bool {
		return (anyName || m.name == "trials" || m.name == "data") && listOfObjects().Match(unquoted(m.value))
	})
}

// unquoted returns the JSON within a string, since some servers store the trials so. Any other value stays as it is.
func unquoted(value json.RawMessage) json.RawMessage {
	var text string
	if value[0] != '"' || json.Unmarshal(value, &text) != nil || !json.Valid([]byte(text)) {
		return value
	}
	return json.RawMessage(strings.TrimSpace(text))
}

func (r *jsonReader) addRow(cells []member, array int) error {
	r.addCells("", cells, 0)
	r.arrays = append(r.arrays, array)
	if len(r.names) > maxColumns {
		return fmt.Errorf("there are more than the limit of %d different names", maxColumns)
	}
	// Rows that each bring new names make a table that is far larger than its file.
	if size := float64(len(r.arrays)) * float64(len(r.names)); size > memory.Limit()/BytesPerCell {
		return memory.Check("the table", BytesPerCell*size, "leave out the values whose names keep changing")
	}
	return nil
}

// addCells names the members of an inner object with a dot, as in response.age.
func (r *jsonReader) addCells(prefix string, cells []member, depth int) {
	for _, m := range cells {
		name := prefix + m.name
		if m.value[0] == '{' && depth < deepest {
			r.addCells(name+".", members(m.value), depth+1)
			continue
		}
		column := r.packers[name]
		if column == nil {
			column = &packer{}
			r.packers[name] = column
			r.names = append(r.names, name)
		}
		for column.rows < len(r.arrays) {
			column.add("")
		}
		if column.rows == len(r.arrays) { // Otherwise the name came twice, and the first counts.
			column.add(escape(r.format.unlessMissing(jsonText(m.value))))
		}
	}
}

func jsonText(value json.RawMessage) (text string) {
	if value[0] == '"' || value[0] == 'n' { // null leaves the text empty.
		_ = json.Unmarshal(value, &text)
		return text
	}
	var compact bytes.Buffer
	_ = json.Compact(&compact, value)
	return unwrap(compact.String())
}
