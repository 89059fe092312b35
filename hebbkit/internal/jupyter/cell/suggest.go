package cell

import (
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"maps"
	"slices"
	"strings"
)

// suggest says what to do about an unknown name, or returns "" for any other error.
func (d *draft) suggest(e types.Error) string {
	if !strings.Contains(e.Msg, "undefined") && !strings.Contains(e.Msg, "unknown field") {
		return ""
	}
	for node := range ast.Preorder(d.file) {
		switch n := node.(type) {
		case *ast.SelectorExpr:
			if n.Sel.Pos() == e.Pos {
				return d.suggestMember(n)
			}
		case *ast.CompositeLit:
			for _, element := range n.Elts {
				if pair, ok := element.(*ast.KeyValueExpr); ok && pair.Pos() == e.Pos && strings.HasPrefix(e.Msg, "unknown field") {
					return e.Msg + didYouMean("", types.ExprString(pair.Key), members(d.TypeOf(n)))
				}
			}
		case *ast.Ident:
			if n.Pos() == e.Pos && strings.HasPrefix(e.Msg, "undefined: ") {
				return d.suggestName(n)
			}
		}
	}
	return ""
}

func (d *draft) suggestName(name *ast.Ident) string {
	unknown := "undefined: " + name.Name
	if made := d.Memory[name.Name]; made != nil && made.cell != d.cell {
		return fmt.Sprintf("%s. It was forgotten when cell [%d] ended, since it comes from a :=. Declare it there with var: var %s = …", unknown, made.cell.Number, name.Name)
	} else if made != nil {
		return fmt.Sprintf("%s. What := makes is seen only by the statements below it. Declare it with var: var %s = …", unknown, name.Name)
	}
	known := append(slices.Collect(maps.Keys(d.Memory)), "hebbkit", "fmt")
	for scope := d.pkg.Scope().Innermost(name.Pos()); scope != nil; scope = scope.Parent() {
		known = append(known, scope.Names()...)
	}
	if kit, err := d.importer.Import(Kit); err == nil && name.IsExported() && kit.Scope().Lookup(name.Name) != nil {
		return fmt.Sprintf("%s. Did you mean hebbkit.%s?", unknown, name.Name)
	}
	if guess := didYouMean("", name.Name, known); guess != "" {
		return unknown + guess
	}
	return unknown + ". If another cell declares it, run that cell first."
}

func (d *draft) suggestMember(s *ast.SelectorExpr) string {
	if base, ok := s.X.(*ast.Ident); ok {
		if pkg, ok := d.Uses[base].(*types.PkgName); ok {
			if made := d.Memory[base.Name]; made != nil && made.kind == token.ILLEGAL {
				return d.suggestName(base) // no package was meant
			}
			names := slices.DeleteFunc(pkg.Imported().Scope().Names(), func(name string) bool { return !token.IsExported(name) })
			return "undefined: " + types.ExprString(s) + didYouMean(base.Name+".", s.Sel.Name, names)
		}
	}
	if guess := didYouMean("", s.Sel.Name, members(d.TypeOf(s.X))); guess != "" {
		return fmt.Sprintf("%s has no %s%s", types.ExprString(s.X), s.Sel.Name, guess)
	}
	return ""
}

// members lists the fields and methods that a notebook can select from a type.
func members(t types.Type) (names []string) {
	if t == nil {
		return nil
	}
	if pointer, ok := t.(*types.Pointer); ok {
		t = pointer.Elem()
	}
	add := func(member types.Object) {
		if member.Exported() || member.Pkg().Name() == "main" {
			names = append(names, member.Name())
		}
	}
	for _, receiver := range []types.Type{t, types.NewPointer(t)} {
		for method := range types.NewMethodSet(receiver).Methods() {
			add(method.Obj())
		}
	}
	if fields, ok := t.Underlying().(*types.Struct); ok {
		for field := range fields.Fields() {
			add(field)
		}
	}
	return names
}

// didYouMean names the nearest spelling, if at most a third of the letters differ.
func didYouMean(prefix, typed string, known []string) string {
	slices.Sort(known)
	best, least := "", len(typed)/3+1
	for _, name := range known {
		if d := distance(strings.ToLower(typed), strings.ToLower(name)); d < least && name != typed {
			best, least = name, d
		}
	}
	if best == "" {
		return ""
	}
	return ". Did you mean " + prefix + best + "?"
}

// distance counts the letters to insert, delete, replace or swap.
func distance(a, b string) int {
	cost := make([][]int, len(a)+1)
	for i := range cost {
		cost[i] = make([]int, len(b)+1)
		for j := range cost[i] {
			switch {
			case i == 0 || j == 0:
				cost[i][j] = i + j
			case a[i-1] == b[j-1]:
				cost[i][j] = cost[i-1][j-1]
			case i > 1 && j > 1 && a[i-1] == b[j-2] && a[i-2] == b[j-1]:
				cost[i][j] = 1 + min(cost[i-2][j-2], cost[i-1][j], cost[i][j-1])
			default:
				cost[i][j] = 1 + min(cost[i-1][j-1], cost[i-1][j], cost[i][j-1])
			}
		}
	}
	return cost[len(a)][len(b)]
}
