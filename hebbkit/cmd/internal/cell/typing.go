package cell

import (
	"fmt"
	"go/token"
	"maps"
	"path"
	"slices"
	"strings"
	"unicode"
)

func inWord(r rune) bool { return r == '_' || unicode.IsLetter(r) || unicode.IsDigit(r) }

// WordAt returns the bounds of the name that touches an offset. It may be empty.
func WordAt(source string, offset int) (from, to int) {
	return len(strings.TrimRightFunc(source[:offset], inWord)), len(source) -
		len(strings.TrimLeftFunc(source[offset:], inWord))
}

// Subject returns the offset of the name that someone asking for help at the
// cursor means: the one there, the one before a dot, or the function being called.
func Subject(source string, cursor int) int {
	if from, to := WordAt(source, cursor); token.IsIdentifier(source[from:to]) && !inString(source[:from]) {
		return from
	}
	lexemes, _ := scan(source[:cursor])
	lexemes = slices.DeleteFunc(lexemes, func(l lexeme) bool { return l.Token == token.SEMICOLON })
	last := len(lexemes) - 1
	for last > 0 && lexemes[last].Token == token.PERIOD {
		last--
	}
	if last >= 0 && last < len(lexemes)-1 && lexemes[last].Token == token.IDENT {
		return lexemes[last].at
	}
	open := unclosed(lexemes[:last+1])
	if len(open) == 0 && last > 0 { // just after a whole call
		open = unclosed(lexemes[:last])
	}
	for _, i := range slices.Backward(open) {
		if i > 0 && lexemes[i-1].Token == token.IDENT {
			return lexemes[i-1].at
		}
	}
	return cursor
}

func inString(before string) bool {
	_, mistakes := scan(before[strings.LastIndex(before, "\n")+1:])
	return len(mistakes) > 0 && strings.HasSuffix(mistakes[len(mistakes)-1].text, "not terminated")
}

// Typing returns a whole file for a cell that is still being typed, and the
// cursor's offset in it. The cell is cut after the word at the cursor, and its
// brackets are closed. There is no file if the cursor is not in Go code.
func (m Memory) Typing(source string, cursor int, packages []string, find Finder) (file string, offset int) {
	from, to := WordAt(source, cursor)
	typed := source[:to]
	if from == to {
		typed += "_"
	}
	c := &Cell{source: typed}
	c.separate()
	if strings.TrimSpace(c.code[from:]) == "" {
		return "", 0
	}
	lexemes, _ := scan(c.code)
	for _, i := range slices.Backward(unclosed(lexemes)) {
		c.code += closerOf[lexemes[i].Token].String()
	}
	c.code += "\n"
	lexemes, _ = scan(c.code)

	const mark = "\x00"
	var imports, declarations, statements string
	for _, ch := range c.chunks(lexemes) {
		text := c.code[ch.from:ch.to]
		first, _ := scan(text)
		if ch.from <= cursor && cursor < ch.to {
			text = c.code[ch.from:cursor] + mark + c.code[cursor:ch.to]
		}
		switch {
		case first[0].Token == token.IMPORT:
			imports += text + "\n"
		case ch.declares && (first[0].Token != token.VAR || statements == ""):
			declarations += text + "\n"
		default:
			statements += text + "\n"
		}
		if ch.declares {
			_ = c.declare(&part{cell: c, from: ch.from, to: ch.to}) // one that is malformed names nothing
		}
	}
	memory := m.with(c)
	known := memory.declarations
	var earlier []*part
	for _, name := range slices.Sorted(maps.Keys(known)) {
		if p := known[name]; p.cell != c && !slices.Contains(earlier, p) {
			earlier = append(earlier, p)
			if p.kind == token.IMPORT {
				imports += p.keyword + " " + p.code(known) + "\n"
			} else {
				declarations += p.keyword + " " + p.code(known) + "\n"
			}
		}
	}
	code := declarations + memory.declareVariables(c, packages, find) + "\nfunc _() {\n" + statements + "}\n"
	ofAliases, _ := aliasImports(code)
	imports += ofAliases
	for _, name := range slices.Compact(
		slices.Sorted(slices.Values(append(selected(strings.Replace(code, mark, "", 1)), packages...))),
	) {
		_, isVariable := memory.variables[name]
		if known[name] != nil || c.declaresName(name) || isVariable && !slices.Contains(packages, name) {
			continue
		}
		if path := find(name, nil); path != "" {
			imports += fmt.Sprintf("import %q\n", path)
		}
	}
	before, after, found := strings.Cut(packageClause+imports+code, mark)
	if !found {
		return "", 0
	}
	return before + after, len(before)
}

// declareVariables gives each its type and its comment, unless the cell or a common package has its name.
func (m Memory) declareVariables(c *Cell, packages []string, find Finder) (code string) {
	usual := func(importPath string) string {
		name := path.Base(importPath)
		if m.origin(name) == nil && !c.declaresName(name) && find(name, nil) == importPath {
			return name
		}
		return alias(importPath)
	}
	for _, name := range slices.Sorted(maps.Keys(m.variables)) {
		v := m.variables[name]
		if v.spelt == "" || m.declarations[name] != nil || c.declaresName(name) || slices.Contains(packages, name) {
			continue
		}
		typ, _ := respell(v.spelt, usual)
		code += v.statement.comment() + "var " + name + " " + typ + "\n"
	}
	return code
}

// selected lists the names that stand before a dot, and so may be packages.
func selected(code string) (names []string) {
	lexemes, _ := scan(code)
	for i := 1; i < len(lexemes); i++ {
		if lexemes[i].Token == token.PERIOD && lexemes[i-1].Token == token.IDENT {
			names = append(names, lexemes[i-1].text)
		}
	}
	return names
}
