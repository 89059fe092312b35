package cell

import (
	"fmt"
	"go/types"
	"slices"
	"strings"

	"hebbkit.local/hebbkit/internal/script"
)

const (
	coursePath    = kitPath + "/course"
	scriptPath    = kitPath + "/internal/script"
	dataframePath = "github.com/go-gota/gota/dataframe"
)

// scriptable are the packages whose functions and variables a script can use.
var scriptable = []string{kitPath, coursePath, "fmt"}

// A library is the kernel's view of a [script.Library].
type library struct {
	names []types.Object
	types []types.Type
}

func newLibrary(importer types.Importer) (*library, error) {
	l := &library{}
	for _, basic := range []types.BasicKind{types.Int, types.Float64, types.String, types.Bool} {
		l.addType(types.Typ[basic])
	}
	frames, err := importer.Import(dataframePath)
	if err != nil {
		return nil, err
	}
	l.addType(frames.Scope().Lookup("DataFrame").Type())
	for _, path := range scriptable {
		pkg, err := importer.Import(path)
		if err != nil {
			return nil, err
		}
		for _, name := range pkg.Scope().Names() {
			l.add(pkg.Scope().Lookup(name))
		}
	}
	return l, nil
}

func (l *library) add(object types.Object) {
	if !object.Exported() || isGeneric(object.Type()) {
		return
	}
	switch object.(type) {
	case *types.Func, *types.Var:
		l.names = append(l.names, object)
	case *types.TypeName:
		if object.Pkg().Path() == kitPath {
			l.addType(object.Type())
		}
	}
}

func isGeneric(t types.Type) bool {
	generic, ok := t.(interface{ TypeParams() *types.TypeParamList })
	return ok && generic.TypeParams().Len() > 0
}

func (l *library) addType(t types.Type) {
	l.types = append(l.types, t, types.NewPointer(t), types.NewSlice(t))
}

// typeOf returns -1 for a type that the library lacks.
func (l *library) typeOf(t types.Type) script.Type {
	return script.Type(slices.IndexFunc(l.types, func(known types.Type) bool { return types.Identical(known, t) }))
}

func keyOf(object types.Object) string { return object.Pkg().Path() + "." + object.Name() }

// source is that of the program that runs scripts.
func (l *library) source() (source string, imports []string) {
	var code strings.Builder
	fmt.Fprintf(&code, "func main() {\n%s.Library{\nNames: map[string]interface{}{\n", alias(scriptPath))
	for _, object := range l.names {
		value := alias(object.Pkg().Path()) + "." + object.Name()
		if _, isVariable := object.(*types.Var); isVariable {
			value = "&" + value
		}
		fmt.Fprintf(&code, "%q: %s,\n", keyOf(object), value)
	}
	code.WriteString("},\nTypes: []interface{}{\n")
	for _, t := range l.types {
		fmt.Fprintf(&code, "(*%s)(nil),\n", typeCode(t))
	}
	fmt.Fprintf(&code, "},\nShow: %s.Show,\nMistake: %s.Mistake,\nShape: %[2]s.Shape,\n}.Main()\n}\n",
		alias(kitPath), alias(studyPath))
	declarations, imports := aliasImports(code.String())
	return packageClause + declarations + code.String(), imports
}

// ScriptRunner returns the source of the program that runs every [Program.Script], and the paths of its packages.
func ScriptRunner(importer func(paths []string) (types.Importer, error)) (source string, imports []string, err error) {
	l, err := loadLibrary(importer)
	if err != nil {
		return "", nil, err
	}
	source, imports = l.source()
	return source, imports, nil
}

func loadLibrary(importer func(paths []string) (types.Importer, error)) (*library, error) {
	packages, err := importer(scriptable)
	if err != nil {
		return nil, err
	}
	return newLibrary(packages)
}

// suitsScripts reports whether the program that runs scripts has all that a new group's values need.
// It has gota's types, and all that the kit's front can make, but for what a cell gave to it.
func (p *Program) suitsScripts(g *group) bool {
	if p.Script != nil {
		return true
	}
	sources := []string{gotaSeries}
	if p.usesOnlyTheFront {
		sources = append(sources, kitPath, "errors", "fmt")
	} else if g.NeedsLibraries {
		return false
	}
	isKnown := func(spelt string) bool {
		spelt = strings.TrimPrefix(spelt, "*")
		fromSource := func(path string) bool {
			return strings.HasPrefix(spelt, path+".") || strings.HasPrefix(spelt, path+"/")
		}
		return slices.Contains([]string{"int", "float64", "string", "bool"}, spelt) ||
			slices.ContainsFunc(sources, fromSource) && !strings.Contains(spelt, "[")
	}
	return len(g.Closures) == 0 && all(slices.Values(g.Types), isKnown)
}

// onlyTheFront reports whether all of the kit's values in a program come from its front, and hold nothing foreign.
func (d *draft) onlyTheFront() bool {
	harmless := []string{kitPath, coursePath, dataframePath, "fmt", "math", "slices", "strings"}
	isHarmless := func(name types.Object) bool {
		pkg, isPackage := name.(*types.PkgName)
		return !isPackage || strings.HasPrefix(pkg.Name(), "_pkg") || slices.Contains(harmless, pkg.Imported().Path())
	}
	for _, object := range d.Uses {
		if !isHarmless(object) {
			return false
		}
	}
	return all(slices.Values(d.groups), func(g *group) bool { return g.suitsScripts })
}
