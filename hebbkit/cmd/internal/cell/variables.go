package cell

import (
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"hebbkit.local/hebbkit/internal/kept"
)

// The packages that the finished program calls.
const (
	keptPath     = kitPath + "/internal/kept"
	snapshotPath = kitPath + "/internal/snapshot"
	studyPath    = kitPath + "/study"
	frameType    = "github.com/go-gota/gota/dataframe.DataFrame"
)

// declaredBy returns the new variables of a statement.
func (d *draft) declaredBy(statement ast.Stmt) (variables []*types.Var) {
	for _, name := range made(statement) {
		if v, isNew := d.Defs[name].(*types.Var); isNew {
			variables = append(variables, v)
		}
	}
	return variables
}

func (d *draft) describe(v *types.Var) variable {
	line := d.files.Position(v.Pos()).Line
	var statement *part
	for _, p := range d.cell.statements {
		if first, _ := d.cell.position(p.from); first <= line && p.has(v.Name()) {
			statement = p
		}
	}
	_, callable := v.Type().Underlying().(*types.Signature)
	return variable{
		statement: statement, spelt: spell(v.Type()), shown: readable(v.Type()),
		members: members(v.Type()), callable: callable,
	}
}

// finalVariables returns the last variable that the cell declares under each name.
func (d *draft) finalVariables() map[string]variable {
	final := map[string]variable{}
	for _, v := range d.declarations {
		final[v.Name()] = d.describe(v)
	}
	return final
}

// isRestored reports whether a variable is the draft's stand-in for one of an earlier cell.
func (d *draft) isRestored(v *types.Var) bool {
	return v.Kind() == types.LocalVar && encloses(d.body(), v.Pos()) && d.offset(v.Pos())-d.afterAliases < d.blocks[0]
}

// isTopLevel reports whether a variable is one that cells share.
func (d *draft) isTopLevel(v *types.Var) bool {
	return d.isView(v) || d.isRestored(v) || slices.Contains(d.declarations, v)
}

func (d *draft) isView(v *types.Var) bool {
	_, viewed := d.views[v.Name()]
	return viewed && d.pkg.Scope().Lookup(v.Name()) == v
}

// isSeenByName reports whether a function that mentions a variable sees whichever has that name when it is called.
func (d *draft) isSeenByName(v *types.Var) bool {
	_, viewed := d.views[v.Name()]
	return viewed && d.isTopLevel(v) && types.Identical(v.Type(), d.pkg.Scope().Lookup(v.Name()).Type())
}

// pointerTo returns the code for a pointer to a variable that the draft only stands in for, or else "".
func (d *draft) pointerTo(v *types.Var, inFunction bool) string {
	switch {
	case d.isView(v), inFunction && d.isSeenByName(v):
		return nowName(v.Name())
	case d.isRestored(v):
		return oldName(v.Name())
	case inFunction:
		return d.capturedPointers[v]
	}
	return ""
}

// finalName is how the finished program refers to a variable.
func (d *draft) finalName(v *types.Var, inFunction bool) string {
	if pointer := d.pointerTo(v, inFunction); pointer != "" {
		return fmt.Sprintf("(*%s.Use(%s, %q))", alias(keptPath), pointer, v.Name())
	}
	return v.Name()
}

// redirect makes a use of a variable go through its pointer. above has the nodes around it.
func (d *draft) redirect(name *ast.Ident, above []ast.Node) {
	v, isVariable := d.Uses[name].(*types.Var)
	if !isVariable {
		return
	}
	inFunction, constant := false, false
	for _, node := range above {
		expression, _ := node.(ast.Expr)
		inFunction = inFunction || isLiteral(node)
		constant = constant || d.Types[expression].Value != nil
	}
	assignment, ok := above[len(above)-1].(*ast.AssignStmt)
	if ok && assignment.Tok == token.DEFINE && name.Pos() < assignment.TokPos {
		return
	}
	switch pointer := d.pointerTo(v, inFunction); {
	case pointer == "":
	case constant: // such as the length of an array, which a call would spoil
		d.replace(name.Pos(), name.End(), "(*"+pointer+")")
	default:
		d.replace(name.Pos(), name.End(), d.finalName(v, inFunction))
	}
}

