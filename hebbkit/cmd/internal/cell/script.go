package cell

import (
	"fmt"
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
	"slices"

	"hebbkit.local/hebbkit/internal/script"
)

// A translator writes a finished draft as a script. It gives up on anything that a script cannot hold.
type translator struct {
	*draft
	library *library
	gaveUp  bool
}

// asScript returns nil unless the cell only calls the kit, on constants and on variables that suit scripts.
func (d *draft) asScript() *script.Script {
	onlyConstants := all(slices.Values(d.parts), func(p *part) bool { return p.kind == token.CONST })
	suitable := all(slices.Values(d.groups), func(g *group) bool { return g.suitsScripts })
	if d.Target != Ordinary || len(d.cell.declarations) > 0 || d.cell.entry() != "" || !onlyConstants || !suitable {
		return nil
	}
	l, err := loadLibrary(d.Importer)
	if err != nil {
		return nil // a cell that does not need the kit still runs while that is broken
	}
	t := &translator{draft: d, library: l}
	s := &script.Script{Keeps: d.keepsValues(), Loads: map[string]script.Type{}, Plain: !d.showsWithTheKit()}
	for _, name := range d.restored {
		s.Loads[name] = t.typeOf(d.pkg.Scope().Lookup(oldName(name)).Type().(*types.Pointer).Elem())
	}
	for _, statement := range d.top {
		s.Statements = append(s.Statements, t.statement(statement))
	}
	if t.gaveUp {
		return nil
	}
	return s
}

func (t *translator) require(holds bool) bool {
	t.gaveUp = t.gaveUp || !holds
	return holds
}

func (t *translator) typeOf(of types.Type) script.Type {
	known := t.library.typeOf(of)
	t.require(known >= 0)
	return known
}

func (t *translator) position(at token.Pos) string {
	position := t.files.Position(at)
	return fmt.Sprint(position.Filename, ":", position.Line)
}

func (t *translator) statement(statement ast.Stmt) script.Statement {
	s := script.Statement{Position: t.position(statement.Pos())}
	var targets, values []ast.Expr
	switch n := statement.(type) {
	case *ast.ExprStmt:
		values = []ast.Expr{n.X}
		s.Treatment = t.treatment(n.X, n.X == t.lastExpression())
	case *ast.AssignStmt:
		t.require(n.Tok == token.ASSIGN || n.Tok == token.DEFINE && t.declaredBy(n) != nil)
		targets, values = n.Lhs, n.Rhs
	case *ast.DeclStmt:
		targets, values = t.declaration(n.Decl.(*ast.GenDecl))
	default:
		t.gaveUp = true
	}
	for _, target := range targets {
		s.Targets = append(s.Targets, t.target(target))
	}
	s.Values = t.expressions(values...)
	return s
}

// declaration takes a var whose types are those of its values.
func (t *translator) declaration(d *ast.GenDecl) (targets, values []ast.Expr) {
	if !t.require(d.Tok == token.VAR && len(d.Specs) == 1) {
		return nil, nil
	}
	spec := d.Specs[0].(*ast.ValueSpec)
	t.require(spec.Type == nil)
	for _, name := range spec.Names {
		targets = append(targets, name)
	}
	return targets, spec.Values
}

func (t *translator) target(target ast.Expr) script.Target {
	name, isName := target.(*ast.Ident)
	if !t.require(isName) || name.Name == "_" {
		return script.Target{Name: "_"}
	}
	v := t.variable(name)
	if v == nil {
		return script.Target{}
	}
	t.require(spell(v.Type()) != "")
	return script.Target{
		Name:        name.Name,
		New:         t.Defs[name] != nil,
		Declaration: slices.Index(t.declarations, v),
		Checked:     t.mistakeIn(v) != "",
	}
}

// variable takes one that an earlier cell or an earlier statement has declared.
func (t *translator) variable(name *ast.Ident) *types.Var {
	v, isVariable := t.ObjectOf(name).(*types.Var)
	if !t.require(isVariable && (t.isRestored(v) || slices.Contains(t.declarations, v))) {
		return nil
	}
	return v
}

