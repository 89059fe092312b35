package picture

import (
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
)

// Is reports whether a file is a picture by its name, even one that [Read] refuses.
func Is(name string) bool {
	return !hidden(name) && slices.Contains([]string{".png", ".jpg", ".jpeg", ".jfif", ".gif", ".bmp", ".tif", ".tiff", ".webp", ".heic", ".avif", ".svg"}, strings.ToLower(path.Ext(name)))
}

// hidden is true of such files as macOS adds.
func hidden(name string) bool {
	return strings.HasPrefix(name, ".") || strings.Contains(name, "/.") || strings.Contains(name, "__MACOSX")
}

// Walk visits the files in a folder and below it, in order of name. Unlike fs.WalkDir, it follows symbolic links.
func Walk(folder string, visit func(name string, info fs.FileInfo) error) error {
	var walk func(name string, above []fs.FileInfo) error
	walk = func(name string, above []fs.FileInfo) error {
		info, err := os.Stat(filepath.Join(folder, name))
		switch {
		case err != nil:
			return err
		case !info.IsDir():
			return visit(name, info)
		case slices.ContainsFunc(above, func(other fs.FileInfo) bool { return os.SameFile(info, other) }):
			return fmt.Errorf("%s is a link to a folder that it is in", name)
		}
		entries, err := os.ReadDir(filepath.Join(folder, name))
		for i := 0; err == nil && i < len(entries); i++ {
			if !hidden(entries[i].Name()) {
				err = walk(path.Join(name, entries[i].Name()), append(above, info))
			}
		}
		return err
	}
	return walk(".", nil)
}

// A Part is what some examples are for.
type Part int

// Validation counts as the test where there is no other.
const (
	Unmarked Part = iota
	Training
	Validation
	Test
)

var partName = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?i)(?:^|[_ -])(?:(train|training)|(val|valid|validation|dev)|(test|testing|holdout|heldout))(?:[_ -]*(?:set|data|images|pictures))*\s*$`)
})

// PartNamed reads such words as test, Testing, train_set and seg_train.
func PartNamed(word string) Part {
	if match := partName().FindStringSubmatch(word); match != nil {
		return Training + Part(slices.IndexFunc(match[1:], func(s string) bool { return s != "" }))
	}
	return Unmarked
}
