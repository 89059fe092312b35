package build

import (
	"context"
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
)

// Common packages, like the kit's own, are what their names always mean in a cell.
var Common = []string{
	kitModule + "/hebbkit",
	"github.com/go-gota/gota/dataframe",
	"github.com/go-gota/gota/series",
	"github.com/janpfeifer/gonb/gonbui",
	"gonum.org/v1/gonum/floats",
	"gonum.org/v1/gonum/mat",
	"gonum.org/v1/gonum/stat",
	"gonum.org/v1/plot",
	"gonum.org/v1/plot/plotter",
	"flag", "fmt", "maps", "math", "os", "slices", "strconv", "strings", "time",
}

// Find is a cell.Finder. Past the common packages it knows the standard library
// and the rest of gonum and gonbui. Among namesakes, such as the packages called
// rand, it takes the shortest path that has all the members.
func (m *Module) Find(name string, members []string) string {
	if i := slices.IndexFunc(Common, func(known string) bool { return path.Base(known) == name }); i >= 0 {
		return Common[i]
	}
	if own, _ := fs.Glob(os.DirFS(m.Source), "hebbkit/"+name+"/*.go"); len(own) > 0 {
		return kitModule + "/hebbkit/" + name
	}
	m.names.Do(m.listNamesakes)
	candidates := m.namesake[name]
	for _, pkg := range candidates {
		if standard := pkg.Module == nil; standard && len(candidates) == 1 || pkg.has(members) {
			return pkg.ImportPath
		}
	}
	if len(candidates) > 0 && candidates[0].Module == nil {
		return candidates[0].ImportPath // whose members the error will suggest
	}
	return ""
}

func (m *Module) listNamesakes() {
	// A failure leaves the names undefined, which the cell then reports.
	all, _ := m.list(
		context.Background(), append(os.Environ(), "GOPROXY=off"), "-e", "-find", "std", "gonum.org/v1/gonum/...",
		"gonum.org/v1/plot/...", "github.com/janpfeifer/gonb/gonbui/...", kitModule+"/hebbkit/...",
	)
	slices.SortStableFunc(all, func(a, b listed) int { return len(a.ImportPath) - len(b.ImportPath) })
	m.namesake = map[string][]listed{}
	for _, pkg := range all {
		if !strings.Contains(pkg.ImportPath, "internal") &&
			!strings.HasPrefix(pkg.ImportPath, "vendor/") && pkg.Name != "main" {
			m.namesake[pkg.Name] = append(m.namesake[pkg.Name], pkg)
		}
	}
}

func (pkg listed) has(members []string) bool {
	missing := slices.Clone(members)
	for _, name := range pkg.GoFiles {
		if file, err := parser.ParseFile(token.NewFileSet(), filepath.Join(pkg.Dir, name), nil, 0); err == nil {
			missing = slices.DeleteFunc(missing, func(member string) bool {
				return ast.IsExported(member) && file.Scope.Lookup(member) != nil
			})
		}
	}
	return len(missing) == 0
}