func (t *translator) expressions(all ...ast.Expr) (translated []script.Expression) {
	for _, e := range all {
		translated = append(translated, t.expression(ast.Unparen(e)))
	}
	return translated
}

func (t *translator) expression(e ast.Expr) script.Expression {
	if t.Types[e].IsNil() {
		return script.Expression{Kind: script.Nil}
	}
	if value := t.Types[e].Value; value != nil {
		return t.constant(value, types.Default(t.TypeOf(e)))
	}
	switch n := e.(type) {
	case *ast.Ident:
		t.variable(n)
		return script.Expression{Kind: script.Variable, Name: n.Name}
	case *ast.SelectorExpr:
		return t.fromLibrary(t.Uses[n.Sel])
	case *ast.CallExpr:
		return t.call(n)
	case *ast.BinaryExpr:
		return t.arithmetic(n)
	case *ast.CompositeLit:
		return t.literal(n)
	}
	t.gaveUp = true
	return script.Expression{}
}

func (t *translator) arithmetic(e *ast.BinaryExpr) script.Expression {
	basic, isBasic := types.Unalias(t.TypeOf(e)).(*types.Basic)
	t.require(isBasic && slices.Contains([]types.BasicKind{types.Int, types.Float64, types.String}, basic.Kind()))
	t.require(slices.Contains([]token.Token{token.ADD, token.SUB, token.MUL, token.QUO}, e.Op))
	return script.Expression{
		Kind:     script.Arithmetic,
		Name:     e.Op.String(),
		Operands: t.expressions(e.X, e.Y),
		Position: t.position(e.OpPos),
	}
}

// literal takes a slice without keys, or a struct with them.
func (t *translator) literal(literal *ast.CompositeLit) script.Expression {
	e := script.Expression{Type: t.typeOf(t.TypeOf(literal))}
	switch t.TypeOf(literal).Underlying().(type) {
	case *types.Slice:
		e.Kind, e.Operands = script.SliceLiteral, t.expressions(literal.Elts...)
	case *types.Struct:
		e.Kind = script.StructLiteral
		for _, element := range literal.Elts {
			if field, isKeyed := element.(*ast.KeyValueExpr); t.require(isKeyed) {
				e.Fields = append(e.Fields, field.Key.(*ast.Ident).Name)
				e.Operands = append(e.Operands, t.expressions(field.Value)...)
			}
		}
	default:
		t.gaveUp = true
	}
	return e
}

func (t *translator) constant(value constant.Value, of types.Type) script.Expression {
	e := script.Expression{Kind: script.Constant, Type: t.typeOf(of)}
	switch basic, _ := of.Underlying().(*types.Basic); {
	case basic == nil:
		t.gaveUp = true
	case basic.Info()&types.IsInteger != 0:
		whole, exact := constant.Int64Val(constant.ToInt(value))
		t.require(exact)
		e.Constant = int(whole)
	case basic.Info()&types.IsFloat != 0:
		e.Constant, _ = constant.Float64Val(value) // it rounds as the compiler does
	default:
		e.Constant = constant.Val(value)
	}
	return e
}

func (t *translator) fromLibrary(object types.Object) script.Expression {
	if !t.require(slices.Contains(t.library.names, object)) {
		return script.Expression{}
	}
	if _, isFunction := object.(*types.Func); isFunction {
		return script.Expression{Kind: script.LibraryFunction, Name: keyOf(object)}
	}
	return script.Expression{Kind: script.LibraryVariable, Name: keyOf(object)}
}

func (t *translator) call(call *ast.CallExpr) script.Expression {
	e := script.Expression{Kind: script.Call, Spread: call.Ellipsis.IsValid(), Position: t.position(call.Lparen)}
	first := call.Fun
	selector, _ := ast.Unparen(call.Fun).(*ast.SelectorExpr)
	if method := t.Selections[selector]; method != nil {
		// The linker keeps the methods only of the types that the library names.
		t.typeOf(method.Recv())
		t.require(method.Kind() == types.MethodVal && !takesAddress(method) && !types.IsInterface(method.Recv()))
		e.Kind, e.Name, first = script.MethodCall, selector.Sel.Name, selector.X
	}
	e.Operands = t.expressions(append([]ast.Expr{first}, call.Args...)...)
	return e
}
