package cell

import (
	"cmp"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"regexp"
	"slices"
	"strings"
)

// Kit is the package that shows values.
const Kit = "hebbkit.local/hebbkit"

// A draft is a program with its types, and the edits that will finish it.
type draft struct {
	*Program
	types.Info
	importer types.Importer
	files    *token.FileSet
	file     *ast.File
	pkg      *types.Package
	edits    []edit
	shows    bool
}

type edit struct {
	from, to token.Pos
	text     string
}

// Finish checks the program's types and returns its source, in which the last
// expression shows itself, a bare call's error fails the cell, and names may go
// unused. It may add to the imports.
func (p *Program) Finish(importer types.Importer) (string, error) {
	d := &draft{Program: p, importer: importer, files: token.NewFileSet()}
	var err error
	if d.file, err = parser.ParseFile(d.files, "", p.code, parser.SkipObjectResolution); err != nil {
		return "", p.Explain(err.Error())
	}
	main := d.main()
	last := lastExpression(main)
	if err := d.check(last); err != nil {
		return "", err
	}
	for node := range ast.Preorder(d.file) {
		switch n := node.(type) {
		case *ast.ExprStmt:
			d.watch(n.X, n.X == last)
		case *ast.RangeStmt:
			d.use(n.Body.Lbrace+1, n)
		}
	}
	for _, statement := range main.List {
		if _, loop := statement.(*ast.RangeStmt); !loop {
			d.use(statement.End(), statement)
		}
	}
	d.dropUnusedImports()
	d.noticeLostChanges(main)
	return d.source(), nil
}

func (d *draft) main() *ast.BlockStmt {
	for _, declaration := range slices.Backward(d.file.Decls) {
		if f, ok := declaration.(*ast.FuncDecl); ok && f.Name.Name == "main" && f.Recv == nil && f.Body != nil {
			return f.Body
		}
	}
	return &ast.BlockStmt{}
}

func lastExpression(main *ast.BlockStmt) ast.Expr {
	if len(main.List) > 0 {
		if s, ok := main.List[len(main.List)-1].(*ast.ExprStmt); ok {
			return s.X
		}
	}
	return nil
}

func (d *draft) offset(at token.Pos) int { return d.files.PositionFor(at, false).Offset }

// check leaves what is merely unused to be mended, or else to the compiler.
func (d *draft) check(last ast.Expr) error {
	d.Info = types.Info{
		Types: map[ast.Expr]types.TypeAndValue{}, Uses: map[*ast.Ident]types.Object{},
		Defs: map[*ast.Ident]types.Object{}, Implicits: map[ast.Node]types.Object{},
	}
	var first *types.Error
	config := types.Config{Importer: d.importer, FakeImportC: true, Error: func(err error) {
		e, _ := err.(types.Error) //nolint:errorlint // the checker passes nothing else
		shown := last != nil && e.Pos >= last.Pos() && e.Pos < last.End() && strings.HasSuffix(e.Msg, " is not used")
		if first == nil && !e.Soft && !shown {
			first = &e
		}
	}}
	d.pkg, _ = config.Check("main", d.files, []*ast.File{d.file}, &d.Info)
	if first == nil {
		return nil
	}
	return d.Explain(fmt.Sprintf("%s: %s", d.files.Position(first.Pos), cmp.Or(d.suggest(*first), first.Msg)))
}

// countsBytes matches functions that are called for their effect, and whose count nobody wants to see.
var countsBytes = regexp.MustCompile(`\b(F?[pP]rint(f|ln)?|Write\w*|[cC]opy)$`)

// watch passes an expression's error, and if it is the last its values, to _show.
func (d *draft) watch(expression ast.Expr, last bool) {
	result := d.Types[expression]
	if !result.IsValue() {
		return
	}
	final := result.Type
	if tuple, ok := final.(*types.Tuple); ok {
		final = tuple.At(tuple.Len() - 1).Type()
	}
	fails := types.Identical(final, types.Universe.Lookup("error").Type())
	call, isCall := ast.Unparen(expression).(*ast.CallExpr)
	if isCall && countsBytes.MatchString(types.ExprString(call.Fun)) && (fails || final == types.Typ[types.Int]) {
		last, fails = false, fails && !strings.HasPrefix(types.ExprString(call.Fun), "fmt.Print")
	}
	before, after := "_check(", ")"
	switch {
	case last && d.code[d.offset(expression.End())] != ';': // which hides it, as in IPython
		before, after = "_show(_check(", ")...)"
	case isCall && result.Type.String() == "github.com/go-gota/gota/dataframe.DataFrame":
		after = ".Err)"
	case !last && (!fails || !isCall):
		return
	}
	d.shows = true
	d.edits = append(d.edits, edit{expression.Pos(), expression.Pos(), before}, edit{expression.End(), expression.End(), after})
}

func (d *draft) use(at token.Pos, statement ast.Stmt) {
	for _, name := range made(statement) {
		d.edits = append(d.edits, edit{at, at, "; _ = " + name + ";"})
	}
}

// dropUnusedImports also files each import under its package's true name.
func (d *draft) dropUnusedImports() {
	selected := map[*ast.Ident]bool{}
	for node := range ast.Preorder(d.file) {
		if s, ok := node.(*ast.SelectorExpr); ok {
			selected[s.Sel] = true
		}
	}
	used := map[any]bool{}
	for name, object := range d.Uses {
		used[object] = true
		used[object.Pkg()] = used[object.Pkg()] || !selected[name] // as through a dot import
	}
	for _, declaration := range d.file.Decls {
		group, ok := declaration.(*ast.GenDecl)
		if !ok || group.Tok != token.IMPORT {
			break
		}
		spec := group.Specs[0].(*ast.ImportSpec)
		name := d.PkgNameOf(spec)
		if name == nil || name.Name() == "_" {
			continue
		}
		if !used[name] && (name.Name() != "." || !used[name.Imported()]) {
			d.edits = append(d.edits, edit{group.Pos(), group.End(), ""})
		}
		for _, p := range d.cell.parts {
			if spec.Name == nil && p.path == name.Imported().Path() && usualName.FindString(p.path) != name.Name() && d.Memory[name.Name()] == nil {
				d.Memory[name.Name()] = p
			}
		}
	}
}

// helpers fail a cell by a panic, whose stack trace tells the kernel the line.
// They do without any and len, which a notebook may have declared anew.
const helpers = `
//line /helpers.go:1:1
func _check(values ...interface{}) []interface{} {
	var last interface{}
	for _, last = range values {
	}
	if _, failed := last.(error); failed {
		_show(last)
		return nil
	}
	return values
}

func _show(values ...interface{}) {
	for _, value := range values {
		%s
	}
}
`

// source links the kit to show values only if they may be its kind.
func (d *draft) source() string {
	code := d.code
	slices.SortStableFunc(d.edits, func(a, b edit) int { return int(a.from - b.from) })
	for _, e := range slices.Backward(d.edits) {
		code = code[:d.offset(e.from)] + e.text + code[d.offset(e.to):]
	}
	if !d.shows {
		return code
	}
	path, show := "fmt", `if err, failed := value.(error); failed { panic(err) } else if value != nil { _shower.Println(value) }`
	if slices.ContainsFunc(d.Imports, regexp.MustCompile(`^(hebbkit\.local|github\.com/go-gota|gonum\.org/v1/plot)`).MatchString) {
		path, show = Kit, "_shower.Show(value)"
	}
	d.Imports = append(d.Imports, path)
	return strings.Replace(code, packageClause, fmt.Sprintf("%simport _shower %q\n", packageClause, path), 1) + fmt.Sprintf(helpers, show)
}
