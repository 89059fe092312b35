package cell

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"maps"
	"slices"
	"strings"

	"hebbkit.local/hebbkit/internal/snapshot"
)

// A draft is a program as it is checked, with the edits that will finish it.
//
// A variable of an earlier cell is declared twice in it: for the statements at the top of their
// function, and for functions at the top level. The statements follow in a block, and a further
// block begins wherever the cell declares one of its own names again.
type draft struct {
	*reach
	program *Program
	code    string
	// typedImports are the packages of the code, before the edits add the kernel's own.
	typedImports []string
	// views are the variables that functions can see.
	views map[string]variable
	// These are offsets in the code. The imports of aliases end at afterAliases.
	afterAliases int
	blocks       []int
	regions      []region

	types.Info
	importer types.Importer
	files    *token.FileSet
	file     *ast.File
	pkg      *types.Package
	errors   []types.Error
	// top has the cell's statements, and declarations the variables that they make.
	top          []ast.Stmt
	declarations []*types.Var

	// capturedPointers has the pointer for each variable that a stored function captured.
	capturedPointers map[*types.Var]string
	changed          map[types.Object]bool
	edits            []edit
	// shows is set if a value or an error is shown, and showsMore if that value is more than a number or text.
	shows, showsMore bool
}

// A region is optional code.
type region struct {
	from, to int
	key      string
}

// The kernel's own names start with an underscore.
const statementsName = "_statements"

func oldName(variable string) string { return "_old_" + variable }
func nowName(variable string) string { return "_now_" + variable }
func makerName(i int) string         { return fmt.Sprint("_maker", i) }
func neededName(i int) string        { return fmt.Sprint("_needed", i) }

// generated takes the code that follows out of any cell.
const generated = "\n//line /kernel.go:1:1\n"

func (r *reach) draft() *draft {
	d := &draft{reach: r, views: r.findViews()}
	d.program = &Program{
		cell: r.cell, memory: r.memory, parts: r.parts,
		cells: map[int]*Cell{r.cell.Number: r.cell}, closures: map[string]*closure{},
	}
	d.writeImports()
	for _, p := range r.parts {
		d.program.cells[p.cell.Number] = p.cell
		if p.kind != token.IMPORT {
			d.write(p.text(r.memory.declarations), r.optional[p])
		}
	}
	for _, p := range r.pieces {
		d.write(generated+p.code+"\n", p.key)
		if p.closure != nil {
			d.program.cells[p.closure.cell.Number] = p.closure.cell
		}
	}
	for _, name := range slices.Sorted(maps.Keys(d.views)) {
		d.declareVariable(name, d.views[name])
	}
	d.writeStatements()

	imports, paths := aliasImports(d.code)
	d.code = packageClause + imports + d.code
	d.afterAliases = len(packageClause + imports)
	d.program.Imports = append(d.program.Imports, paths...)
	d.typedImports = d.program.Imports
	return d
}

func (d *draft) write(code, key string) {
	if key != "" {
		d.regions = append(d.regions, region{len(d.code), len(d.code) + len(code), key})
	}
	d.code += code
}

// findViews returns the variables that functions see: those that the cell leaves, and those that it restores,
// unless the program needs the name for something else.
func (r *reach) findViews() map[string]variable {
	views := map[string]variable{}
	for _, name := range r.restored {
		views[name] = r.memory.variables[name]
	}
	for _, p := range r.statements {
		for _, n := range p.names {
			if !r.seeOld || !slices.Contains(r.restored, n.key) {
				views[n.key] = r.made[n.key]
			}
		}
	}
	maps.DeleteFunc(views, func(name string, v variable) bool {
		late, usedLate := r.late.uses[name]
		early, usedEarly := r.early.uses[name]
		return v.spelt == "" || r.memory.declarations[name] != nil || isBuiltInType(name) ||
			usedLate && !r.means(name, v, late) ||
			usedEarly && !r.isEarly(name) && r.hasOtherMeaning(name, early)
	})
	return views
}

// isEarly reports whether the statements use an earlier cell's variable.
func (r *reach) isEarly(name string) bool {
	u, used := r.early.uses[name]
	return used && slices.Contains(r.restored, name) && r.means(name, r.memory.variables[name], u)
}

