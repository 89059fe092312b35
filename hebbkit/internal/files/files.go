// Package files treats paths as a person at a shell expects, lists folders and archives, and tells formats apart.
package files

import (
	"cmp"
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/google/renameio/v2/maybe"
)

// Expand puts the home folder in place of a leading ~.
func Expand(path string) string {
	if path == "~" || len(path) > 1 && path[0] == '~' && os.IsPathSeparator(path[1]) {
		if home, err := os.UserHomeDir(); err == nil {
			return home + path[1:]
		}
	}
	return path
}

// Write replaces a file in one step where the system can, and makes its folder
// if need be. It writes through symbolic links, and an existing file keeps its permissions.
func Write(path string, content []byte) error {
	path, err := follow(Expand(path))
	if err != nil {
		return err
	}
	mode := fs.FileMode(0o644)
	if info, err := os.Stat(path); err == nil {
		mode = info.Mode().Perm()
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return err
	}
	return maybe.WriteFile(path, content, mode)
}

// follow differs from filepath.EvalSymlinks in that the file need not exist yet.
func follow(path string) (string, error) {
	const mostLinks = 40
	for range mostLinks {
		folder, name := filepath.Split(path)
		if resolved, err := filepath.EvalSymlinks(cmp.Or(folder, ".")); err == nil {
			folder = resolved + string(filepath.Separator)
			path = filepath.Join(resolved, name)
		}
		target, err := os.Readlink(path)
		if err != nil {
			return path, nil // It is not a link.
		}
		path = target
		if !filepath.IsAbs(target) {
			path = folder + target
		}
	}
	return "", errors.New("its symbolic links lead in a circle")
}