// dropStandIns leaves a pointer in place of each view, and nothing in place of a restored variable.
func (d *draft) dropStandIns() {
	for name, object := range d.Defs {
		switch v, _ := object.(*types.Var); {
		case v == nil:
		case d.isView(v):
			d.replace(name.Pos(), name.End(), nowName(v.Name())+" *")
		case d.isRestored(v):
			d.replace(name.Pos(), name.End(), "_ *")
		}
	}
}

// keep hands over the variables that a statement declares, and has it fail if it leaves a mistake in one.
func (d *draft) keep(statement ast.Stmt) {
	after := ""
	for _, v := range d.declaredBy(statement) {
		described, pointer := d.describe(v), "&"+v.Name()
		if described.spelt == "" {
			after, pointer = after+"; _ = "+v.Name(), "nil"
		}
		after += fmt.Sprintf("; %s.Keep(%q, %d, %s)", alias(keptPath), v.Name(), len(d.program.declared), pointer)
		if d.isSeenByName(v) {
			after += "; " + nowName(v.Name()) + " = " + pointer
		} else if _, viewed := d.views[v.Name()]; viewed {
			after += "; " + nowName(v.Name()) + " = nil"
		}
		d.program.declared = append(d.program.declared, described)
	}
	position := d.files.Position(statement.Pos())
	for _, v := range d.assignedBy(statement) {
		if mistake := d.mistakeIn(v); mistake != "" {
			after += fmt.Sprintf("; /*line %s:%d:1*/_check(%s)", position.Filename, position.Line, mistake)
			d.shows = true
		}
	}
	if after != "" {
		d.wrap(statement, "", after+";")
	}
}

// assignedBy returns the top-level variables to which a statement gives a whole new value.
func (d *draft) assignedBy(statement ast.Stmt) (variables []*types.Var) {
	add := func(target ast.Expr) {
		name, _ := target.(*ast.Ident)
		if v, ok := d.ObjectOf(name).(*types.Var); ok && d.isTopLevel(v) && !slices.Contains(variables, v) {
			variables = append(variables, v)
		}
	}
	ast.Inspect(statement, func(node ast.Node) bool {
		switch n := node.(type) {
		case *ast.AssignStmt:
			for _, target := range n.Lhs {
				add(target)
			}
		case *ast.ValueSpec:
			for i := 0; i < len(n.Names) && n.Values != nil; i++ {
				add(n.Names[i])
			}
		}
		return !isLiteral(node)
	})
	return variables
}

// mistakeIn returns the code for the error that a frame or one of the kit's values carries.
// It is "" for any other variable, and where the cell asks for that error itself.
func (d *draft) mistakeIn(v *types.Var) string {
	for node := range ast.Preorder(d.body()) {
		if s, ok := node.(*ast.SelectorExpr); ok && s.Sel.Name == "Err" && d.Uses[root(s.X)] == v {
			return ""
		}
	}
	switch t := types.Unalias(v.Type()).String(); {
	case t == frameType:
		return d.finalName(v, false) + ".Err"
	case isOfTheKit(t):
		return alias(studyPath) + ".Mistake(" + d.finalName(v, false) + ")"
	}
	return ""
}

// keepsValues reports whether the program loads or makes a variable.
func (d *draft) keepsValues() bool { return len(d.groups)+len(d.declarations) > 0 }

