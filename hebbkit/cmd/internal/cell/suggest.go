package cell

import (
	"cmp"
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"maps"
	"slices"
	"strings"

	"hebbkit.local/hebbkit/internal/kept"
	"hebbkit.local/hebbkit/internal/spelling"
)

// explainFirstError prefers a variable that was not kept, since other errors may follow from its absence.
func (d *draft) explainFirstError() error {
	first := d.errors[0]
	for _, e := range slices.Backward(d.errors) {
		if name, undefined := strings.CutPrefix(e.Msg, "undefined: "); undefined && d.refusal(name) != "" {
			first = e
		}
	}
	return d.program.Explain(fmt.Sprintf("%s: %s", d.files.Position(first.Pos), cmp.Or(d.suggest(first), first.Msg)))
}

// suggest says what to do about an unknown name or a habit from Python, or returns "" for any other error.
func (d *draft) suggest(e types.Error) (advice string) {
	unknown := strings.Contains(e.Msg, "undefined") || strings.Contains(e.Msg, "not exported")
	ast.PreorderStack(d.file, nil, func(node ast.Node, above []ast.Node) bool {
		if advice != "" || !encloses(node, e.Pos) {
			return false
		}
		switch n := node.(type) {
		case *ast.SelectorExpr:
			if n.Sel.Pos() == e.Pos && unknown {
				advice = d.suggestMember(n)
			}
		case *ast.KeyValueExpr:
			literal, ok := above[len(above)-1].(*ast.CompositeLit)
			if ok && n.Pos() == e.Pos && strings.HasPrefix(e.Msg, "unknown field") {
				advice = e.Msg + didYouMean("", types.ExprString(n.Key), members(d.TypeOf(literal)))
			}
		case *ast.Ident:
			if strings.HasPrefix(e.Msg, "undefined: ") {
				advice = d.suggestName(n, above[len(above)-1])
			}
		case *ast.IndexExpr:
			advice = d.habitOfIndexing(n)
		case *ast.CallExpr:
			advice = d.habitOfCalling(n, e)
		}
		return true
	})
	return advice
}

// refusal says why a variable of an earlier cell is not in the draft, or is "".
func (d *draft) refusal(name string) string {
	switch v, known := d.memory.variables[name]; {
	case !known:
		return ""
	case d.Target == Browser:
		return kept.Refusal(name, "a %wasm cell runs in the browser", "Declare it in this cell.")
	case v.group == nil:
		return kept.Refusal(name, v.lost, v.remedy())
	case d.broken[variableKey(name)] != "":
		return kept.Refusal(name, typeIsGone, v.remedy())
	}
	return ""
}

// notYetRun points to a cell of the notebook that declares a name, or is "".
func (d *draft) notYetRun(name string) string {
	for _, source := range d.OtherCells() {
		if other, _ := Parse(0, source); source != d.cell.source && other.declaresName(name) {
			return fmt.Sprintf("undefined: %s. It is declared in the cell that starts with `%s`: run that cell first, "+
				"or choose Run All Above Selected Cell in the Run menu.", name, other.firstLine())
		}
	}
	return ""
}

func (d *draft) suggestName(name *ast.Ident, parent ast.Node) string {
	if advice := cmp.Or(d.refusal(name.Name), d.notYetRun(name.Name), d.habitOfAssigning(name, parent)); advice != "" {
		return advice
	}
	unknown := "undefined: " + name.Name
	if d.cell.declaresName(name.Name) {
		return unknown + ". This cell declares it further down, or with a type that is private to a package."
	}
	known := slices.Concat(slices.Collect(maps.Keys(d.memory.declarations)),
		slices.Collect(maps.Keys(d.memory.variables)))
	known = append(known, "hebbkit", "fmt")
	for scope := d.pkg.Scope().Innermost(name.Pos()); scope != nil; scope = scope.Parent() {
		known = append(known, scope.Names()...)
	}
	if name.IsExported() && slices.Contains(d.kitNames(), name.Name) {
		return fmt.Sprintf("%s. Did you mean %s?", unknown, d.withKitsNames(name, parent))
	}
	if guess := didYouMean("", name.Name, known); guess != "" {
		return unknown + guess
	}
	return unknown + ". If another cell declares it, run that cell first."
}

// kitNames returns all that the kit exports.
func (d *draft) kitNames() []string {
	importer, err := d.Importer([]string{kitPath})
	if err != nil {
		return nil
	}
	kit, err := importer.Import(kitPath)
	if err != nil {
		return nil
	}
	return exported(kit)
}

func exported(pkg *types.Package) []string {
	return slices.DeleteFunc(pkg.Scope().Names(), func(name string) bool { return !token.IsExported(name) })
}

func (d *draft) suggestMember(s *ast.SelectorExpr) string {
	base, _ := s.X.(*ast.Ident)
	pkg, isPackage := d.Uses[base].(*types.PkgName)
	if !isPackage {
		return d.suggestAmong(s, d.TypeOf(s.X).String(), members(d.TypeOf(s.X)))
	}
	if v, hides := d.memory.variables[base.Name]; hides { // most likely no package was meant
		if advice := d.suggestAmong(s, v.spelt, v.members); advice != "" {
			return advice
		}
	} else if advice := d.notYetRun(base.Name); advice != "" {
		return advice
	}
	if pkg.Imported().Path() == kitPath+"/chart" && isSaving(s.Sel.Name) {
		return habitOfSaving(base.Name)
	}
	return "undefined: " + types.ExprString(s) + didYouMean(base.Name+".", s.Sel.Name, exported(pkg.Imported()))
}

func (d *draft) suggestAmong(s *ast.SelectorExpr, typ string, members []string) string {
	if advice := d.habitOfSelecting(s, typ); advice != "" {
		return advice
	}
	if guess := didYouMean("", s.Sel.Name, members); guess != "" {
		return fmt.Sprintf("%s has no %s%s", types.ExprString(s.X), s.Sel.Name, guess)
	}
	return ""
}

// members lists the fields and methods that a notebook can select from a type.
func members(t types.Type) (names []string) {
	if t == nil {
		return nil
	}
	if pointer, ok := t.Underlying().(*types.Pointer); ok {
		t = pointer.Elem()
	}
	for _, receiver := range []types.Type{t, types.NewPointer(t)} {
		for method := range types.NewMethodSet(receiver).Methods() {
			if visible(method.Obj()) {
				names = append(names, method.Obj().Name())
			}
		}
	}
	return append(names, fields(t, 0)...)
}

// fields includes those of embedded structs, to a depth that ends any cycle.
func fields(t types.Type, depth int) (names []string) {
	const deepest = 4
	if pointer, ok := t.Underlying().(*types.Pointer); ok {
		t = pointer.Elem()
	}
	structure, ok := t.Underlying().(*types.Struct)
	if !ok || depth > deepest {
		return nil
	}
	for field := range structure.Fields() {
		if visible(field) {
			names = append(names, field.Name())
		}
		if field.Embedded() {
			names = append(names, fields(field.Type(), depth+1)...)
		}
	}
	return names
}

// didYouMean names the nearest spelling, if at most a third of the letters differ.
func didYouMean(prefix, typed string, known []string) string {
	known = slices.DeleteFunc(slices.Sorted(slices.Values(known)), func(name string) bool {
		return name == typed || strings.HasPrefix(name, "_")
	})
	nearest := spelling.Nearest(typed, known, 1)
	if len(nearest) == 0 || !spelling.Close(typed, nearest[0]) {
		return ""
	}
	return ". Did you mean " + prefix + nearest[0] + "?"
}
