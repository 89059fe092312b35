package table

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"hebbkit.local/hebbkit/internal/files"
)

// MaxBytes limits the files of one table, together and unpacked.
const MaxBytes = 512 << 20

var errTooLarge = fmt.Errorf(
	"larger than the limit of %d MB; drop unused columns, or read fewer files at once", MaxBytes>>20)

// Find lists the files that the paths name as files, folders or patterns, each once.
func Find(paths []string) ([]string, error) {
	var found []string
	size, seen := int64(0), map[string]bool{}
	for _, path := range paths {
		matches, err := match(files.Expand(path))
		if err != nil {
			return nil, err
		}
		for _, file := range matches {
			info, errStat := os.Stat(file)
			absolute, errAbs := filepath.Abs(file)
			if err := errors.Join(errStat, errAbs); err != nil {
				return nil, err
			}
			if !seen[absolute] {
				seen[absolute] = true
				found = append(found, file)
				size += info.Size()
			}
		}
		if size > MaxBytes {
			return nil, fmt.Errorf("%s is %w", path, errTooLarge)
		}
	}
	if found == nil {
		return nil, errors.New("there is no file to read")
	}
	return found, nil
}

func match(path string) ([]string, error) {
	info, err := os.Stat(path)
	switch {
	case err == nil && !info.IsDir():
		return []string{path}, nil
	case err == nil:
		return inFolder(path)
	case !strings.ContainsAny(path, "*?["):
		return nil, err
	}
	matches, err := filepath.Glob(path)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	matches = slices.DeleteFunc(matches, func(file string) bool {
		info, err := os.Stat(file)
		return err == nil && info.IsDir() || files.Hidden(filepath.Base(file))
	})
	if len(matches) == 0 {
		return nil, &fs.PathError{Op: "match", Path: path, Err: errors.New("no such file or directory")}
	}
	slices.SortFunc(matches, files.Compare)
	return matches, nil
}

// inFolder takes one of the files that differ only in their ending, since PsychoPy
// and others save a session in several formats. A .txt beside tables is a note.
func inFolder(dir string) ([]string, error) {
	entries, err := os.ReadDir(dir)
	if err != nil {
		return nil, err
	}
	var tables []string
	seen := map[string]bool{}
	for _, wanted := range []string{".csv", ".tsv", ".xlsx", ".json", ".jsonl", ".ndjson", ".npz", ".txt"} {
		if wanted == ".txt" && tables != nil {
			break
		}
		for _, entry := range entries {
			ending := filepath.Ext(entry.Name())
			stem := strings.TrimSuffix(entry.Name(), ending)
			isTable := strings.EqualFold(ending, wanted) && !entry.IsDir() && !strings.EqualFold(stem, "readme")
			if isTable && !files.Hidden(entry.Name()) && !seen[stem] {
				seen[stem] = true
				tables = append(tables, filepath.Join(dir, entry.Name()))
			}
		}
	}
	if tables == nil {
		return nil, fmt.Errorf("the folder %s has no .csv, .tsv, .txt, .xlsx or .json file; "+
			"for files in its subfolders, give a pattern such as */*.csv", dir)
	}
	slices.SortFunc(tables, files.Compare)
	return tables, nil
}

// shortNames drops the folders that all the paths share.
func shortNames(paths []string) []string {
	shared, _ := filepath.Split(paths[0])
	for _, path := range paths {
		for !strings.HasPrefix(path, shared) {
			shared, _ = filepath.Split(shared[:len(shared)-1])
		}
	}
	names := make([]string, len(paths))
	for i, path := range paths {
		names[i] = strings.ToValidUTF8(filepath.ToSlash(path[len(shared):]), "\uFFFD")
	}
	return names
}
