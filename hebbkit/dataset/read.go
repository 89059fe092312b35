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
	"hebbkit.local/hebbkit/internal/table"
)

const (
	maxTrials       = 5_000_000
	maxParticipants = 100_000
)

// Options say how a lab's files differ from the kit's own.
type Options struct {
	table.Format
	// Columns maps our name for a column to the files'.
	Columns map[string]string
	// Recode gives, by our name for a column, what the files' values stand for.
	Recode map[string]map[string]string
	// Where keeps the rows that have one of the values in each of the files' columns.
	Where map[string][]string
}

// Read is [ReadFiles] for one path, and one experiment.
func Read(path string, columns map[string]string) (*Experiment, error) {
	all, err := ReadFiles([]string{path}, Options{Columns: columns})
	if err != nil {
		return nil, err
	}
	if len(all) > 1 {
		return nil, fmt.Errorf("%s has %d experiments", path, len(all))
	}
	return all[0], nil
}

// ReadFiles returns the trials in files, folders or patterns, as docs/data.md
// describes them, or in one MAT-file laid out like the authors'.
func ReadFiles(paths []string, o Options) ([]*Experiment, error) {
	if len(paths) == 1 && isMAT(files.Expand(paths[0])) {
		if len(o.Columns)+len(o.Recode)+len(o.Where) > 0 {
			return nil, errors.New("a MAT-file has no columns to map")
		}
		e, err := readMAT(paths[0])
		return []*Experiment{e}, err
	}
	names, err := newNaming(o.Columns)
	if err != nil {
		return nil, err
	}
	t, err := table.Read(paths, table.Options{Format: o.Format, Recognise: names.recognise})
	if err != nil {
		return nil, err
	}
	name := stem(t.Files[0].Path)
	if folder, err := filepath.Abs(filepath.Dir(t.Files[0].Path)); err == nil && t.Origin != nil {
		name = filepath.Base(folder)
	}
	return FromTable(t, name, o)
}

func stem(path string) string { return strings.TrimSuffix(filepath.Base(path), filepath.Ext(path)) }

func isMAT(path string) bool {
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() {
		return false
	}
	start := make([]byte, 32)
	if file, err := os.Open(path); err == nil {
		_, _ = io.ReadFull(file, start) // a fault shows when the file is read
		_ = file.Close()
	}
	return matfile.HasHeader(start) || strings.EqualFold(filepath.Ext(path), ".mat")
}

// readMAT names the experiment, and any error, after the file.
func readMAT(path string) (*Experiment, error) {
	found, err := table.Find([]string{path})
	if err != nil {
		return nil, err
	}
	file, err := os.Open(found[0])
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	info, err := file.Stat()
	if err != nil {
		return nil, err
	}
	e, err := readAuthors(file, info.Size())
	if err != nil {
		return nil, fmt.Errorf("%s: %w", found[0], err)
	}
	e.Name = stem(path)
	return e, nil
}
