package cell

import (
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"regexp"
	"slices"
	"strings"

	"hebbkit.local/hebbkit/internal/script"
)

// kitPath is the package that shows values.
const kitPath = "hebbkit.local/hebbkit"

// finish makes the program's source, in which values are kept, the last expression
// shows itself, a bare call's error fails the cell, and names may go unused.
func (d *draft) finish() {
	for _, statement := range d.top {
		d.keep(statement)
	}
	d.findCapturedPointers()
	d.findChanged()
	last := d.lastExpression()
	ast.PreorderStack(d.file, nil, func(node ast.Node, above []ast.Node) bool {
		switch n := node.(type) {
		case *ast.ExprStmt:
			d.watch(n.X, n.X == last)
		case *ast.RangeStmt:
			d.useLoopVariables(n)
		case *ast.FuncDecl:
			d.useLocalsOfMain(n)
		}
		if d.keepsValues() {
			d.prepareForKeeping(node, above)
		}
		return true
	})
	d.dropStandIns()
	d.dropUnusedImports()
	d.settleConstants()

	code := d.edited() + d.entryPoint() + d.showingHelpers()
	imports, paths := aliasImports(code)
	d.program.notices = d.noticesOfLibraryState()
	d.program.Source = packageClause + imports + code
	d.program.Imports = append(d.program.Imports, paths...)
	if d.keepsValues() && d.Target != Browser {
		d.program.Plan, d.program.anchors = d.plan(), d.findAnchors()
	}
	d.program.usesOnlyTheFront = d.onlyTheFront()
	d.program.Script = d.asScript()
}

func (d *draft) prepareForKeeping(node ast.Node, above []ast.Node) {
	switch n := node.(type) {
	case *ast.Ident:
		d.redirect(n, above)
		d.forwardFunction(n, above)
	case *ast.SelectorExpr:
		d.forwardMethod(n, above)
	case *ast.FuncLit:
		d.probeLiteral(n, above)
	}
}

// settleConstants remembers the cell's constants by their values, which a new declaration of another must not change.
func (d *draft) settleConstants() {
	for _, p := range d.cell.declarations {
		for _, n := range p.names {
			constant, isConstant := d.pkg.Scope().Lookup(n.key).(*types.Const)
			if !isConstant || d.memory.declarations[n.key] != p || constantCode(constant) == "" {
				continue
			}
			settled := *p
			settled.names = []name{n}
			settled.instead = p.comment() + constantCode(constant)
			settled.references = referencesIn(settled.instead)
			d.memory.declarations[n.key] = &settled
		}
	}
}

// countsBytes matches functions that are called for their effect, and whose count nobody wants to see.
var countsBytes = regexp.MustCompile(`\b(F?[pP]rint(f|ln)?|Write\w*|[cC]opy)$`)

// treatment says what becomes of an expression that stands as a statement.
func (d *draft) treatment(expression ast.Expr, last bool) script.Treatment {
	result := d.Types[expression]
	if !result.IsValue() {
		return script.Ignored
	}
	final := result.Type
	if tuple, ok := final.(*types.Tuple); ok {
		final = tuple.At(tuple.Len() - 1).Type()
	}
	fails := types.Identical(final, types.Universe.Lookup("error").Type())
	call, isCall := ast.Unparen(expression).(*ast.CallExpr)
	if isCall && countsBytes.MatchString(types.ExprString(call.Fun)) && (fails || final == types.Typ[types.Int]) {
		last = false
		fails = fails && !strings.HasPrefix(types.ExprString(call.Fun), "fmt.Print")
	}
	switch {
	case last && d.code[d.offset(expression.End())] != ';': // which hides it, as in IPython
		return script.Shown
	case isCall && result.Type.String() == frameType:
		return script.CheckedFrame
	case last || fails && isCall:
		return script.Checked
	}
	return script.Ignored
}

// watch passes an expression's error, and if it is the last its values, to _show.
func (d *draft) watch(expression ast.Expr, last bool) {
	switch d.treatment(expression, last) {
	case script.Ignored:
		return
	case script.Checked:
		d.wrap(expression, "_check(", ")")
	case script.CheckedFrame:
		d.wrap(expression, "_check(", ".Err)")
	case script.Shown:
		d.wrap(expression, "_show(_check(", ")...)")
		_, basic := d.TypeOf(expression).(*types.Basic)
		d.showsMore = !basic
	}
	d.shows = true
}

func (d *draft) useLoopVariables(loop *ast.RangeStmt) {
	for _, target := range []ast.Expr{loop.Key, loop.Value} {
		if name, ok := target.(*ast.Ident); ok && loop.Tok == token.DEFINE && name.Name != "_" {
			d.startBlock(loop.Body, "_ = "+name.Name+";")
		}
	}
}

func (d *draft) useLocalsOfMain(function *ast.FuncDecl) {
	if function.Name.Name != "_main" || function.Body == nil {
		return
	}
	for _, statement := range function.Body.List {
		for _, v := range d.declaredBy(statement) {
			d.wrap(statement, "", "; _ = "+v.Name())
		}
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
		if name == nil || strings.HasPrefix(name.Name(), "_") || name.Imported().Path() == "C" {
			continue
		}
		if !used[name] && (name.Name() != "." || !used[name.Imported()]) {
			d.replace(group.Pos(), group.End(), "")
		}
		for _, p := range d.cell.declarations {
			if spec.Name == nil && p.path == name.Imported().Path() &&
				usualName.FindString(p.path) != name.Name() && d.memory.declarations[name.Name()] == nil {
				d.memory.declarations[name.Name()] = p
			}
		}
	}
}

// helpers fail a cell by a panic, whose stack trace tells the kernel the line.
// They do without any and len, which a notebook may have declared anew.
const helpers = `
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

// showsWithTheKit is true only if the values may be of the kit's kind, since a cell must link it for that.
func (d *draft) showsWithTheKit() bool {
	ofTheKitsKind := regexp.MustCompile(`^(hebbkit\.local|github\.com/go-gota|gonum\.org/v1/plot)`).MatchString
	return slices.ContainsFunc(d.typedImports, isOfTheKit) ||
		d.showsMore && slices.ContainsFunc(d.typedImports, ofTheKitsKind)
}

func (d *draft) showingHelpers() string {
	if !d.shows {
		return ""
	}
	if d.showsWithTheKit() {
		return fmt.Sprintf(helpers, alias(kitPath)+".Show(value)")
	}
	const show = `if err, failed := value.(error); failed { panic(err) } else if value != nil { %s.Println(value) }`
	return fmt.Sprintf(helpers, fmt.Sprintf(show, alias("fmt")))
}
