package hebbkit_test

import (
	"cmp"
	"errors"
	"go/ast"
	"go/build"
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"hebbkit.local/hebbkit/internal/want"

	"hebbkit.local/hebbkit/internal/cache"
)

// mayImport lists each public package's direct imports among the public ones.
// Any package may import the libraries in internal, and these import only each other.
var mayImport = map[string]string{
	"task":             "",
	"stats":            "",
	"dataset/features": "frame",
	"network":          "task",
	"dataset":          "task frame",
	"continual":        "dataset/features",
	"analysis":         "task stats",
	"frame":            "stats",
	"chart":            "frame stats",
	"sweep":            "task network continual dataset/features analysis",
	"fit":              "task network analysis stats frame sweep",
	"study":            "task network continual dataset dataset/features analysis stats frame chart sweep fit",
	"agent":            "task network analysis stats frame chart sweep study",
	".":                "agent network continual dataset dataset/features stats frame chart sweep study",
	"paper":            ". dataset",
	"course":           ".",
	"report":           ". frame chart study",
}

// knowsNothingOf lists the packages that must not import a library.
var knowsNothingOf = map[string]string{
	"gota":              "task network continual dataset/features analysis stats sweep",
	"gonum.org/v1/plot": "task network continual dataset dataset/features analysis stats sweep frame fit",
}

// eachPackage visits every package of the kit, with its folder as mayImport spells it.
func eachPackage(t *testing.T, visit func(dir string, pkg *build.Package)) {
	t.Helper()
	want.NoError(t, filepath.WalkDir(".", func(dir string, entry fs.DirEntry, err error) error {
		if err != nil || !entry.IsDir() {
			return err
		}
		if entry.Name() == "testdata" {
			return fs.SkipDir
		}
		pkg, err := build.ImportDir(dir, 0)
		if _, empty := errors.AsType[*build.NoGoError](err); empty {
			return nil
		}
		visit(filepath.ToSlash(dir), pkg)
		return err
	}))
}

func isLibrary(dir string) bool { return strings.HasPrefix(dir, "internal/") }
func isProgram(dir string) bool { return strings.HasPrefix(dir, "cmd/") }

func TestImportsRunOneWay(t *testing.T) {
	eachPackage(t, func(dir string, pkg *build.Package) {
		allowed, listed := mayImport[dir]
		if !isLibrary(dir) && !isProgram(dir) && (!listed || !slices.Contains(pkg.GoFiles, "doc.go")) {
			t.Errorf("%s needs a doc.go, and a place in mayImport", dir)
		}
		if pkg.IsCommand() && !isProgram(dir) {
			t.Errorf("%s is a program, and belongs under cmd or tools", dir)
		}
		for _, path := range pkg.Imports {
			own, ours := strings.CutPrefix(path, "hebbkit.local/hebbkit")
			own = cmp.Or(strings.TrimPrefix(own, "/"), ".")
			if ours && !isProgram(dir) && !isLibrary(own) && !slices.Contains(strings.Fields(allowed), own) {
				t.Errorf("%s imports %s", dir, path)
			}
			for library, below := range knowsNothingOf {
				if strings.Contains(path, library) && slices.Contains(strings.Fields(below), dir) {
					t.Errorf("%s imports %s", dir, path)
				}
			}
		}
	})
}

func TestOnlyTheFrontDisplays(t *testing.T) {
	displays := regexp.MustCompile(`fmt\.Print|os\.(Exit|Stdout|Stderr)|\t"log"\n|internal/display"`)
	eachPackage(t, func(dir string, pkg *build.Package) {
		if isProgram(dir) || isLibrary(dir) || dir == "." || dir == "course" {
			return
		}
		for _, name := range pkg.GoFiles {
			code, err := os.ReadFile(filepath.Join(dir, name))
			want.NoError(t, err)
			if displays.Match(code) {
				t.Errorf("%s/%s has %s", dir, name, displays.Find(code))
			}
		}
	})
}

// An if may declare what only it uses. An assignment to anything else is easily missed there.
func TestNoAssignmentHidesInAHeader(t *testing.T) {
	eachPackage(t, func(dir string, pkg *build.Package) {
		for _, name := range slices.Concat(pkg.GoFiles, pkg.TestGoFiles, pkg.XTestGoFiles) {
			positions := token.NewFileSet()
			file, err := parser.ParseFile(positions, filepath.Join(dir, name), nil, parser.SkipObjectResolution)
			want.NoError(t, err)
			for node := range ast.Preorder(file) {
				var first ast.Stmt
				switch statement := node.(type) {
				case *ast.IfStmt:
					first = statement.Init
				case *ast.SwitchStmt:
					first = statement.Init
				}
				if assignment, ok := first.(*ast.AssignStmt); first != nil && (!ok || assignment.Tok != token.DEFINE) {
					t.Errorf("%v: give this statement a line of its own", positions.Position(first.Pos()))
				}
			}
		}
	})
}

func TestTheCacheCanReadAllTheCodeBehindItsResults(t *testing.T) {
	for _, root := range []string{"sweep", "fit"} {
		if _, err := cache.CodeOf(root)(); err != nil {
			t.Errorf("%s: %v", root, err)
		}
	}
}
