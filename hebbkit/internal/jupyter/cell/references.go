package cell

import (
	"go/ast"
	"go/token"
	"slices"
)

// referencesOf needs no types, so it works before the imports are known.
func referencesOf(file *ast.File) references {
	r := references{uses: map[string][]string{}}
	free := map[*ast.Ident]bool{}
	for _, name := range file.Unresolved {
		free[name], r.uses[name.Name] = true, nil
	}
	assign := func(targets ...ast.Expr) {
		for _, target := range targets {
			if name := root(target); free[name] && !slices.Contains(r.assigns, name.Name) {
				r.assigns = append(r.assigns, name.Name)
			}
		}
	}
	ast.Inspect(file, func(node ast.Node) bool {
		switch n := node.(type) {
		case *ast.SelectorExpr:
			if name, ok := n.X.(*ast.Ident); ok && free[name] {
				r.uses[name.Name] = append(r.uses[name.Name], n.Sel.Name)
			}
		case *ast.Ident: // a declaration that mentions itself
			if n.Obj != nil && n.Obj == file.Scope.Lookup(n.Name) && n.Obj.Pos() != n.Pos() {
				r.uses[n.Name] = nil
			}
		case *ast.KeyValueExpr: // the key may be a field's name, but to take it for a use is safe
			if name, ok := n.Key.(*ast.Ident); ok && name.Obj == nil {
				r.uses[name.Name] = slices.Clip(r.uses[name.Name])
			}
		case *ast.AssignStmt:
			assign(n.Lhs...)
		case *ast.IncDecStmt:
			assign(n.X)
		}
		return true
	})
	return r
}

// root is the x of x.field, x[i] or *x, if there is one.
func root(expression ast.Expr) *ast.Ident {
	for node := range ast.Preorder(expression) {
		if name, ok := node.(*ast.Ident); ok {
			return name
		}
	}
	return nil
}

// made returns the variables that a statement declares.
func made(statement ast.Stmt) (names []string) {
	var targets []ast.Expr
	switch s := statement.(type) {
	case *ast.AssignStmt:
		if s.Tok == token.DEFINE {
			targets = s.Lhs
		}
	case *ast.RangeStmt:
		if s.Tok == token.DEFINE {
			targets = []ast.Expr{s.Key, s.Value}
		}
	case *ast.DeclStmt:
		if d := s.Decl.(*ast.GenDecl); d.Tok == token.VAR {
			for _, spec := range d.Specs {
				for _, name := range spec.(*ast.ValueSpec).Names {
					targets = append(targets, name)
				}
			}
		}
	}
	for _, target := range targets {
		if name, ok := target.(*ast.Ident); ok && name.Name != "_" {
			names = append(names, name.Name)
		}
	}
	return names
}
