package cell

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
	"slices"
	"strconv"
	"strings"

	"hebbkit.local/hebbkit/internal/snapshot"
)

// A closure is the code of a function value, as a later program can compile it apart from all that was around it.
// A name at the top level is looked up when the function is called, so it is no part of the closure.
type closure struct {
	cell *Cell
	line int
	text string // a function literal
	// captured has the local variables that it uses, and typeNames the type parameters that it can see.
	captured  []capture
	typeNames []string
	constants []string // the declarations of the local ones that it uses
}

type capture struct{ name, typ string }

// maker returns the declaration of a snapshot.Maker. The type arguments have a line each.
// In the draft each captured variable is a copy, for which the finished program has the pointer itself.
func (c *closure) maker(name, typeArguments string) string {
	code := "func " + name + "(_captured []interface{}) interface{} {\n"
	for i, spelt := range strings.Split(typeArguments, "\n")[:len(c.typeNames)] {
		typ, _ := inCode(spelt)
		code += fmt.Sprintf("type _argument%d = %s\n", i, typ)
	}
	for i, typeName := range c.typeNames {
		code += fmt.Sprintf("type %s = _argument%d\n", typeName, i)
	}
	for i, v := range c.captured {
		code += fmt.Sprintf("%s%d := _captured[%[2]d].(*%s)\n", pointerPrefix, i, v.typ)
	}
	for i, v := range c.captured {
		code += fmt.Sprintf("%s := *%s%d; _ = %[1]s\n", v.name, pointerPrefix, i)
	}
	return code + strings.Join(c.constants, "\n") + "\nreturn (" + c.cell.directive(c.line, 1) + c.text + ")\n}"
}

const pointerPrefix = "_pointer"

// findCapturedPointers notes which variables of the makers stand for pointers.
func (d *draft) findCapturedPointers() {
	d.capturedPointers = map[*types.Var]string{}
	for node := range ast.Preorder(d.file) {
		if s, ok := node.(*ast.AssignStmt); ok && s.Tok == token.DEFINE {
			if pointer, ok := strings.CutPrefix(types.ExprString(s.Rhs[0]), "*"+pointerPrefix); ok {
				d.capturedPointers[d.declaredBy(s)[0]] = pointerPrefix + pointer
			}
		}
	}
}

// newClosure starts one whose code is at a place in a cell.
func (d *draft) newClosure(at token.Pos) *closure {
	position := d.files.Position(at)
	number, _ := strconv.Atoi(strings.TrimSuffix(strings.TrimPrefix(position.Filename, snapshot.CellFile), ".go"))
	return &closure{cell: cmp.Or(d.program.cells[number], d.cell), line: position.Line}
}

// probe returns the statement with which a function tells of its closure, given the code for each
// type argument and for a pointer to each captured variable. Without a closure it tells that it has none.
func (d *draft) probe(c *closure, copies string, typeArguments, pointers []string) string {
	id := ""
	if c != nil {
		id = fmt.Sprintf("%.12x", sha256.Sum256([]byte(c.maker("", strings.Repeat("\n", len(c.typeNames))))))
		d.program.closures[id] = c
	}
	nilPointers := ""
	for _, typ := range typeArguments {
		nilPointers += "(*" + typ + ")(nil), "
	}
	return fmt.Sprintf("if %s.Probing { %s%[1]s.Tell(%[3]q, []interface{}{%s}, %s) };",
		alias(snapshotPath), copies, id, nilPointers, strings.Join(pointers, ", "))
}

// probeLiteral lets a function literal be saved, unless it cannot outlast the call that makes it.
func (d *draft) probeLiteral(literal *ast.FuncLit, above []ast.Node) {
	if isCalled(literal, above) || d.isOnlyCalled(above) {
		return
	}
	c := d.newClosure(literal.Pos())
	c.text = d.textOf(literal.Pos(), literal.End())
	c.typeNames = d.typeNamesAt(literal.Pos())
	copies, portable := "", true
	var pointers []string
	for _, object := range d.localsUsedBy(literal) {
		switch o := object.(type) {
		case *types.Var:
			c.captured = append(c.captured, capture{o.Name(), typeCode(o.Type())})
			portable = portable && typeCode(o.Type()) != ""
			pointers = append(pointers, "&"+d.finalName(o, true))
			if d.neverChanges(o) { // a copy leaves the variable itself on the stack
				copies += o.Name() + " := " + o.Name() + "; "
			}
		case *types.Const:
			c.constants = append(c.constants, constantCode(o))
			portable = portable && constantCode(o) != ""
		default:
			portable = portable && slices.Contains(c.typeNames, o.Name())
		}
	}
	if !portable {
		d.startBlock(literal.Body, d.probe(nil, "", nil, nil))
		return
	}
	d.startBlock(literal.Body, d.probe(c, copies, c.typeNames, pointers))
}

// isCalled reports whether an expression is the function of a call, perhaps with its package or its type arguments.
func isCalled(expression ast.Expr, above []ast.Node) bool {
	_, called := withQualifiers(expression, above)
	return called
}

// withQualifiers returns the outermost expression that names the same function, and whether that is called.
func withQualifiers(expression ast.Expr, above []ast.Node) (_ ast.Expr, called bool) {
	for _, node := range slices.Backward(above) {
		var inner ast.Expr
		switch n := node.(type) {
		case *ast.ParenExpr:
			inner = n.X
		case *ast.SelectorExpr:
			inner = n.Sel
		case *ast.IndexExpr:
			inner = n.X
		case *ast.IndexListExpr:
			inner = n.X
		case *ast.CallExpr:
			return expression, n.Fun == expression
		}
		if inner != expression {
			break
		}
		expression = node.(ast.Expr)
	}
	return expression, false
}

