package table

import (
	"strconv"
	"strings"
)

// In a spreadsheet, an apostrophe before a cell says that it is text. Here it keeps a spreadsheet from
// running text as a formula, and keeps the reader from taking text for something else.

// isFormula reports whether a spreadsheet would run some text.
func isFormula(text string) bool {
	if text == "" || strings.IndexByte("=+-@\t\r", text[0]) < 0 {
		return false
	}
	_, err := strconv.ParseFloat(text, 64)
	return err != nil
}

// looksTyped reports whether a cell, among others like it, would not be read as text.
func looksTyped(cell string) bool {
	var s survey
	_, err := s.read(cell, 0)
	return err == nil || isBoolean(strings.TrimSpace(cell))
}

// isSpecial reports whether the reader could change a cell, or pass over its row, in any column of text.
func isSpecial(cell string) bool {
	return unwrap(cell) != cell || cell == gorillaFooter || cell == psychoPyFooter ||
		strings.HasPrefix(cell, qualtricsID)
}

// isGuarded reports whether a cell starts with an apostrophe that is no part of its text.
func isGuarded(cell string) bool {
	if cell == "" || cell[0] != '\'' {
		return false
	}
	text := strings.TrimLeft(cell, "'")
	return text != "" && (isFormula(text) || isSpecial(text) || looksTyped(text))
}

func unguard(cell string) string {
	if isGuarded(cell) {
		return cell[1:]
	}
	return cell
}

// escape protects text that happens to look guarded, so that unguard gives it back.
func escape(text string) string {
	if isGuarded(text) {
		return "'" + text
	}
	return text
}

// guard is escape, and also protects text that a spreadsheet would run.
func guard(text string) string {
	if isFormula(text) {
		return "'" + text
	}
	return escape(text)
}