func (d *draft) writeImports() {
	packages := references{}
	for name, u := range d.late.uses {
		if _, isView := d.views[name]; !isView {
			packages.add(name, u)
		}
	}
	for name, u := range d.early.uses {
		if _, isView := d.views[name]; !isView && !d.isEarly(name) {
			packages.add(name, u)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(packages.uses)) {
		members := packages.uses[name].members
		v, isVariable := d.memory.variables[name]
		if len(members) == 0 || d.memory.declarations[name] != nil || aliases.MatchString(name+".") ||
			isVariable && v.group == nil && v.fits(packages.uses[name]) {
			continue
		}
		if path := d.Find(name, members); path != "" {
			d.code += fmt.Sprintf("import %q\n", path)
			d.program.Imports = append(d.program.Imports, path)
		}
	}
	for _, p := range d.parts {
		if p.kind == token.IMPORT {
			d.code += p.text(nil)
			d.program.Imports = append(d.program.Imports, p.path)
		}
	}
}

func (d *draft) declareVariable(name string, v variable) {
	key := ""
	if v.group != nil {
		key = variableKey(name)
	}
	typ, _ := inCode(v.spelt)
	d.write(generated+"var "+name+" "+typ+"\n", key)
}

func (d *draft) writeStatements() {
	c := d.cell
	d.code += generated + "func " + statementsName + "() {\n"
	if slices.Contains(d.program.Imports, "flag") && d.Target != Test {
		d.code += alias("flag") + ".Parse()\n"
	}
	for _, name := range d.restored {
		if d.isEarly(name) {
			d.declareVariable(name, d.memory.variables[name])
		}
	}
	d.openBlock()
	inBlock := map[string]bool{}
	for i, p := range d.statements {
		if i == c.openingVars() {
			d.callInits()
		}
		if p.redeclares(inBlock) {
			d.openBlock()
			clear(inBlock)
		}
		for _, n := range p.names {
			inBlock[n.key] = true
		}
		d.code += p.text(nil)
	}
	if len(d.statements) == c.openingVars() {
		d.callInits()
	}
	if entry := c.entry(); entry != "" {
		d.code += c.directive(1, 1) + entry + "()\n"
	}
	if c.declaresFunction("main") && d.Target != Test {
		d.code += generated + "_main()\n"
	}
	d.code += strings.Repeat("}", 1+len(d.blocks)) + "\n"
}

func (c *Cell) declaresFunction(name string) bool {
	return slices.ContainsFunc(c.declarations, func(p *part) bool { return p.kind == token.FUNC && p.key() == name })
}

func (d *draft) openBlock() {
	d.blocks = append(d.blocks, len(d.code))
	d.code += "{\n"
}

// redeclares reports whether Go would refuse a statement in a block that has these names.
func (p *part) redeclares(inBlock map[string]bool) bool {
	known := 0
	for _, n := range p.names {
		if inBlock[n.key] {
			known++
		}
	}
	return known > 0 && (p.kind == token.VAR || known == len(p.names))
}

func (d *draft) callInits() {
	for _, p := range d.parts {
		switch {
		case p.key() == "init" && p.isInit():
			d.code += generated + "_init()\n"
		case p.isInit():
			d.code += generated + p.key() + "()\n"
		}
	}
}

// check finds the types. It leaves what is merely unused to be mended, or else to the compiler.
func (d *draft) check() (err error) {
	d.importer, err = d.Importer(d.program.Imports)
	if err != nil {
		return d.program.Explain(err.Error())
	}
	d.files = token.NewFileSet()
	d.file, err = parser.ParseFile(d.files, "", d.code, parser.SkipObjectResolution)
	if err != nil {
		return d.program.Explain(err.Error())
	}
	d.findTop(d.body())
	d.Info = types.Info{
		Types:      map[ast.Expr]types.TypeAndValue{},
		Instances:  map[*ast.Ident]types.Instance{},
		Defs:       map[*ast.Ident]types.Object{},
		Uses:       map[*ast.Ident]types.Object{},
		Implicits:  map[ast.Node]types.Object{},
		Selections: map[*ast.SelectorExpr]*types.Selection{},
	}
	last := d.lastExpression()
	config := types.Config{Importer: d.importer, FakeImportC: true, Error: func(err error) {
		e, _ := err.(types.Error) //nolint:errorlint // the checker passes nothing else
		shown := last != nil && encloses(last, e.Pos) && strings.HasSuffix(e.Msg, " is not used")
		if !e.Soft && !shown && !strings.HasPrefix(e.Msg, "\t") {
			d.errors = append(d.errors, e)
		}
	}}
	d.pkg, _ = config.Check("main", d.files, []*ast.File{d.file}, &d.Info)
	for _, statement := range d.top {
		d.declarations = append(d.declarations, d.declaredBy(statement)...)
	}
	return nil
}

// body is that of the function that holds the statements.
func (d *draft) body() *ast.BlockStmt { return d.file.Decls[len(d.file.Decls)-1].(*ast.FuncDecl).Body }

// findTop looks through the blocks that the kernel added.
func (d *draft) findTop(block *ast.BlockStmt) {
	for _, statement := range block.List {
		inner, ok := statement.(*ast.BlockStmt)
		if ok && slices.Contains(d.blocks, d.offset(inner.Pos())-d.afterAliases) {
			d.findTop(inner)
		} else if _, empty := statement.(*ast.EmptyStmt); !empty && block != d.body() {
			d.top = append(d.top, statement)
		}
	}
}

func (d *draft) lastExpression() ast.Expr {
	if len(d.top) > 0 {
		if s, ok := d.top[len(d.top)-1].(*ast.ExprStmt); ok {
			return s.X
		}
	}
	return nil
}

func (d *draft) offset(at token.Pos) int { return d.files.PositionFor(at, false).Offset }

// isFromCell is false of the code that the kernel wrote.
func (d *draft) isFromCell(node ast.Node) bool {
	return strings.HasPrefix(d.files.Position(node.Pos()).Filename, snapshot.CellFile)
}

func encloses(node ast.Node, at token.Pos) bool { return node.Pos() <= at && at < node.End() }

// noteBroken reports whether there are errors in optional code, which the next draft will then be without.
func (d *draft) noteBroken() (found bool) {
	if d.made == nil && len(d.declarations) > 0 {
		return false // functions cannot see the cell's variables yet
	}
	for _, e := range d.errors {
		if key := d.regionAt(e.Pos); key != "" && d.broken[key] == "" {
			d.broken[key], found = e.Msg, true
		}
	}
	return found
}

func (d *draft) regionAt(at token.Pos) (key string) {
	offset := d.offset(at) - d.afterAliases
	for _, r := range d.regions {
		if r.from <= offset && offset < r.to {
			return r.key
		}
	}
	return ""
}
