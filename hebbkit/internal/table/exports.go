package table

import (
	"errors"
	"slices"
	"strings"
)

// This file knows the marks that particular programs leave in their files. Each is an exact text.

const (
	excelSeparator = "sep="
	ePrimeLog      = "*** Header Start ***"
	qualtricsID    = `{"ImportId":`
	gorillaFooter  = "END OF FILE"
	psychoPyFooter = "extraInfo"
)

var errEPrimeLog = errors.New("this is E-Prime's log of a session, not a table; export a table from E-DataAid")

// statedSeparator reads a first line such as sep=;, which Excel obeys.
func statedSeparator(text string) (separator string, ok bool) {
	rest, ok := strings.CutPrefix(text, excelSeparator)
	if !ok || len(rest) < 2 || !strings.Contains(separators, rest[:1]) || rest[1] != '\r' && rest[1] != '\n' {
		return "", false
	}
	return rest[:1], true
}

// ePrimeHeader returns the place of the names below E-Prime's rows of types, kinds and levels, or 0.
func ePrimeHeader(rows []row) int {
	const above = 3
	isOther := func(cell string) bool { return cell != "STRING" && cell != "INTEGER" && cell != "FLOAT" }
	for types, r := range rows[:max(0, min(2, len(rows)-above))] { // The file's own name may come first.
		if !slices.ContainsFunc(r.cells[:r.extent()], isOther) && slices.Contains(rows[types+1].cells, "VARIABLE") {
			return types + above
		}
	}
	return 0
}

// qualtricsRows counts the rows below the header in which Qualtrics gives each question's text and ID.
func qualtricsRows(body []row) int {
	for i, r := range body[:min(2, len(body))] {
		if strings.HasPrefix(r.cells[0], qualtricsID) {
			return i + 1
		}
	}
	return 0
}

// isFooter recognises Gorilla's last line, and the one above the pairs that PsychoPy lists below its trials.
func isFooter(r *row) bool {
	return (r.cells[0] == gorillaFooter || r.cells[0] == psychoPyFooter) && r.extent() == 1
}

// unwrap takes the value out of a list of one or none, as PsychoPy writes a response: [0.5] or ['f'].
func unwrap(cell string) string {
	if len(cell) < 2 || cell[0] != '[' || cell[len(cell)-1] != ']' {
		return cell
	}
	inner := cell[1 : len(cell)-1]
	if strings.Contains(inner, ",") {
		return cell
	}
	word := strings.TrimPrefix(inner, "u") // Python 2 marks its text so.
	if len(word) > 2 && (word[0] == '\'' || word[0] == '"') && word[len(word)-1] == word[0] {
		return word[1 : len(word)-1]
	}
	if inner == "" || IsNumber(inner) {
		return inner
	}
	return cell
}
