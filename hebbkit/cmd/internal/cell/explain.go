package cell

import (
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// An Error is a cell's failure, in the reader's terms.
type Error struct {
	Message string
	places  []place // the first is where to look
	in      *Cell   // that was running; nil if that of the first place
}

type place struct {
	cell *Cell
	line int
}

// Error gives the message with its line, then quotes the code.
func (e *Error) Error() string {
	text := e.Message
	for i, p := range e.places {
		lines := strings.Split(strings.TrimRight(p.cell.source, " \t\n"), "\n")
		number := max(1, min(p.line, len(lines)))
		where := fmt.Sprint("Line ", number)
		if e.in != nil && p.cell != e.in {
			where = fmt.Sprintf("Cell [%d], line %d", p.cell.Number, number)
		}
		if i == 0 {
			text = where + ": " + text
		} else {
			text += "\nIt arose in " + strings.ToLower(where) + ":"
		}
		text += "\n    " + strings.TrimSpace(lines[number-1])
	}
	return text
}

var position = regexp.MustCompile(`\S*/cell-(\d+)\.go:(\d+)(:\d+)?`)

func (p *Program) places(text string) (places []place) {
	for _, match := range position.FindAllStringSubmatch(text, -1) {
		number, _ := strconv.Atoi(match[1]) // the pattern admits only digits
		line, _ := strconv.Atoi(match[2])
		if c := p.cells[number]; c != nil {
			places = append(places, place{c, line})
		}
	}
	return places
}

// Explain reduces what Go's tools printed to their first complaint.
func (p *Program) Explain(output string) *Error {
	first := regexp.MustCompile(`(?m)^[^#\n].*(\n\t.*)*`).FindString(output)
	e := &Error{Message: strings.TrimSpace(output), in: p.cell}
	if at := position.FindStringIndex(first); at != nil && at[0] == 0 {
		e.places = p.places(first[:at[1]])
		e.Message = advise(position.ReplaceAllString(strings.TrimPrefix(first[at[1]:], ": "), "cell [$1], line $2"))
	}
	for _, d := range p.parts {
		if e.places == nil && d.path != "" && strings.Contains(output, d.path) {
			line, _ := d.cell.position(d.to - 1)
			e.places = []place{{d.cell, line}}
		}
	}
	return e
}

// Crash matches the start of what a dying Go program prints.
var Crash = regexp.MustCompile(`(?m)(panic: |^fatal error: |^runtime: goroutine stack exceeds)`)

// ExplainCrash reduces a stack trace to its cause, the cell's own line, and the
// line of another cell in which it arose. dir is where the program ran.
func (p *Program) ExplainCrash(trace, dir string) *Error {
	cause, stacks, _ := strings.Cut(trace, "\ngoroutine ")
	if _, fatal, found := strings.Cut(cause, "fatal error: "); found {
		cause, _, _ = strings.Cut(fatal, "\n")
	}
	cause = regexp.MustCompile(`^panic: (runtime error: )?|\n\[signal .*| \[recovered.*`).ReplaceAllString(cause, "")
	e := &Error{Message: advise(strings.TrimSpace(strings.ReplaceAll(cause, "\n\t", "\n"))), in: p.cell}
	missing := regexp.MustCompile(`(?:^|: )(?:[a-z]+ )?([^:]+): no such file or directory$`).
		FindStringSubmatch(e.Message)
	if missing != nil && !filepath.IsAbs(missing[1]) {
		e.Message += ". The folder searched was " + filepath.Dir(filepath.Join(dir, missing[1]))
	}
	places := p.places(stacks)
	if len(places) == 0 {
		return e
	}
	e.places = places[:1]
	if own := slices.IndexFunc(places, func(at place) bool { return at.cell == p.cell }); own > 0 {
		e.places = []place{places[own], places[0]}
	}
	return e
}

// advise adds what to do, where Go's own words would leave a newcomer guessing.
func advise(message string) string {
	for _, known := range [][2]string{
		{`^declared and not used`, "Use it, or write _ in its place"},
		{` is not used$`, "Only a cell's last line shows itself; pass others to hebbkit.Show"},
		{`^(illegal rune literal|more than one character in rune literal)`, `Text goes in "double quotes"`},
		{`^illegal character U\+0023`, "A comment starts with //"},
		{`^missing ',' before newline`, "Inside brackets, end the line with a comma"},
		{`^invalid memory address`, "Something that is nil was used"},
		{`^stack overflow`, "A function calls itself without end"},
	} {
		if regexp.MustCompile(known[0]).MatchString(message) {
			first, _, _ := strings.Cut(message, "\n")
			return first + ". " + known[1] + "."
		}
	}
	return message
}
