package cell

import (
	"errors"
	"fmt"
	"go/ast"
	"go/parser"
	"go/scanner"
	"go/token"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"hebbkit.local/hebbkit/internal/snapshot"
)

// A Cell is one execution of some source.
type Cell struct {
	Number   int      // as in the prompt beside it
	ID       string   // of its place in the notebook, if the front end gave one
	Commands []string // GoNB's lines, which start with % or !

	source       string
	code         string // the source with its commands blanked out
	declarations []*part
	statements   []*part
}

// A part is a declaration or a statement. A var is a statement, unless it is a flag.
type part struct {
	references
	cell     *Cell
	kind     token.Token // its keyword, or else ILLEGAL
	keyword  string      // for one of a bracketed group, which lacks its own
	from, to int
	names    []name
	path     string // of an import
	// instead is code that stands in place of what was typed.
	instead string
}

// A name is a key to a declaration: "T.m" for a method, and "_ path" or ". path" for such imports.
type name struct {
	key string
	at  int // in the cell, for a function, a var or a const
}

// Parse always returns a cell with its commands, even if the Go code is malformed.
func Parse(number int, source string) (*Cell, error) {
	c := &Cell{Number: number, source: source}
	c.separate()
	lexemes, mistakes := scan(c.code)
	if open := unclosed(lexemes); len(open) > 0 {
		last := lexemes[open[len(open)-1]]
		mistakes = append(mistakes, mistake{last.at, fmt.Sprintf("a %s is never closed", last.Token)})
	}
	if len(mistakes) > 0 {
		line, _ := c.position(mistakes[0].at)
		return c, &Error{Message: advise(mistakes[0].text), places: []place{{c, line}}}
	}
	for _, ch := range c.chunks(lexemes) {
		add := c.addStatements
		if ch.declares {
			add = c.declare
		}
		if err := add(&part{cell: c, from: ch.from, to: ch.to}); err != nil {
			return c, err
		}
	}
	return c, nil
}

// HasCode reports whether there is anything to compile.
func (c *Cell) HasCode() bool { return len(c.declarations)+len(c.statements) > 0 || c.entry() != "" }

// Source is the cell as it was typed.
func (c *Cell) Source() string { return c.source }

// isRerunOf reports whether two executions are of one cell of the notebook, as far as can be told.
func (c *Cell) isRerunOf(other *Cell) bool {
	if c.ID != "" && other.ID != "" {
		return c.ID == other.ID
	}
	return c.source == other.source
}

// declaresName reports whether the cell has a declaration or a top-level variable of that name.
func (c *Cell) declaresName(key string) bool {
	return slices.ContainsFunc(slices.Concat(c.declarations, c.statements), func(p *part) bool { return p.has(key) })
}

func (p *part) has(key string) bool {
	return slices.ContainsFunc(p.names, func(n name) bool { return n.key == key })
}

func (p *part) key() string {
	if len(p.names) == 0 {
		return ""
	}
	return p.names[0].key
}

// entry is the function that an %exec command names.
func (c *Cell) entry() string {
	for _, command := range c.Commands {
		if fields := strings.Fields(command); fields[0] == "%exec" && len(fields) > 1 {
			return fields[1]
		}
	}
	return ""
}

// Tests returns the names of the tests and benchmarks that the cell declares.
func (c *Cell) Tests() (names []string) {
	isTest := regexp.MustCompile(`^(Test|Benchmark|Example|Fuzz)\w*$`)
	for _, p := range c.declarations {
		if p.kind == token.FUNC && isTest.MatchString(p.key()) && p.key() != "TestMain" {
			names = append(names, p.key())
		}
	}
	return names
}

func (c *Cell) position(offset int) (line, column int) {
	before := c.code[:offset]
	return strings.Count(before, "\n") + 1, offset - strings.LastIndex(before, "\n")
}

// code has _ for any of the part's names that a later declaration has taken.
func (p *part) code(m declarations) string {
	if p.instead != "" {
		return p.instead
	}
	code := p.cell.code[p.from:p.to]
	for _, n := range slices.Backward(p.names) {
		if m != nil && m[n.key] != p && (p.kind == token.VAR || p.kind == token.CONST) {
			code = code[:n.at-p.from] + "_" + code[n.at-p.from+len(n.key):]
		}
	}
	return code
}

// comment has the lines of comment above the part.
func (p *part) comment() string { return regexp.MustCompile(`^(\s*//.*\n)*`).FindString(p.code(nil)) }

// text is the part as it stands in a program.
func (p *part) text(m declarations) string {
	if p.path == "C" { // whose comment is C code, of which a directive would become part
		return "\n\n" + p.code(m) + "\n"
	}
	line, column := p.cell.position(p.from)
	return "\n" + p.keyword + p.cell.directive(line, column) + p.code(m) + "\n"
}

// directive says that the code on the next line comes from a place in the cell.
func (c *Cell) directive(line, column int) string {
	return fmt.Sprintf("\n//line %s%d.go:%d:%d\n", snapshot.CellFile, c.Number, line, column)
}

const packageClause = "package main\n"

// parse also returns how to find a position's offset in code.
func (c *Cell) parse(code string) (*ast.File, func(token.Pos) int, error) {
	files := token.NewFileSet()
	file, err := parser.ParseFile(files, "", packageClause+code, parser.ParseComments)
	if list, ok := errors.AsType[scanner.ErrorList](err); ok {
		first := slices.MinFunc(list, func(a, b *scanner.Error) int { return a.Pos.Offset - b.Pos.Offset })
		return nil, nil, &Error{Message: advise(first.Msg), places: []place{{c, first.Pos.Line}}}
	}
	return file, func(at token.Pos) int { return files.PositionFor(at, false).Offset - len(packageClause) }, err
}

