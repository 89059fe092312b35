package snapshot

import (
	"reflect"
	"strconv"
	"strings"
	"unsafe"
)

// spell writes a type as Go does, but with the whole path of each package: []gonum.org/v1/gonum/mat.Dense.
// An unexported field or method of a type without a name has its package's path too.
func spell(t reflect.Type) string {
	if t.Name() != "" {
		return qualified(t.PkgPath(), t.Name())
	}
	switch t.Kind() {
	case reflect.Pointer:
		return "*" + spell(t.Elem())
	case reflect.Slice:
		return "[]" + spell(t.Elem())
	case reflect.Array:
		return "[" + strconv.Itoa(t.Len()) + "]" + spell(t.Elem())
	case reflect.Map:
		return "map[" + spell(t.Key()) + "]" + spell(t.Elem())
	case reflect.Chan:
		return t.ChanDir().String() + " (" + spell(t.Elem()) + ")"
	case reflect.Func:
		return "func" + spellSignature(t)
	case reflect.Struct:
		return spellStruct(t)
	}
	if t.NumMethod() == 0 {
		return "interface{}"
	}
	return t.String() // to list the methods would make the linker keep every method of every type
}

// TestMain is the path of a cell's own package while it is being tested. Otherwise that is "main".
const TestMain = "hebbkit.local/hebbkit/notebook"

func qualified(path, name string) string {
	if path == "" {
		return name
	}
	return strings.ReplaceAll(path+"."+name, TestMain+".", "main.")
}

func spellSignature(t reflect.Type) string {
	var parameters, results []string
	for i := range t.NumIn() {
		parameters = append(parameters, spell(t.In(i)))
	}
	if last := len(parameters) - 1; t.IsVariadic() {
		parameters[last] = "... " + spell(t.In(last).Elem())
	}
	for i := range t.NumOut() {
		results = append(results, spell(t.Out(i)))
	}
	return "(" + strings.Join(parameters, ", ") + ") (" + strings.Join(results, ", ") + ")"
}

func spellStruct(t reflect.Type) string {
	var fields []string
	for i := range t.NumField() {
		field := t.Field(i)
		text := spell(field.Type)
		if !field.Anonymous {
			text = qualified(field.PkgPath, field.Name) + " " + text
		}
		if field.Tag != "" {
			text += " " + strconv.Quote(string(field.Tag))
		}
		fields = append(fields, text)
	}
	return "struct{" + strings.Join(fields, "; ") + "}"
}

// fingerprint is the same in two programs if a type's bytes mean the same in both.
// What a pointer leads to has a fingerprint of its own.
func fingerprint(t reflect.Type) string {
	text := spell(t) + " " + strconv.Itoa(int(t.Kind())) + " " + strconv.Itoa(int(t.Size()))
	switch t.Kind() {
	case reflect.Struct:
		for i := range t.NumField() {
			field := t.Field(i)
			text += "{" + field.Name + " " + field.Tag.Get("snapshot") + " " + fingerprint(field.Type) + "}"
		}
	case reflect.Array:
		text += fingerprint(t.Elem())
	case reflect.Map:
		text += fingerprint(t.Key()) + fingerprint(t.Elem())
	case reflect.Pointer, reflect.Slice:
		text += spell(t.Elem())
	case reflect.Func:
		text += spellSignature(t)
	}
	return text
}

// A catalogue finds this program's types from what another program said of its own.
type catalogue map[string][]reflect.Type

// add takes a type, and all those that its values can lead to without an interface.
func (c catalogue) add(t reflect.Type) {
	name := t.String()
	for _, known := range c[name] {
		if known == t {
			return
		}
	}
	c[name] = append(c[name], t)
	switch t.Kind() {
	case reflect.Struct:
		for i := range t.NumField() {
			c.add(t.Field(i).Type)
		}
	case reflect.Map:
		c.add(t.Key())
		c.add(t.Elem())
	case reflect.Pointer, reflect.Slice, reflect.Array:
		c.add(t.Elem())
	}
}

// find takes a type's String and fingerprint. It returns nil if the program has no such type.
func (c catalogue) find(name, wanted string) reflect.Type {
	if c[name] == nil {
		// The linker lists the types that have no name, and so a pointer to each that has one.
		for _, descriptor := range append(typesByString(name), typesByString("*"+name)...) {
			var example any
			(*interfaceWords)(unsafe.Pointer(&example)).table = descriptor
			c.add(reflect.TypeOf(example))
		}
	}
	for _, t := range c[name] {
		if fingerprint(t) == wanted {
			return t
		}
	}
	return nil
}

// Go promises to keep this function for the packages that link to it: see go.dev/issue/67401.
//
//go:linkname typesByString reflect.typesByString
func typesByString(name string) []unsafe.Pointer
