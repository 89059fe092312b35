package features

import (
	"fmt"
	"slices"
	"strings"

	"hebbkit.local/hebbkit/internal/arrays"
	"hebbkit.local/hebbkit/internal/files"
)

// A grid is an array or table with a row for each example.
type grid[T any] struct {
	rows, cols int
	cells      []T
	// names are those of the columns, if they have any.
	names []string
}

// A sample is features with their labels, as a file has them.
type sample struct {
	features grid[float32]
	labels   grid[string]
	// ids names the columns that were left out for naming people.
	ids []string
}

// A part says which of a file's arrays are wanted.
type part int

const (
	training    part = iota
	testingOnly      // The file was given as the test data.
	testingToo       // The file is that for training, and may have no test data.
)

// A request says what to take from one file.
type request struct {
	features, labels bool
	part             part
	// labelNames may be empty, and the labels are then found by a usual name.
	labelNames string
}

// readSample takes labels that are a file or names. It returns nil if part is testingToo and there is no test data.
func readSample(path, labels string, part part) (*sample, error) {
	r := request{features: true, part: part}
	if !files.HasKnownEnding(labels) {
		r.labels, r.labelNames = true, labels
	}
	s, err := readFile(path, r)
	if err != nil || part == testingToo && s.features.rows == 0 {
		return nil, err
	}
	if !r.labels {
		other, err := readFile(labels, request{labels: true, part: part})
		if err != nil {
			return nil, err
		}
		s.labels = other.labels
	}
	if s.labels.rows == 1 && s.labels.cols == s.features.rows { // This is MATLAB's row vector.
		s.labels = grid[string]{rows: s.labels.cols, cols: 1, cells: s.labels.cells}
	}
	if s.labels.rows != s.features.rows {
		return nil, fmt.Errorf("%s: %d × %d features do not match %d × %d labels; each needs one row for each example",
			path, s.features.rows, s.features.cols, s.labels.rows, s.labels.cols)
	}
	return &s, nil
}

func readFile(path string, r request) (sample, error) {
	kind, err := files.KindOf(path)
	switch {
	case err != nil:
		return sample{}, err
	case arrays.Holds(kind):
		s, err := readArrays(path, kind, r)
		if err != nil {
			return s, fmt.Errorf("%s: %w", path, err)
		}
		return s, nil
	case r.part == testingToo: // A table holds only one part.
		return sample{}, nil
	}
	return readTable(path, r)
}

func isFeatureName(name string) bool {
	usual := []string{"features", "feature", "feats", "x", "data", "images", "embeddings", "arr_0"}
	return slices.Contains(usual, strings.ToLower(name))
}

// isLabelName accepts "lables", which is how the files of Zeng et al. spell it.
func isLabelName(name string) bool {
	usual := []string{"labels", "label", "lables", "y", "class", "classes", "target", "targets", "attributes", "arr_1"}
	return slices.Contains(usual, strings.ToLower(name))
}
