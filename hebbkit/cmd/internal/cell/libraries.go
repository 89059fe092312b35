package cell

import (
	"fmt"
	"go/ast"
	"go/types"
	"slices"
	"strings"
)

// findAnchors lists the libraries' functions, methods and variables that the program mentions.
// Any private type or function that ends up in a value has come from one of them.
func (d *draft) findAnchors() (anchors []string) {
	ast.PreorderStack(d.file, nil, func(node ast.Node, above []ast.Node) bool {
		name, _ := node.(*ast.Ident)
		if object := d.Uses[name]; object != nil && object.Pkg() != nil && !isOwn(object) {
			anchor := d.anchorFor(name, above)
			if _, nameable := inCode(anchor); anchor != "" && nameable && !strings.Contains(anchor, "main.") {
				anchors = append(anchors, anchor)
			}
		}
		return true
	})
	return slices.Compact(slices.Sorted(slices.Values(anchors)))
}

func (d *draft) anchorFor(name *ast.Ident, above []ast.Node) string {
	path := d.Uses[name].Pkg().Path()
	switch object := d.Uses[name].(type) {
	case *types.Var:
		if !object.IsField() {
			return "&" + path + "." + name.Name
		}
	case *types.Func:
		if receiver := object.Signature().Recv(); receiver != nil {
			return methodAnchor(receiver.Type(), name.Name, d.selectionAbove(above))
		}
		instance, generic := d.Instances[name]
		if !generic {
			return path + "." + name.Name
		}
		// The standard library's generic functions are slow to compile, and calling one makes no private type.
		if standard := !strings.Contains(path, "."); !standard || !isCalled(name, above) {
			return path + "." + name.Name + "[" + strings.Join(spellAll(instance.TypeArgs), ", ") + "]"
		}
	}
	return ""
}

func spellAll(list *types.TypeList) (spelt []string) {
	for t := range list.Types() {
		spelt = append(spelt, spell(t))
	}
	return spelt
}

func (d *draft) selectionAbove(above []ast.Node) *types.Selection {
	selector, _ := above[len(above)-1].(*ast.SelectorExpr)
	return d.Selections[selector]
}

// methodAnchor falls back on the type that a method was selected from, if its own is private.
func methodAnchor(receiver types.Type, method string, selection *types.Selection) string {
	if spell(receiver) == "" && selection != nil {
		receiver = selection.Recv()
		if _, isPointer := receiver.(*types.Pointer); !isPointer && !types.IsInterface(receiver) {
			receiver = types.NewPointer(receiver)
		}
	}
	if spell(receiver) == "" {
		return ""
	}
	return "(" + spell(receiver) + ")." + method
}

// noticesOfLibraryState speaks up where the statements change what a library holds, since that is not kept.
func (d *draft) noticesOfLibraryState() (notices []string) {
	const forEveryCell = "To do it in every cell, put it in a func whose name starts with init_."
	remedies := map[string]string{
		"os.Chdir":  "To change the folder for good, use %cd.",
		"os.Setenv": "To set it for good, use %env.",
		"math/rand.Seed": "To repeat random numbers, keep a generator in a variable: " +
			"rng := rand.New(rand.NewSource(1)).",
	}
	say := func(what, remedy string) {
		if notice := fmt.Sprintf("%s lasts for this cell only. %s", what, remedy); !slices.Contains(notices, notice) {
			notices = append(notices, notice)
		}
	}
	for node := range ast.Preorder(d.body()) {
		switch n := node.(type) {
		case *ast.AssignStmt:
			for _, target := range n.Lhs {
				if d.isOutsideTheStore(root(target)) {
					say("The change to "+types.ExprString(target), forEveryCell)
				}
			}
		case *ast.Ident:
			if function, ok := d.Uses[n].(*types.Func); ok && remedies[function.FullName()] != "" {
				say(function.Pkg().Name()+"."+n.Name, remedies[function.FullName()])
			}
		}
	}
	return notices
}

// isOutsideTheStore is true of a package, and of a var that every program makes anew.
func (d *draft) isOutsideTheStore(name *ast.Ident) bool {
	switch object := d.Uses[name].(type) {
	case *types.PkgName:
		return true
	case *types.Var:
		return object.Parent() == object.Pkg().Scope() && !d.isView(object)
	}
	return false
}
