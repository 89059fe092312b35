package dataset

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"hebbkit.local/hebbkit/internal/files"
	"hebbkit.local/hebbkit/internal/matfile"
)

const (
	maxFileBytes    = 512 << 20
	maxTrials       = 5_000_000
	maxParticipants = 100_000
)

// Read returns the trials in a text table, or in a MAT-file laid out like the
// authors'. A file may have up to 512 MB, five million trials and 100,000 people.
//
// A table has a row per trial and the columns participant, group, phase (train
// or test), task (1 or 2), x and y (1 to 5, or -2 to 2), reward (on offer for
// accepting, at any scale), choice (1 accept, 0 reject, empty if missed) and
// optionally rt (seconds) or rt_ms. Where the file has another name for one,
// columns maps ours to the file's. No time-out is applied to a table.
func Read(path string, columns map[string]string) (*Experiment, error) {
	return readFile(path, func(file io.ReaderAt, size int64) (*Experiment, error) {
		start, err := io.ReadAll(io.NewSectionReader(file, 0, 32))
		switch {
		case err != nil:
			return nil, err
		case !matfile.HasHeader(start) && !strings.EqualFold(filepath.Ext(path), ".mat"):
			return readTable(io.NewSectionReader(file, 0, size), columns)
		case len(columns) > 0:
			return nil, errors.New("a MAT-file has no columns to map")
		}
		return readAuthors(file, size)
	})
}

// readFile names the experiment, and any error, after the file.
func readFile(path string, read func(file io.ReaderAt, size int64) (*Experiment, error)) (*Experiment, error) {
	path = files.Expand(path)
	info, err := os.Stat(path)
	switch {
	case err != nil:
		return nil, err
	case !info.Mode().IsRegular():
		return nil, fmt.Errorf("%s is a folder, pipe or device, not a file", path)
	case info.Size() > maxFileBytes:
		return nil, fmt.Errorf("%s is larger than the limit of %d MB; drop unused columns, or split it by participant", path, maxFileBytes>>20)
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	e, err := read(file, info.Size())
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	e.Name = strings.TrimSuffix(filepath.Base(path), filepath.Ext(path))
	return e, nil
}
