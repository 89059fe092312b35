package cell

import (
	"go/ast"
	"go/parser"
	"go/token"
	"slices"
)

// references are the names that code takes from outside itself.
type references struct {
	uses map[string]use
}

// A use is all the ways in which code uses a name.
type use struct {
	members []string // that are selected from it
	called  bool
	plain   bool // as anything else
}

func (r *references) add(name string, u use) {
	if r.uses == nil {
		r.uses = map[string]use{}
	}
	old := r.uses[name]
	r.uses[name] = use{slices.Concat(old.members, u.members), old.called || u.called, old.plain || u.plain}
}

// referencesOf needs no types, so it works before the imports are known.
func referencesOf(file *ast.File) (r references) {
	free := map[*ast.Ident]bool{}
	for _, name := range file.Unresolved {
		free[name] = true
	}
	note := func(expression ast.Expr, u use) {
		if name, ok := expression.(*ast.Ident); ok && free[name] {
			r.add(name.Name, u)
			delete(free, name)
		}
	}
	for node := range ast.Preorder(file) {
		switch n := node.(type) {
		case *ast.SelectorExpr:
			note(n.X, use{members: []string{n.Sel.Name}})
		case *ast.CallExpr:
			note(n.Fun, use{called: true})
		case *ast.KeyValueExpr: // the key may be a field's name, but to take it for a use is safe
			if name, ok := n.Key.(*ast.Ident); ok && name.Obj == nil {
				r.add(name.Name, use{plain: true})
			}
		case *ast.Ident:
			note(n, use{plain: true})
		}
	}
	return r
}

// referencesIn takes a declaration that the kernel wrote. One that is malformed is left for the type checker.
func referencesIn(code string) references {
	file, _ := parser.ParseFile(token.NewFileSet(), "", packageClause+code, 0)
	return referencesOf(file)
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

// made returns the variables that a statement declares in its own block.
func made(statement ast.Stmt) (names []*ast.Ident) {
	var targets []ast.Expr
	switch s := statement.(type) {
	case *ast.AssignStmt:
		if s.Tok == token.DEFINE {
			targets = s.Lhs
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
			names = append(names, name)
		}
	}
	return names
}