// isOnlyCalled is true of a helper such as square := func…, if the function that makes it does nothing with it
// but call it. Without a probe the compiler can inline it.
func (d *draft) isOnlyCalled(above []ast.Node) bool {
	statement, ok := above[len(above)-1].(*ast.AssignStmt)
	block, inBlock := above[len(above)-2].(*ast.BlockStmt)
	if !ok || !inBlock || len(statement.Lhs) != 1 || len(d.declaredBy(statement)) != 1 ||
		d.isTopLevel(d.declaredBy(statement)[0]) {
		return false
	}
	helper, only := d.declaredBy(statement)[0], true
	ast.PreorderStack(block, nil, func(node ast.Node, around []ast.Node) bool {
		if name, ok := node.(*ast.Ident); ok && d.Uses[name] == helper {
			only = only && isCalled(name, around) && !slices.ContainsFunc(around, isLiteral)
		}
		return only
	})
	return only
}

func isLiteral(node ast.Node) bool {
	_, is := node.(*ast.FuncLit)
	return is
}

// localsUsedBy returns what a literal takes from the functions around it.
func (d *draft) localsUsedBy(literal *ast.FuncLit) (locals []types.Object) {
	for node := range ast.Preorder(literal) {
		name, _ := node.(*ast.Ident)
		object := d.Uses[name]
		if object == nil || !isOwn(object) || encloses(literal, object.Pos()) || slices.Contains(locals, object) {
			continue
		}
		_, isPackage := object.(*types.PkgName)
		v, isVariable := object.(*types.Var)
		scope := object.Parent()
		if scope != nil && scope != d.pkg.Scope() && !isPackage && (!isVariable || !d.isSeenByName(v)) {
			locals = append(locals, object)
		}
	}
	return locals
}

// typeNamesAt returns the type parameters and the local aliases that code at a place can see.
func (d *draft) typeNamesAt(at token.Pos) (names []string) {
	innermost := d.pkg.Scope().Innermost(at)
	for scope := innermost; scope != nil && scope != d.pkg.Scope(); scope = scope.Parent() {
		for _, name := range scope.Names() {
			_, seen := innermost.LookupParent(name, at)
			typeName, isType := scope.Lookup(name).(*types.TypeName)
			if !isType || seen != typeName || strings.HasPrefix(name, "_") {
				continue
			}
			if _, isParameter := typeName.Type().(*types.TypeParam); isParameter || typeName.IsAlias() {
				names = append(names, name)
			}
		}
	}
	return names
}

// neverChanges reports whether a local variable keeps its first value, so that a copy is as good.
func (d *draft) neverChanges(v *types.Var) bool {
	if d.isTopLevel(v) || d.capturedPointers[v] != "" || v.Kind() == types.ResultVar {
		return false
	}
	switch v.Type().Underlying().(type) {
	case *types.Struct, *types.Array: // a part of it may be changed in more ways
		return false
	}
	return !d.changed[v]
}

// findChanged notes the variables that are assigned to, or whose address is taken.
func (d *draft) findChanged() {
	d.changed = map[types.Object]bool{}
	note := func(targets ...ast.Expr) {
		for _, target := range targets {
			name, _ := ast.Unparen(target).(*ast.Ident)
			d.changed[d.Uses[name]] = true
		}
	}
	for node := range ast.Preorder(d.file) {
		switch n := node.(type) {
		case *ast.AssignStmt:
			note(n.Lhs...)
		case *ast.IncDecStmt:
			note(n.X)
		case *ast.RangeStmt:
			note(n.Key, n.Value)
		case *ast.UnaryExpr:
			if n.Op == token.AND {
				note(n.X)
			}
		case *ast.SelectorExpr:
			if s := d.Selections[n]; s != nil && takesAddress(s) {
				note(n.X)
			}
		}
	}
}

// takesAddress reports whether a selection is of a pointer's method, from what is not a pointer.
func takesAddress(s *types.Selection) bool {
	return s.Kind() == types.MethodVal && isPointer(s.Obj().(*types.Func).Signature().Recv().Type()) &&
		!isPointer(s.Recv())
}

func isPointer(t types.Type) bool {
	_, is := t.Underlying().(*types.Pointer)
	return is
}

// constantCode declares a constant again, exactly, or is "".
func constantCode(c *types.Const) string {
	value := c.Val().ExactString()
	basic := c.Type().Underlying().(*types.Basic)
	switch {
	case basic.Info()&types.IsComplex != 0, basic.Info()&types.IsFloat != 0 &&
		constant.Num(c.Val()).Kind() == constant.Unknown:
		return ""
	case basic.Info()&types.IsFloat != 0:
		value = fmt.Sprintf("%s.0 / %s", constant.Num(c.Val()).ExactString(), constant.Denom(c.Val()).ExactString())
	case basic.Kind() == types.UntypedRune:
		value = `'\x00' + ` + value
	}
	if basic.Info()&types.IsUntyped != 0 {
		return "const " + c.Name() + " = " + value
	}
	if typeCode(c.Type()) == "" {
		return ""
	}
	return "const " + c.Name() + " " + typeCode(c.Type()) + " = " + value
}
