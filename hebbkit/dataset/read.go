package dataset

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
)

// Read returns the trials in one of the authors' MAT-files.
func Read(path string, columns map[string]string) (*Experiment, error) {
	return readFile(path, readAuthors)
}

// readFile names the experiment, and any error, after the file.
func readFile(path string, read func(file io.ReaderAt, size int64) (*Experiment, error)) (*Experiment, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	info, err := file.Stat()
	if err != nil {
		return nil, err
	}
	e, err := read(file, info.Size())
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	e.Name = strings.TrimSuffix(filepath.Base(path), filepath.Ext(path))
	return e, nil
}
