package hebbkit_test

import (
	"cmp"
	"go/build"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"hebbkit.local/hebbkit/internal/cache"
)

// mayImport lists each public package's direct imports among the public ones.
var mayImport = map[string]string{
	"task": "", "stats": "", "dataset/features": "",
	"network": "task", "dataset": "task", "continual": "dataset/features", "analysis": "task stats",
	"frame": "stats", "chart": "frame stats",
	"sweep": "task network continual dataset/features analysis",
	"fit":   "task network analysis stats frame sweep",
	"study": "task network continual dataset dataset/features analysis stats frame chart sweep fit",
	".":     "network continual dataset/features stats frame chart sweep study",
	"paper": ". dataset", "course": ".", "report": ". frame chart study",
}

func TestImportsRunOneWayAndOnlyTheFrontDisplays(t *testing.T) {
	displays := regexp.MustCompile(`fmt\.Print|os\.(Exit|Stdout|Stderr)|\t"log"\n|internal/display"`)
	knowsNothingOf := map[string]string{"gota": "task network continual dataset dataset/features analysis stats sweep", "gonum.org/v1/plot": "task network continual dataset dataset/features analysis stats sweep frame fit"}
	check(t, filepath.WalkDir(".", func(dir string, entry fs.DirEntry, err error) error {
		if err != nil || !entry.IsDir() {
			return err
		}
		if dir = filepath.ToSlash(dir); slices.Contains([]string{"internal", "cmd", "testdata"}, entry.Name()) {
			return fs.SkipDir
		}
		pkg, err := build.ImportDir(dir, 0)
		allowed, listed := mayImport[dir]
		if !listed || !slices.Contains(pkg.GoFiles, "doc.go") {
			t.Errorf("%s needs a doc.go, and a place in mayImport", dir)
		}
		for _, path := range pkg.Imports {
			if own, ours := strings.CutPrefix(path, "hebbkit.local/hebbkit"); ours && !strings.HasPrefix(own, "/internal") &&
				!slices.Contains(strings.Fields(allowed), cmp.Or(strings.TrimPrefix(own, "/"), ".")) {
				t.Errorf("%s imports %s", dir, path)
			}
			for library, below := range knowsNothingOf {
				if strings.Contains(path, library) && slices.Contains(strings.Fields(below), dir) {
					t.Errorf("%s imports %s", dir, path)
				}
			}
		}
		for _, name := range pkg.GoFiles {
			if code, _ := os.ReadFile(filepath.Join(dir, name)); dir != "." && dir != "course" && displays.Match(code) {
				t.Errorf("%s/%s has %s", dir, name, displays.Find(code))
			}
		}
		return err
	}))
}

func TestTheCacheCanReadAllTheCodeBehindItsResults(t *testing.T) {
	for _, root := range []string{"sweep", "fit"} {
		if _, err := cache.CodeOf(root)(); err != nil {
			t.Errorf("%s: %v", root, err)
		}
	}
}
