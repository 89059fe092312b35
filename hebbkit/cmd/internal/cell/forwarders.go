package cell

import (
	"fmt"
	"go/ast"
	"go/types"
	"slices"
	"strings"
)

// Only a literal can answer a probe. So where a declared function or a method is used as a value,
// the finished program has a literal that calls it. Where that cannot be written, saving refuses the value.

// A forwarder is the code of such a literal.
type forwarder struct {
	signature string
	arguments []string
	returns   bool
}

func newForwarder(t types.Type) (f forwarder, writable bool) {
	signature := t.Underlying().(*types.Signature)
	var parameters, results []string
	for i := range signature.Params().Len() {
		name := fmt.Sprint("_a", i)
		typ := typeCode(signature.Params().At(i).Type())
		if signature.Variadic() && i == signature.Params().Len()-1 {
			parameters = append(parameters, name+" ..."+strings.TrimPrefix(typ, "[]"))
			f.arguments = append(f.arguments, name+"...")
		} else {
			parameters, f.arguments = append(parameters, name+" "+typ), append(f.arguments, name)
		}
	}
	for result := range signature.Results().Variables() {
		results = append(results, typeCode(result.Type()))
	}
	f.signature = "func(" + strings.Join(parameters, ", ") + ") (" + strings.Join(results, ", ") + ")"
	f.returns = len(results) > 0
	return f, spell(signature) != ""
}

func (f forwarder) literal(probe, function string) string {
	call := function + "(" + strings.Join(f.arguments, ", ") + ")"
	if f.returns {
		call = "return " + call
	}
	return f.signature + " { " + probe + call + " }"
}

// forwardFunction serves a function of the notebook's. The value keeps its code, even if the name is declared again.
func (d *draft) forwardFunction(name *ast.Ident, above []ast.Node) {
	function, _ := d.Uses[name].(*types.Func)
	whole, called := withQualifiers(name, above)
	if function == nil || called || function.Signature().Recv() != nil || d.declarationOf(function) == nil {
		return
	}
	declaration := d.declarationOf(function)
	callee := name.Name
	typ := function.Type()
	c := d.newClosure(declaration.Type.Params.Pos())
	c.text = "func" + d.textOf(declaration.Type.Params.Pos(), declaration.End())
	var typeArguments []string
	if instance, generic := d.Instances[name]; generic {
		for i := range instance.TypeArgs.Len() {
			c.typeNames = append(c.typeNames, function.Signature().TypeParams().At(i).Obj().Name())
			typeArguments = append(typeArguments, typeCode(instance.TypeArgs.At(i)))
		}
		callee, typ = callee+"["+strings.Join(typeArguments, ", ")+"]", instance.Type
	}
	if whole != name { // its type arguments may be all that uses an import
		callee = d.textOf(whole.Pos(), whole.End())
	}
	if f, writable := newForwarder(typ); writable && !slices.Contains(typeArguments, "") {
		d.replace(whole.Pos(), whole.End(), "("+f.literal(d.probe(c, "", typeArguments, nil), callee)+")")
	}
}

// forwardMethod serves x.Method and Type.Method.
func (d *draft) forwardMethod(selector *ast.SelectorExpr, above []ast.Node) {
	selection := d.Selections[selector]
	if selection == nil || selection.Kind() == types.FieldVal || isCalled(selector, above) || !d.isFromCell(selector) {
		return
	}
	f, writable := newForwarder(d.TypeOf(selector))
	receiver, operator, ok := boundReceiver(selection)
	if !writable || !ok || typeCode(receiver) == "" {
		return
	}
	c := d.newClosure(selector.Pos())
	c.typeNames = d.typeNamesAt(selector.Pos())
	if selection.Kind() == types.MethodExpr {
		callee := "(" + typeCode(receiver) + ")." + selector.Sel.Name
		c.text = f.literal("", callee)
		asTyped := d.textOf(selector.Pos(), selector.End())
		d.replace(selector.Pos(), selector.End(), "("+f.literal(d.probe(c, "", c.typeNames, nil), asTyped)+")")
		return
	}
	callee := "_receiver." + selector.Sel.Name
	c.text = f.literal("", callee)
	c.captured = []capture{{"_receiver", typeCode(receiver)}}
	literal := f.literal(d.probe(c, "", c.typeNames, []string{"&_receiver"}), callee)
	d.wrap(selector, fmt.Sprintf("(func(_receiver %s) %s { return %s })(%s",
		typeCode(receiver), f.signature, literal, operator), ")")
	d.replace(selector.X.End(), selector.End(), "")
}

// boundReceiver returns the type of what a method value holds, and the operator that gives that from its operand.
// The method of an embedded value is left alone, since Go copies only that part.
func boundReceiver(s *types.Selection) (receiver types.Type, operator string, ok bool) {
	wantsPointer := isPointer(s.Obj().(*types.Func).Signature().Recv().Type())
	switch {
	case s.Kind() == types.MethodExpr:
		return s.Recv(), "", true
	case len(s.Index()) > 1:
		return s.Recv(), "", wantsPointer && isPointer(s.Recv())
	case takesAddress(s):
		return types.NewPointer(s.Recv()), "&", true
	case isPointer(s.Recv()) && !wantsPointer:
		return s.Recv().Underlying().(*types.Pointer).Elem(), "*", true
	}
	return s.Recv(), "", true
}
