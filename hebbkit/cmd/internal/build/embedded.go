package build

import (
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"hebbkit.local/hebbkit/internal/files"
)

const embedDirective = "//go:embed "

// bringEmbedded copies the files that some code embeds from the notebook's
// folder into the module, where Go looks for them.
func (m *Module) bringEmbedded(code, folder string) error {
	from := os.DirFS(folder)
	bring := func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() || belongsToModule(name) {
			return err
		}
		content, err := fs.ReadFile(from, name)
		if err != nil {
			return err
		}
		return files.Write(filepath.Join(m.Dir, name), content)
	}
	for _, directive := range regexp.MustCompile(embedDirective+`(.*)`).FindAllStringSubmatch(code, -1) {
		for _, pattern := range regexp.MustCompile("\"[^\"]*\"|`[^`]*`|\\S+").FindAllString(directive[1], -1) {
			// The go command reports a bad pattern.
			matches, _ := fs.Glob(from, strings.TrimPrefix(strings.Trim(pattern, "\"`"), "all:"))
			for _, match := range matches {
				if err := fs.WalkDir(from, match, bring); err != nil {
					return err
				}
			}
		}
	}
	return nil
}

// belongsToModule is true of the names that would change what is built.
func belongsToModule(name string) bool {
	return !strings.Contains(name, "/") && (strings.HasPrefix(name, "go.") || strings.HasSuffix(name, ".go"))
}
