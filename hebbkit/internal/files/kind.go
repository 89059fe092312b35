package files

import (
	"bytes"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"hebbkit.local/hebbkit/internal/matfile"
)

// A Kind is a format of file. Every reader learns it from [KindOf].
type Kind int

// The kinds. Text is whatever is of no other kind, which may be JSON under another name.
const (
	Text Kind = iota
	JSON
	Workbook
	NPY
	NPZ
	MAT
	Zip
	Tar
	Folder
)

var kindByEnding = map[string]Kind{
	".csv": Text, ".tsv": Text, ".txt": Text, ".json": JSON, ".jsonl": JSON, ".ndjson": JSON,
	".xlsx": Workbook, ".npy": NPY, ".npz": NPZ, ".mat": MAT, ".zip": Zip, ".tgz": Tar,
}

// HasKnownEnding reports whether a name ends as a file of one of the kinds does.
func HasKnownEnding(name string) bool {
	_, known := kindNamed(name)
	return known
}

func kindNamed(name string) (kind Kind, known bool) {
	name = strings.ToLower(name)
	if strings.HasSuffix(name, ".tar.gz") {
		return Tar, true
	}
	kind, known = kindByEnding[filepath.Ext(name)]
	return kind, known
}

// KindOf goes by a file's ending if that leaves no doubt, and otherwise by its first bytes.
func KindOf(path string) (Kind, error) {
	info, err := os.Stat(path)
	switch {
	case err != nil:
		return Text, err
	case info.IsDir():
		return Folder, nil
	case !info.Mode().IsRegular():
		return Text, fmt.Errorf("%s is a pipe or device, not a file", path)
	}
	// Some programs give the ending .xlsx to delimited text.
	if kind, _ := kindNamed(path); kind != Text && kind != Workbook {
		return kind, nil
	}
	file, err := os.Open(path)
	if err != nil {
		return Text, err
	}
	defer func() { _ = file.Close() }() // Nothing was written.
	start, err := io.ReadAll(io.LimitReader(file, 32))
	switch {
	case bytes.HasPrefix(start, []byte("PK\x03\x04")):
		return Workbook, err
	case matfile.HasHeader(start):
		return MAT, err
	}
	return Text, err
}

// WorkbookHelperEnv names the program that reads workbooks for a cell. It takes a path and a sheet's name,
// and prints the sheet, or else fails and says why on standard error.
const WorkbookHelperEnv = "HEBBKIT_KERNEL_WORKBOOK"
