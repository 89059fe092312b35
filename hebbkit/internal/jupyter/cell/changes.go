package cell

import (
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"
)

// noticeLostChanges speaks up where a cell looks as if it changed a variable for
// good. Someone who writes %% knows that it does not.
func (d *draft) noticeLostChanges(main *ast.BlockStmt) {
	if d.cell.mainAt < len(d.cell.source) {
		return
	}
	changed := slices.Concat(d.cell.body.assigns, d.cell.locals)
	for node := range ast.Preorder(main) {
		if call, ok := node.(*ast.CallExpr); ok && d.Types[call].IsVoid() {
			changed = append(changed, d.mayChange(call)...)
		}
	}
	for _, name := range slices.Compact(slices.Sorted(slices.Values(changed))) {
		if declared := d.Memory.declared(name); declared != nil && declared.kind == token.VAR {
			d.Notices = append(d.Notices, fmt.Sprintf("Later cells will see %s as it was declared. To keep a new value, declare it with var, from a func if it takes several steps.", name))
		}
	}
}

// mayChange names the receiver or first argument of a call without a result, as in table.Add(1) or slices.Sort(values).
func (d *draft) mayChange(call *ast.CallExpr) (names []string) {
	operands := call.Args[:min(1, len(call.Args))]
	if method, ok := call.Fun.(*ast.SelectorExpr); ok {
		if pkg, ok := d.Uses[root(method.X)].(*types.PkgName); !ok {
			operands = []ast.Expr{method.X}
		} else if strings.Contains(pkg.Imported().Path(), ".") { // such as hebbkit.Show
			return nil
		}
	} else if !d.Types[call.Fun].IsBuiltin() { // the reader's own function most likely prints
		return nil
	}
	for _, operand := range operands {
		if name, ok := operand.(*ast.Ident); ok && d.TypeOf(name) != nil {
			switch d.TypeOf(name).Underlying().(type) {
			case *types.Pointer, *types.Slice, *types.Map:
				names = append(names, name.Name)
			}
		}
	}
	return names
}
