package main

import (
	"bytes"
	"fmt"
	"go/parser"
	"go/token"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// commonPackages, like the kit's own, are what their names mean in a cell.
// Left alone, goimports would search the module cache in every cell, and might
// settle on a namesake.
var commonPackages = []string{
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

// runGoimports imports the known packages that a cell mentions. The real
// goimports then drops any that were not meant, and finds the rest.
func runGoimports(args []string) error {
	if len(args) == 2 && args[0] == "-w" && inNotebookModule() {
		if err := addImports(args[1], knownPackages()); err != nil {
			return err
		}
	}
	return become(filepath.Join(os.Getenv(toolsEnv), "goimports"), args...)
}

// knownPackages lists hebbkit, the public packages just below it, and the
// common packages.
func knownPackages() []string {
	packages := []string{kitModule + "/hebbkit"}
	entries, _ := os.ReadDir(filepath.Join(os.Getenv(sourceEnv), "hebbkit")) // the compiler reports a missing kit
	for _, entry := range entries {
		if entry.IsDir() && !slices.Contains([]string{"cmd", "internal", "testdata"}, entry.Name()) {
			packages = append(packages, kitModule+"/hebbkit/"+entry.Name())
		}
	}
	return append(packages, commonPackages...)
}

// writeKnownPackages adds to the notebook's module a package that no cell
// uses. It makes gopls load the known packages, and so complete their names
// before any cell has imported them.
func writeKnownPackages() error {
	code := []byte("package known\n")
	for _, importPath := range knownPackages() {
		code = fmt.Appendf(code, "import _ %q\n", importPath)
	}
	if err := os.MkdirAll("known", 0o755); err != nil {
		return err
	}
	return os.WriteFile(filepath.Join("known", "known.go"), code, 0o644)
}

func addImports(file string, known []string) error {
	existing, err := parseImports(file)
	if err != nil {
		return err
	}
	code, err := os.ReadFile(file)
	if err != nil {
		return err
	}
	clause := "package main" // extended in place, which keeps the line numbers
	for _, importPath := range known {
		name := path.Base(importPath)
		taken := slices.ContainsFunc(existing, func(i importSpec) bool { return i.name == name })
		if !taken && bytes.Contains(code, []byte(name+".")) {
			clause += fmt.Sprintf("; import %q", importPath)
		}
	}
	return os.WriteFile(file, bytes.Replace(code, []byte("package main"), []byte(clause), 1), 0o644)
}

type importSpec struct{ name, path string }

func parseImports(file string) ([]importSpec, error) {
	parsed, err := parser.ParseFile(token.NewFileSet(), file, nil, parser.ImportsOnly)
	if err != nil {
		return nil, err
	}
	usualName := regexp.MustCompile(`(\w+)(?:[./]v\d+)?$`) // "chart" for ".../go-chart/v2"
	var specs []importSpec
	for _, declared := range parsed.Imports {
		spec := importSpec{path: strings.Trim(declared.Path.Value, "\"`")}
		if declared.Name != nil {
			spec.name = declared.Name.Name
		} else if match := usualName.FindStringSubmatch(spec.path); match != nil {
			spec.name = match[1]
		}
		specs = append(specs, spec)
	}
	return specs, nil
}
