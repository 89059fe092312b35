package table

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"hebbkit.local/hebbkit/internal/files"
	"hebbkit.local/hebbkit/internal/work"
)

// MaxBytes limits the files of one table, together and unpacked.
const MaxBytes = 512 << 20

var errTooLarge = fmt.Errorf("larger than the limit of %d MB; drop unused columns, or read fewer files at once", MaxBytes>>20)

// A Format says what a file leaves open. The zero value suits most.
type Format struct {
	// Text names columns to keep as text, though they look like numbers.
	Text []string
	// Missing adds marks for a missing value, such as "-999". They count in text columns too.
	Missing []string
	// Header is the row of the column names, counted from 1 as a spreadsheet does.
	Header int
	// Sheet names the sheet of a workbook. By default it is the first that is not empty.
	Sheet string
}

// Options are a Format, and what the caller knows of the columns.
type Options struct {
	Format
	// Recognise counts the known names in a row. The header is the first row with the most.
	// Without it, the header is found from the table's shape.
	Recognise func(cells []string) int

	separators string
}

// Read joins the files that the paths name, as files, folders or patterns.
func Read(paths []string, o Options) (*Table, error) {
	t, err := readAll(paths, o)
	if err != nil {
		return nil, err
	}
	for _, name := range o.Text {
		if !containsFold(t.Names(), name) {
			return nil, fmt.Errorf("no column %q to keep as text; %s has %s", name, t.Files[0].Path, List(t.Names()))
		}
	}
	for _, c := range t.Columns {
		c.IsText = c.IsText || containsFold(o.Text, c.Name)
		c.seal()
		c.open = nil
	}
	for _, notice := range t.notices {
		work.Watch.Notice(notice)
	}
	return t, nil
}

func readAll(paths []string, o Options) (*Table, error) {
	if o.Header < 0 {
		return nil, fmt.Errorf("the header cannot be in row %d: rows count from 1", o.Header)
	}
	found, err := Find(paths)
	if err != nil {
		return nil, err
	}
	if len(paths) == 1 && found[0] == files.Expand(paths[0]) {
		return readFile(found[0], o)
	}
	each, err := work.Parallel(len(found), func(i int) (*Table, error) {
		t, err := readFile(found[i], o)
		if errors.Is(err, errEmpty) { // as a session that was aborted leaves
			return &Table{notices: []string{found[i] + " is empty, and was passed over."}}, nil
		}
		return t, err
	})
	if err != nil {
		return nil, err
	}
	all, origin := &Table{}, &Column{Name: "file", IsText: true}
	for i, name := range shortNames(found) {
		known := all.Names()
		if len(known) > 0 && each[i].Columns != nil && !slices.ContainsFunc(each[i].Names(), func(name string) bool { return name != "" && containsFold(known, name) }) {
			return nil, fmt.Errorf("%s has no column in common with %s; move it, or choose the files with a pattern such as sub*.csv", found[i], all.Files[0].Path)
		}
		all.append(each[i])
		for range each[i].Rows {
			origin.Add(strings.ToValidUTF8(name, "\uFFFD"))
		}
	}
	if all.Columns == nil {
		return nil, fmt.Errorf("%s: %w", found[0], errEmpty)
	}
	for containsFold(all.Names(), origin.Name) {
		origin.Name = "source_" + origin.Name
	}
	all.Columns, all.Origin = append(all.Columns, origin), origin
	return all, nil
}

func containsFold(names []string, name string) bool {
	return slices.ContainsFunc(names, func(other string) bool { return strings.EqualFold(other, name) })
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
		names[i] = filepath.ToSlash(path[len(shared):])
	}
	return names
}

// Find lists the files that the paths name, each once.
func Find(paths []string) (found []string, err error) {
	size, seen := int64(0), map[string]bool{}
	for _, path := range paths {
		matches, err := match(files.Expand(path))
		if err != nil {
			return nil, err
		}
		for _, file := range matches {
			info, err := os.Stat(file)
			if err != nil {
				return nil, err
			}
			if !info.Mode().IsRegular() {
				return nil, fmt.Errorf("%s is a pipe or device, not a file", file)
			}
			if absolute, _ := filepath.Abs(file); !seen[absolute] { // which cannot fail for a file that was found
				seen[absolute], found, size = true, append(found, file), size+info.Size()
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

func match(path string) (matches []string, err error) {
	info, err := os.Stat(path)
	switch {
	case err == nil && !info.IsDir():
		return []string{path}, nil
	case err == nil:
		return inFolder(path)
	case !strings.ContainsAny(path, "*?["):
		return nil, err
	}
	if matches, err = filepath.Glob(path); err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	if matches = slices.DeleteFunc(matches, func(file string) bool {
		info, err := os.Stat(file)
		return err == nil && info.IsDir() || hidden(filepath.Base(file))
	}); len(matches) == 0 {
		return nil, &fs.PathError{Op: "match", Path: path, Err: errors.New("no such file or directory")}
	}
	return inNaturalOrder(matches), nil
}

// hidden is true also of the lock that Excel keeps beside an open workbook.
func hidden(name string) bool { return strings.HasPrefix(name, ".") || strings.HasPrefix(name, "~$") }

// inFolder takes one of the files that differ only in their ending, since PsychoPy
// and others save a session in several formats. A .txt beside tables is a note.
func inFolder(dir string) (tables []string, err error) {
	entries, err := os.ReadDir(dir)
	if err != nil {
		return nil, err
	}
	seen := map[string]bool{}
	for _, ending := range []string{".csv", ".tsv", ".xlsx", ".json", ".jsonl", ".ndjson", ".npz", ".txt"} {
		if ending == ".txt" && tables != nil {
			break
		}
		for _, entry := range entries {
			stem, is := strings.CutSuffix(strings.ToLower(entry.Name()), ending)
			if stem = entry.Name()[:min(len(stem), len(entry.Name()))]; is && !entry.IsDir() && !hidden(stem) && !seen[stem] && !strings.EqualFold(stem, "readme") {
				seen[stem], tables = true, append(tables, filepath.Join(dir, entry.Name()))
			}
		}
	}
	if tables == nil {
		return nil, fmt.Errorf("the folder %s has no .csv, .tsv, .txt, .xlsx or .json file; for files in its subfolders, give a pattern such as */*.csv", dir)
	}
	return inNaturalOrder(tables), nil
}

// inNaturalOrder puts session 2 before session 10.
func inNaturalOrder(paths []string) []string {
	numbers, padded := regexp.MustCompile(`\d+`), map[string]string{}
	for _, path := range paths {
		padded[path] = numbers.ReplaceAllStringFunc(path, func(digits string) string { return fmt.Sprintf("%020s", digits) })
	}
	slices.SortFunc(paths, func(a, b string) int { return cmp.Or(strings.Compare(padded[a], padded[b]), strings.Compare(a, b)) })
	return paths
}
