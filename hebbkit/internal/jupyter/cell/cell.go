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
)

// A Cell is one execution of some source.
type Cell struct {
	Number   int      // as in the prompt beside it
	Commands []string // GoNB's lines, which start with % or !

	source string
	code   string // the source with its commands blanked out
	mainAt int    // where %% stands, or else the end
	parts  []*part
	body   references // of the statements
	locals []string   // the names that the statements make
}

// A part is a declaration, or else a run of statements.
type part struct {
	references
	cell     *Cell
	kind     token.Token // ILLEGAL for statements
	keyword  string      // for one of a bracketed group, which lacks its own
	from, to int
	names    []name
	path     string // of an import
	late     bool   // a var below a statement
}

// A name is a key to a declaration: "T.m" for a method, and "_ path" or ". path" for such imports.
type name struct {
	key string
	at  int // in the cell, for a var or const
}

// references are the names that code takes from outside itself.
type references struct {
	uses    map[string][]string // each with the members selected from it
	assigns []string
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
	statements := ""
	for _, ch := range c.chunks(lexemes) {
		p := &part{cell: c, from: ch.from, to: ch.to, late: statements != ""}
		if !ch.declares {
			c.parts, statements = append(c.parts, p), statements+p.text(nil)
		} else if err := c.declare(p); err != nil {
			return c, err
		}
	}
	file, _, err := c.parse("func _() {" + statements + "}")
	if err != nil {
		return c, err
	}
	c.body = referencesOf(file)
	for _, statement := range file.Decls[0].(*ast.FuncDecl).Body.List {
		if _, loop := statement.(*ast.RangeStmt); !loop {
			c.locals = append(c.locals, made(statement)...)
		}
	}
	return c, nil
}

// HasCode reports whether there is anything to compile.
func (c *Cell) HasCode() bool { return len(c.parts) > 0 || c.entry() != "" }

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
	for _, p := range c.parts {
		if p.kind == token.FUNC && isTest.MatchString(p.names[0].key) {
			names = append(names, p.names[0].key)
		}
	}
	return names
}

func (c *Cell) position(offset int) (line, column int) {
	before := c.code[:offset]
	return strings.Count(before, "\n") + 1, offset - strings.LastIndex(before, "\n")
}

// code has _ for any of the part's names that a later declaration has taken.
func (p *part) code(m Memory) string {
	code := p.cell.code[p.from:p.to]
	for _, n := range slices.Backward(p.names) {
		if owner := m[n.key]; owner != nil && owner != p && (p.kind == token.VAR || p.kind == token.CONST) {
			code = code[:n.at-p.from] + "_" + code[n.at-p.from+len(n.key):]
		}
	}
	return code
}

// text is the part as it stands in a program.
func (p *part) text(m Memory) string {
	line, column := p.cell.position(p.from)
	return fmt.Sprintf("\n%s\n//line /cell-%d.go:%d:%d\n%s\n", p.keyword, p.cell.Number, line, column, p.code(m))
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
		p.kind, p.names = token.FUNC, []name{{key: receiver(d) + d.Name.Name}}
	case *ast.GenDecl:
		if p.kind = d.Tok; d.Lparen.IsValid() && d.Tok != token.CONST {
			for _, spec := range d.Specs {
				if err := c.declare(&part{cell: c, keyword: d.Tok.String(), from: inCell(spec.Pos()), to: inCell(spec.End()), late: p.late}); err != nil {
					return err
				}
			}
			return nil
		}
		for _, spec := range d.Specs {
			p.addNames(spec, inCell)
		}
	}
	p.late = p.late && p.kind == token.VAR
	c.parts = append(c.parts, p)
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
