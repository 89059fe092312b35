package table

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"hebbkit.local/hebbkit/internal/memory"
)

// A Kind is the type of a column.
type Kind int

// The kinds.
const (
	Number Kind = iota
	Boolean
	Text
)

// Values are the cells of a column, with their type.
type Values struct {
	Kind Kind
	// Numbers has NaN for a missing value, and 1 and 0 for true and false. It is nil for text.
	Numbers []float64
	// Text has "" for a missing value.
	Text []string
	// Notice says what was guessed of the numbers, if a user may not expect it.
	Notice string
}

// Values gives a column its type: numbers or booleans if all its cells that are not missing are, and otherwise text.
// decimal is the mark that the format states, or "". In a column of IDs, 1.1 and 1.10 are two people.
func (t *Table) Values(c *Column, decimal string, ofIDs bool) (Values, error) {
	if c.IsText {
		return c.text(), nil
	}
	var keep func(cell string) bool
	if ofIDs {
		keep = changesAsNumber
	}
	v := Values{Numbers: memory.Make[float64](c.rows)}
	var ambiguous error
	first := 0
	for _, p := range c.parts {
		r, blame, err := p.numbers(v.Numbers[first:], decimal, keep)
		if r.notice != "" && (v.Notice == "" || r.isText) {
			path, _ := t.of(first)
			v.Notice = inFile(path, "column "+Quote(c.Name)+" "+r.notice)
		}
		if r.isText {
			other := c.booleansOrText(v.Numbers)
			if r.notice != "" {
				other.Notice = v.Notice
			}
			return other, nil
		}
		if err != nil && ambiguous == nil { // It matters only if the other files have numbers too.
			ambiguous = t.ErrorAt(first+blame, c.Name, err)
		}
		first += p.rows
	}
	if c.hasOnlySpaces(v.Numbers) {
		return c.text(), nil
	}
	return v, ambiguous
}

// hasOnlySpaces is true of a column without any number in which some cell is a space, as the space bar's key is.
func (c *Column) hasOnlySpaces(numbers []float64) bool {
	if slices.ContainsFunc(numbers, func(v float64) bool { return !math.IsNaN(v) }) {
		return false
	}
	return slices.Contains(c.text().Text, " ")
}

// changesAsNumber is true of an ID such as 1.10 or 2e3. pandas adds .0 to whole numbers if any is missing.
func changesAsNumber(cell string) bool {
	if !strings.ContainsAny(strings.TrimSuffix(cell, ".0"), ".,eE") {
		return false
	}
	v, ok := ParseNumber(cell)
	return ok && strconv.FormatFloat(v, 'g', -1, 64) != cell
}

// booleansOrText takes room for the booleans.
func (c *Column) booleansOrText(room []float64) Values {
	booleans := room[:0]
	for _, p := range c.parts {
		for _, cell := range p.cells() {
			cell = strings.TrimSpace(cell)
			switch {
			case strings.EqualFold(cell, "true"):
				booleans = append(booleans, 1)
			case strings.EqualFold(cell, "false"):
				booleans = append(booleans, 0)
			case IsMissing(cell):
				booleans = append(booleans, math.NaN())
			default:
				return c.text()
			}
		}
	}
	return Values{Kind: Boolean, Numbers: booleans}
}

// text shares the column's memory.
func (c *Column) text() Values {
	text := memory.Make[string](c.rows)[:0]
	for _, p := range c.parts {
		for _, cell := range p.cells() {
			text = append(text, unguard(cell))
		}
	}
	return Values{Kind: Text, Text: text}
}

// BytesPerCell is about the memory that a cell takes while a table becomes a frame.
const BytesPerCell = 24
