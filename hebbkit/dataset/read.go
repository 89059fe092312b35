package dataset

import (
	"errors"
	"path/filepath"
	"strings"

	"github.com/go-gota/gota/dataframe"

	"hebbkit.local/hebbkit/frame"
	"hebbkit.local/hebbkit/internal/files"
	"hebbkit.local/hebbkit/internal/table"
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

// ReadFiles returns the trials in files, folders or patterns, as docs/data.md
// describes them, or in one MAT-file laid out like the authors'.
func ReadFiles(paths []string, o Options) ([]*Experiment, error) {
	if len(paths) == 1 {
		// Any fault in the path shows when it is read as a table.
		if kind, _ := files.KindOf(files.Expand(paths[0])); kind == files.MAT {
			if len(o.Columns)+len(o.Recode)+len(o.Where) > 0 {
				return nil, errors.New("a MAT-file has no columns to map")
			}
			e, err := readAuthors(files.Expand(paths[0]))
			return []*Experiment{e}, err
		}
	}
	names, err := newNaming(o.Columns)
	if err != nil {
		return nil, err
	}
	trials, err := frame.Read(paths, o.Format, names.holdsNames)
	if err != nil {
		return nil, err
	}
	name := stem(trials.Path())
	if folder, err := filepath.Abs(filepath.Dir(trials.Path())); err == nil && trials.FileColumn != "" {
		name = filepath.Base(folder)
	}
	return fromSheet(trials, name, o)
}

// FromFrame returns the trials in a frame with a row for each. It makes several experiments
// only if a column of that name tells people with one ID apart, as in what the kit saves.
func FromFrame(trials dataframe.DataFrame, o Options) ([]*Experiment, error) {
	if trials.Err != nil {
		return nil, trials.Err
	}
	return fromSheet(frame.SheetOf(trials), "trials", o)
}

func stem(path string) string { return strings.TrimSuffix(filepath.Base(path), filepath.Ext(path)) }