// declare adds a declaration. Each member of a bracketed group stands alone,
// except constants, which may count with iota.
func (c *Cell) declare(p *part) error {
	text := p.text(nil)
	file, offset, err := c.parse(text)
	if err != nil {
		return err
	}
	inCell := func(at token.Pos) int { return offset(at) - (len(text) - 1) + p.to }
	p.references = referencesOf(file)
	switch d := file.Decls[0].(type) {
	case *ast.FuncDecl:
		p.kind, p.names = token.FUNC, []name{{receiver(d) + d.Name.Name, inCell(d.Name.Pos())}}
	case *ast.GenDecl:
		p.kind = d.Tok
		if d.Lparen.IsValid() && d.Tok != token.CONST {
			for _, spec := range d.Specs {
				err := c.declare(&part{
					cell:    c,
					keyword: d.Tok.String(),
					from:    inCell(spec.Pos()),
					to:      inCell(spec.End()),
				})
				if err != nil {
					return err
				}
			}
			return nil
		}
		for _, spec := range d.Specs {
			p.addNames(spec, inCell)
		}
	}
	switch {
	case p.kind == token.FUNC && (p.key() == "init" || isEntry(p.key())): // which Go would call by itself
		p.instead = p.withPrefix("_")
	case p.kind == token.VAR && p.key() != "" && strings.Contains(text, "//go:embed "):
		return c.addEmbedded(p)
	case p.kind == token.VAR && !p.isFlag():
		return c.addStatement(p)
	}
	c.declarations = append(c.declarations, p)
	return nil
}

// withPrefix is the part's code, with something before its first name.
func (p *part) withPrefix(prefix string) string {
	return p.cell.code[p.from:p.names[0].at] + prefix + p.cell.code[p.names[0].at:p.to]
}

// isFlag is true of a var that each program must make anew, so that %% can set it.
func (p *part) isFlag() bool {
	return slices.ContainsFunc(p.uses["flag"].members,
		regexp.MustCompile(`^(Bool|Int|Uint|Float|String|Duration)\d*$`).MatchString)
}

const embeddedPrefix = "_embedded_"

// addEmbedded has this cell's program embed a file, and keeps that as any other value.
func (c *Cell) addEmbedded(p *part) error {
	statement := *p
	statement.keyword = ""
	statement.instead = "var " + p.key() + " = " + embeddedPrefix + p.key()
	p.instead = p.withPrefix(embeddedPrefix)
	p.names = []name{{key: embeddedPrefix + p.key()}}
	importing := &part{
		cell:    c,
		kind:    token.IMPORT,
		path:    "embed",
		instead: `import _ "embed"`,
		names:   []name{{key: "_ embed"}},
	}
	c.declarations = append(c.declarations, importing, p)
	return c.addStatement(&statement)
}

// addStatements divides a run of them. Each takes what follows it, up to the next.
func (c *Cell) addStatements(run *part) error {
	text := "func _() {" + run.text(nil)
	file, offset, err := c.parse(text + "}")
	if err != nil {
		return err
	}
	list := file.Decls[0].(*ast.FuncDecl).Body.List
	list = slices.DeleteFunc(list, func(s ast.Stmt) bool { _, empty := s.(*ast.EmptyStmt); return empty })
	for i, from := 0, run.from; i < len(list); i++ {
		p := &part{cell: c, from: from, to: run.to}
		if i+1 < len(list) {
			p.to = offset(list[i+1].Pos()) - (len(text) - 1) + run.to
		}
		for _, variable := range made(list[i]) {
			p.names = append(p.names, name{key: variable.Name})
		}
		if err := c.addStatement(p); err != nil {
			return err
		}
		from = p.to
	}
	return nil
}

func (c *Cell) addStatement(p *part) error {
	file, _, err := c.parse("func _() {" + p.text(nil) + "}")
	if err != nil {
		return err
	}
	p.references = referencesOf(file)
	c.statements = append(c.statements, p)
	return nil
}

var usualName = regexp.MustCompile(`(\w+)(?:[./]v\d+)?$`) // "chart" for ".../go-chart/v2"

func (p *part) addNames(spec ast.Spec, inCell func(token.Pos) int) {
	switch s := spec.(type) {
	case *ast.ValueSpec:
		for _, n := range s.Names {
			if n.Name != "_" {
				p.names = append(p.names, name{n.Name, inCell(n.Pos())})
			}
		}
	case *ast.TypeSpec:
		p.names = append(p.names, name{key: s.Name.Name})
	case *ast.ImportSpec:
		p.path, _ = strconv.Unquote(s.Path.Value) // the parser has checked it
		key := p.path
		if s.Name != nil {
			key = s.Name.Name
		} else if match := usualName.FindStringSubmatch(p.path); match != nil {
			key = match[1]
		}
		if key == "_" || key == "." {
			key += " " + p.path
		}
		p.names = append(p.names, name{key: key})
	}
}

// receiver is "T." for a method of T.
func receiver(function *ast.FuncDecl) string {
	if function.Recv == nil || len(function.Recv.List) == 0 {
		return ""
	}
	return root(function.Recv.List[0].Type).String() + "."
}
