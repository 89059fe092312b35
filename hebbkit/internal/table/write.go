package table

import (
	"bufio"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"
)

// An Output is a column to write.
type Output struct {
	Name string
	Values
	// Whole writes numbers without an exponent, and OfIDs is as for [Table.Values].
	Whole, OfIDs bool
}

// A protection keeps a column of text that the reader would take for something else.
type protection int

const (
	unprotected protection = iota
	// inQuotes puts the name and all the cells in quotes, which other programs take off.
	inQuotes
	// apostrophes are for where quotes would not stand out.
	apostrophes
)

// Write writes columns of one length as CSV, so that [Read] gives back their names, types and values.
// Numbers have full precision, a missing value is an empty cell, and a formula gets an apostrophe before it.
func Write(w io.Writer, columns []Output) error {
	if len(columns) == 0 {
		return nil
	}
	header, protections := headerOf(columns)
	out := bufio.NewWriterSize(w, 1<<16)
	var line []byte
	for i, name := range header.cells {
		line = appendText(appendSeparator(line, i), name, header.quoted[i])
	}
	for row := range max(len(columns[0].Numbers), len(columns[0].Text)) {
		if _, err := out.Write(append(line, '\n')); err != nil {
			return err
		}
		line = appendRow(line[:0], columns, protections, row)
	}
	if _, err := out.Write(append(line, '\n')); err != nil {
		return err
	}
	return out.Flush()
}

// headerOf decides which names are in quotes, and with that how each column is protected.
func headerOf(columns []Output) (header row, protections []protection) {
	var names []string
	for _, c := range columns {
		name := guard(strings.ToValidUTF8(c.Name, "\uFFFD"))
		names = append(names, name)
		// Such a start could be taken for JSON, or for the mark of some program.
		oddStart := strings.IndexAny(name, "[{*") == 0 || strings.HasPrefix(name, excelSeparator)
		quoted := oddStart || needsQuotes(name, len(columns)) || strings.ContainsAny(name, separators)
		header.quoted = append(header.quoted, quoted)
	}
	header.cells = names
	if lacksNames(header) {
		header.quoted[0] = true
	}
	protections = make([]protection, len(columns))
	anyBare := false
	for i, c := range columns {
		if c.Kind == Text && isMisread(c, names) {
			protections[i] = apostrophes
		}
		anyBare = anyBare || protections[i] == unprotected && !header.quoted[i]
	}
	for i, name := range names {
		if anyBare && protections[i] == apostrophes && !strings.Contains(name, ",") {
			protections[i] = inQuotes
			header.quoted[i] = true
		}
	}
	return header, protections
}

// isMisread reports whether the reader could take a column of text for another type,
// change one of its cells, or take a row for a repeated header because the column has numbers.
func isMisread(c Output, names []string) bool {
	var anyValue, anyNumber, anyWord bool
	previous := ""
	for _, cell := range c.Text {
		if cell == previous || cell == "" {
			continue
		}
		previous = cell
		if isSpecial(cell) {
			return true
		}
		anyValue = true
		anyNumber = anyNumber || IsNumber(cell)
		if !anyWord {
			anyWord = !looksTyped(cell) || isFormula(cell) || IsIdentifier(cell) || c.OfIDs && changesAsNumber(cell)
		}
	}
	if !anyWord {
		return anyValue
	}
	isName := func(cell string) bool { return !IsNumber(cell) && containsFold(names, guard(cell)) }
	return anyNumber && slices.ContainsFunc(c.Text, isName)
}

// appendRow marks a row that has no value at all, or readers would pass over it.
func appendRow(line []byte, columns []Output, protections []protection, row int) []byte {
	blank := !slices.ContainsFunc(columns, func(c Output) bool {
		return c.Kind == Text && c.Text[row] != "" || c.Kind != Text && !math.IsNaN(c.Numbers[row])
	})
	for i := range columns {
		c := &columns[i]
		line = appendSeparator(line, i)
		switch {
		case blank && i == 0 && c.Kind == Text:
			line = append(line, missingText...)
		case blank && i == 0:
			line = append(line, "NA"...)
		case c.Kind == Text:
			cell := protect(c.Text[row], protections[i])
			line = appendText(line, cell, protections[i] == inQuotes || needsQuotes(cell, len(columns)))
		case math.IsNaN(c.Numbers[row]):
		case c.Kind == Boolean:
			line = strconv.AppendBool(line, c.Numbers[row] != 0)
		case c.Whole:
			line = strconv.AppendInt(line, int64(c.Numbers[row]), 10)
		default:
			line = strconv.AppendFloat(line, c.Numbers[row], 'g', -1, 64)
		}
	}
	return line
}

func protect(text string, p protection) string {
	if !utf8.ValidString(text) {
		text = strings.ToValidUTF8(text, "\uFFFD")
	}
	if p == apostrophes && text != "" && (isSpecial(text) || looksTyped(text)) {
		return "'" + text
	}
	return guard(text)
}

// needsQuotes reports whether a cell would lose something without them. In a file
// of one column, no comma shows what the separator is, so any other could be taken for it.
func needsQuotes(cell string, columns int) bool {
	for i := range len(cell) {
		if b := cell[i]; b < ' ' || b == ',' || b == '"' {
			return true
		}
	}
	return cell == "NA" || cell == missingText || strings.TrimSpace(cell) != cell ||
		strings.HasPrefix(cell, byteOrderMark) || columns == 1 && strings.ContainsAny(cell, separators+" ")
}

func appendSeparator(line []byte, column int) []byte {
	if column == 0 {
		return line
	}
	return append(line, ',')
}

func appendText(line []byte, text string, quoted bool) []byte {
	if !quoted {
		return append(line, text...)
	}
	line = append(line, '"')
	line = append(line, strings.ReplaceAll(text, `"`, `""`)...)
	return append(line, '"')
}