// entryPoint returns the function that loads the variables, runs the statements and saves.
func (d *draft) entryPoint() string {
	head, run := "func main() {\n", statementsName+"()\n"
	switch {
	case d.Target != Test:
	case d.cell.declaresFunction("TestMain"):
		head, run = "func TestMain(m *"+alias("testing")+".M) {\n", run+"_TestMain(m)\n"
	default:
		head, run = "func TestMain(m *"+alias("testing")+".M) {\n", run+"m.Run()\n"
	}
	if !d.keepsValues() || d.Target == Browser {
		return generated + head + run + "}\n"
	}

	var targets, makers, needed, views string
	for _, name := range d.restored {
		targets += fmt.Sprintf("%q: &%s,\n", name, oldName(name))
		if view := d.pkg.Scope().Lookup(name); d.views[name].spelt != "" &&
			types.Identical(types.NewPointer(view.Type()), d.pkg.Scope().Lookup(oldName(name)).Type()) {
			views += nowName(name) + " = " + oldName(name) + "\n"
		}
	}
	for i, p := range d.pieces {
		if p.closure != nil {
			makers += fmt.Sprintf("{ID: %q, Types: %q}: %s,\n", p.stored.ID, p.stored.Types, makerName(i))
		} else if d.pkg.Scope().Lookup(neededName(i)) != nil {
			needed += neededName(i) + ",\n"
		}
	}
	load := fmt.Sprintf("%s.Load(map[string]interface{}{%s}, map[%s.Closure]%[3]s.Maker{%s}, %s)\n",
		alias(keptPath), targets, alias(snapshotPath), makers, needed)
	describe := "nil"
	if d.keepsAValueOfTheKit() {
		describe = alias(studyPath) + ".Shape"
	}
	return generated + head + load + views + run + alias(keptPath) + ".Save(" + describe + ")\n}\n"
}

func (d *draft) keepsAValueOfTheKit() bool {
	return slices.ContainsFunc(d.program.declared, func(v variable) bool { return isOfTheKit(v.spelt) }) ||
		slices.ContainsFunc(d.restored, func(name string) bool { return isOfTheKit(d.memory.variables[name].spelt) })
}

func isOfTheKit(spelt string) bool {
	return strings.HasPrefix(strings.TrimPrefix(spelt, "*"), kitPath)
}

func (d *draft) plan() *kept.Plan {
	plan := &kept.Plan{
		Groups:     map[string][]string{},
		Remedies:   map[string]string{},
		Broken:     map[string]string{},
		Concurrent: d.concurrent(),
	}
	for _, g := range d.groups {
		plan.Groups[g.File] = nil
		for _, stored := range g.Closures {
			plan.Broken[stored.ID] = d.broken[closureKey(stored)]
		}
	}
	for _, name := range d.restored {
		v := d.memory.variables[name]
		plan.Groups[v.group.File] = append(plan.Groups[v.group.File], name)
		plan.Remedies[name] = v.remedy()
	}
	return plan
}

// concurrent has, for each line of a function or a go statement, the variables that its code can reach.
func (d *draft) concurrent() map[string][]string {
	byLine := map[string][]string{}
	for node := range ast.Preorder(d.file) {
		switch node.(type) {
		case *ast.GoStmt, *ast.FuncLit, *ast.FuncDecl:
		default:
			continue
		}
		from, to := d.files.Position(node.Pos()), d.files.Position(node.End())
		if !d.isFromCell(node) {
			continue
		}
		reached := map[types.Object]bool{}
		d.addReached(node, reached)
		for object := range reached {
			v, isVariable := object.(*types.Var)
			for line := from.Line; isVariable && line <= to.Line; line++ {
				position := fmt.Sprint(from.Filename, ":", line)
				byLine[position] = append(byLine[position], v.Name())
			}
		}
	}
	return byLine
}

// addReached adds the top-level variables and the functions that some code mentions, or that those functions do.
func (d *draft) addReached(code ast.Node, reached map[types.Object]bool) {
	for node := range ast.Preorder(code) {
		name, _ := node.(*ast.Ident)
		switch object := d.Uses[name].(type) {
		case *types.Var:
			if d.isTopLevel(object) {
				reached[object] = true
			}
		case *types.Func:
			if declaration := d.declarationOf(object); declaration != nil && !reached[object.Origin()] {
				reached[object.Origin()] = true
				d.addReached(declaration, reached)
			}
		}
	}
}

// declarationOf returns nil for a function that is not the notebook's.
func (d *draft) declarationOf(function *types.Func) *ast.FuncDecl {
	for _, declaration := range d.file.Decls {
		if f, ok := declaration.(*ast.FuncDecl); ok && d.Defs[f.Name] == function.Origin() {
			return f
		}
	}
	return nil
}
