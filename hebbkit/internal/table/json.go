package table

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"regexp"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

var startsJSON = regexp.MustCompile(`^\x{FEFF}?\s*(\[\s*(\]\s*$|[{\[])|\{\s*")`)

// readJSON takes objects, in arrays or one after another, as jsPsych and its hosts save them.
func readJSON(text io.Reader, o Options) (*Table, error) {
	r := jsonReader{Table: &Table{Files: []File{{HeaderRow: 1}}, lines: []int32{}}, options: o, named: map[string]*Column{}}
	for values := json.NewDecoder(transform.NewReader(text, unicode.BOMOverride(transform.Nop))); ; {
		var value json.RawMessage
		err := values.Decode(&value)
		if errors.Is(err, io.EOF) {
			break
		}
		if err == nil {
			err = r.addRows(value, nil, 0)
		}
		if err != nil {
			return nil, fmt.Errorf("reading JSON after byte %d: %w", values.InputOffset(), err)
		}
	}
	for _, c := range r.Columns {
		c.padTo(r.Rows)
	}
	if r.Columns == nil {
		return nil, errEmpty
	}
	return r.Table, nil
}

type jsonReader struct {
	*Table
	options Options
	named   map[string]*Column
}

type member struct {
	name  string
	value json.RawMessage
}

// members lists an object's in their order, or an array's elements. The JSON is known to be valid.
func members(value json.RawMessage) (all []member) {
	tokens := json.NewDecoder(bytes.NewReader(value))
	for opening, _ := tokens.Token(); tokens.More(); {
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

const deepest = 4 // below which a value stays JSON

var listOfObjects = regexp.MustCompile(`^\[\s*\{`)

// addRows gives every row the members in shared: those of an object around the trials.
func (r *jsonReader) addRows(value json.RawMessage, shared []member, depth int) error {
	if value[0] != '[' && value[0] != '{' || depth > deepest {
		return fmt.Errorf("a row must be an object, and %s is not", Quote(string(value)))
	}
	own := members(value)
	if value[0] == '[' {
		for _, m := range own {
			if err := r.addRows(m.value, shared, depth+1); err != nil {
				return err
			}
		}
		return nil
	}
	for i, m := range own {
		if depth == 0 && (m.name == "trials" || m.name == "data") && listOfObjects.Match(m.value) {
			return r.addRows(m.value, append(own[:i:i], own[i+1:]...), depth+1)
		}
	}
	r.addCells("", append(own, shared...), 0)
	r.Rows++
	if r.lines = append(r.lines, int32(r.Rows)); len(r.Columns) > maxColumns {
		return fmt.Errorf("there are more than the limit of %d different names", maxColumns)
	}
	return nil
}

// addCells names the members of an inner object with a dot, as in response.age.
func (r *jsonReader) addCells(prefix string, cells []member, depth int) {
	for _, m := range cells {
		if m.value[0] == '{' && depth < deepest {
			r.addCells(prefix+m.name+".", members(m.value), depth+1)
			continue
		}
		c := r.named[prefix+m.name]
		if c == nil {
			c = &Column{Name: prefix + m.name}
			r.named[c.Name], r.Columns = c, append(r.Columns, c)
		}
		if c.padTo(r.Rows); c.rows == r.Rows { // or else the name came twice
			c.Add(r.options.value(jsonText(m.value)))
		}
	}
}

func jsonText(value json.RawMessage) (text string) {
	if value[0] == '"' || value[0] == 'n' { // null leaves it empty
		_ = json.Unmarshal(value, &text)
		return strings.TrimSpace(text)
	}
	var compact bytes.Buffer
	_ = json.Compact(&compact, value)
	return unwrap(strings.ToValidUTF8(compact.String(), "\uFFFD"))
}
