package cell

import (
	"encoding/hex"
	"go/token"
	"go/types"
	"iter"
	"regexp"
	"slices"
	"strings"
)

// The kernel remembers types, and libraries' functions, with the whole path of each package, as in
// []gonum.org/v1/gonum/mat.Dense. That is how reflection spells them too. A cell's own package is main.
// In a program each path becomes an alias, which no name of the user's can hide.

// alias is the name under which the kernel's own code imports a package.
func alias(path string) string { return "_pkg" + hex.EncodeToString([]byte(path)) }

var aliases = regexp.MustCompile(`\b_pkg([0-9a-f]+)\.`)

// aliasImports returns the declarations for the aliases in some code, and the paths of their packages.
func aliasImports(code string) (imports string, paths []string) {
	for _, match := range aliases.FindAllStringSubmatch(code, -1) {
		path, err := hex.DecodeString(match[1])
		if err == nil && !slices.Contains(paths, string(path)) {
			paths = append(paths, string(path))
			imports += "import " + alias(string(path)) + ` "` + string(path) + "\"\n"
		}
	}
	return imports, paths
}

// qualifiedName also matches a struct's tags, so that they are passed over.
var qualifiedName = regexp.MustCompile(`"(?:[^"\\]|\\.)*"|(\w[\w./~%+-]*)\.([\pL_][\pL\pN_]*)`)

// inCode turns a spelling with paths into code. It reports whether a cell can name all that is in it.
func inCode(spelt string) (code string, nameable bool) { return respell(spelt, alias) }

func respell(spelt string, nameOf func(path string) string) (code string, nameable bool) {
	nameable = !strings.Contains(spelt, "·") // which marks a local type among type arguments
	code = qualifiedName.ReplaceAllStringFunc(spelt, func(text string) string {
		match := qualifiedName.FindStringSubmatch(text)
		path, name := strings.ReplaceAll(match[1], "%2e", "."), match[2]
		switch path {
		case "":
			return text
		case "main":
			return name
		}
		nameable = nameable && token.IsExported(name) && importable(path)
		return nameOf(path) + "." + name
	})
	return code, nameable
}

func importable(path string) bool {
	private := slices.Contains(strings.Split(path, "/"), "internal") || strings.HasPrefix(path, "vendor/")
	return !private || strings.HasPrefix(path, kitPath+"/")
}

// spell returns "" for a type that another cell could not name. A type parameter stands as its own name.
func spell(t types.Type) string {
	if !portable(t) {
		return ""
	}
	spelt := types.TypeString(t, (*types.Package).Path)
	if _, nameable := inCode(spelt); !nameable {
		return ""
	}
	return spelt
}

// typeCode is [spell] as code.
func typeCode(t types.Type) string {
	code, _ := inCode(spell(t))
	return code
}

// portable is false of a type that is declared in a function, or that has another package's private fields and no name.
func portable(t types.Type) bool {
	switch t := t.(type) {
	case *types.Basic:
		return t.Kind() != types.Invalid
	case *types.Named:
		global := t.Obj().Pkg() == nil || t.Obj().Parent() == t.Obj().Pkg().Scope()
		return global && all(t.TypeArgs().Types(), portable)
	case *types.Alias:
		return all(t.TypeArgs().Types(), portable)
	case *types.Map:
		return portable(t.Key()) && portable(t.Elem())
	case interface{ Elem() types.Type }:
		return portable(t.Elem())
	case *types.Signature:
		return all(t.Params().Variables(), portableVariable) && all(t.Results().Variables(), portableVariable)
	case *types.Struct:
		return all(t.Fields(), func(field *types.Var) bool { return visible(field) && portable(field.Type()) })
	case *types.Interface:
		return all(t.ExplicitMethods(), func(method *types.Func) bool {
			return visible(method) && portable(method.Type())
		})
	}
	return true
}

func portableVariable(v *types.Var) bool { return portable(v.Type()) }

// visible reports whether a cell can use a field or a method.
func visible(member types.Object) bool { return member.Exported() || isOwn(member) }

// isOwn reports whether an object is declared in the notebook.
func isOwn(object types.Object) bool { return object.Pkg() != nil && object.Pkg().Path() == "main" }

func all[T any](items iter.Seq[T], holds func(T) bool) bool {
	for item := range items {
		if !holds(item) {
			return false
		}
	}
	return true
}

// readable is a type as its reader would write it.
func readable(t types.Type) string {
	return types.TypeString(t, func(pkg *types.Package) string {
		if pkg.Path() == "main" {
			return ""
		}
		return pkg.Name()
	})
}
