package features

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"hebbkit.local/hebbkit/internal/files"
)

// Files says where a user's own examples are: a row of features for each, with
// a class label or with yes/no attributes.
type Files struct {
	// Features is a .npy, .npz, .mat or CSV file, a folder of IDX files, or a folder
	// or archive (.zip, .tar.gz) of pictures with a folder for each class.
	Features string
	// Labels is a file of the same kinds, or else names an array or columns
	// (with commas between) in Features. By default they are found by a usual name.
	Labels string
	// TestFeatures and TestLabels are the test data. By default they are the arrays
	// in Features with "test" in their names, or else every fifth example of each class.
	TestFeatures, TestLabels string

	named     Name
	simulated [3]int
	classes   int
	through   Extractor
	pinned    *pinned
}

// find checks that a user's files exist. Reading them rescales the features; see rescale.
func (f Files) find() (Source, error) {
	if f.Features == "" {
		return Source{}, errors.New("the data set names no file of features")
	}
	for _, path := range []*string{&f.Features, &f.Labels, &f.TestFeatures, &f.TestLabels} {
		*path = files.Expand(*path)
	}
	info, err := os.Stat(f.Features)
	if err != nil {
		return Source{}, err
	}
	if info.IsDir() || isArchive(f.Features) {
		if f.Labels+f.TestFeatures+f.TestLabels != "" {
			return Source{}, fmt.Errorf("%s is a folder or an archive, whose files bring their own labels and test data: put the folders train and test in one", f.Features)
		}
		if source, err := pictureSource(f.Features, info); !errors.Is(err, errNoPictures) {
			return source, err
		}
		return IDX(f.Features)
	}
	source := Source{paths: []string{f.Features}, read: f.read}
	switch {
	case f.TestFeatures == "" && f.TestLabels != "":
		return Source{}, errors.New("test labels need test features")
	case f.TestFeatures != "" && f.TestLabels == "" && isFileName(f.Labels):
		return Source{}, fmt.Errorf("the training labels are in %s, so the test labels need a file too", f.Labels)
	case f.TestFeatures != "":
		source.paths = append(source.paths, f.TestFeatures)
	}
	for _, labels := range []string{f.Labels, f.TestLabels} {
		if isFileName(labels) {
			source.paths, labels = append(source.paths, labels), "file"
		}
		source.choice += labels + "\n"
	}
	for _, path := range source.paths {
		if _, err := os.Stat(path); err != nil {
			return Source{}, err
		}
	}
	return source, nil
}

// Examples returns the features of the first n test examples, of the named classes if any are given.
func (f Files) Examples(n int, classes ...string) (rows [][]float32, err error) {
	source, err := f.Find()
	var set *Set
	if err == nil {
		set, err = source.Read()
	}
	for _, class := range classes {
		if err == nil && !slices.Contains(set.Classes, class) {
			err = fmt.Errorf("the data has no class %q", class)
		}
	}
	for i := 0; err == nil && i < set.Count(set.Test) && len(rows) < n; i++ {
		if len(classes) == 0 || slices.Contains(classes, set.Classes[set.Test.Labels[i]]) {
			rows = append(rows, set.Row(set.Test, i))
		}
	}
	return rows, err
}

func extension(path string) string { return strings.ToLower(filepath.Ext(path)) }

func isFileName(s string) bool {
	return slices.Contains([]string{".npy", ".npz", ".mat", ".csv", ".tsv", ".txt"}, extension(s))
}

// A grid is an array or table with a row for each example.
type grid[T any] struct {
	rows, cols int
	cells      []T
	names      []string // of the columns, if it has any
}

// A sample is features with their labels, as a file has them.
type sample struct {
	features grid[float32]
	labels   grid[string]
}

func (f Files) read() (*Set, error) {
	train, err := readSample(f.Features, f.Labels, training)
	if err != nil {
		return nil, err
	}
	var test *sample
	if f.TestFeatures != "" {
		test, err = readSample(f.TestFeatures, cmp.Or(f.TestLabels, f.Labels), testingOnly)
	} else {
		test, err = readSample(f.Features, f.Labels, testingToo)
	}
	if err != nil {
		return nil, err
	}
	set, err := assemble(train, test)
	if err == nil {
		err = set.Check()
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", f.Features, err)
	}
	rescale(set)
	return set, nil
}

// A part says which of a file's arrays are wanted.
type part int

const (
	training    part = iota
	testingOnly      // of a file given as the test data
	testingToo       // of the training file, which may have none
)

// readSample returns nil if part is testingToo and the file has no test data.
func readSample(path, labels string, part part) (*sample, error) {
	if part == testingToo && extension(path) != ".npz" && extension(path) != ".mat" {
		return nil, nil
	}
	var s sample
	var err error
	switch {
	case isFileName(labels):
		if s.features, _, err = readFile(path, "", part, true, false); err == nil && s.features.rows > 0 {
			_, s.labels, err = readFile(labels, "", part, false, true)
		}
	default:
		s.features, s.labels, err = readFile(path, labels, part, true, true)
	}
	if err != nil || part == testingToo && s.features.rows == 0 {
		return nil, err
	}
	if s.labels.rows == 1 && s.labels.cols == s.features.rows { // MATLAB's row vector
		s.labels = grid[string]{rows: s.labels.cols, cols: 1, cells: s.labels.cells}
	}
	if s.labels.rows != s.features.rows {
		return nil, fmt.Errorf("%s: %d × %d features do not match %d × %d labels; each needs one row for each example",
			path, s.features.rows, s.features.cols, s.labels.rows, s.labels.cols)
	}
	return &s, nil
}

// readFile reads the features, the labels or both. labelNames may be empty.
func readFile(path, labelNames string, part part, wantFeatures, wantLabels bool) (features grid[float32], labels grid[string], err error) {
	file, err := os.Open(path)
	if err != nil {
		return features, labels, err
	}
	switch extension(path) {
	case ".npy", ".npz", ".mat":
		features, labels, err = readArrays(file, labelNames, part, wantFeatures, wantLabels)
	default:
		features, labels, err = readCSV(file, labelNames, wantFeatures, wantLabels)
	}
	if err := errors.Join(err, file.Close()); err != nil {
		return features, labels, fmt.Errorf("%s: %w", path, err)
	}
	return features, labels, nil
}

func isFeatureName(name string) bool {
	return slices.Contains([]string{"features", "feature", "feats", "x", "data", "images", "embeddings", "arr_0"}, strings.ToLower(name))
}

// "lables" is how the files of Zeng et al. spell it.
func isLabelName(name string) bool {
	return slices.Contains([]string{"labels", "label", "lables", "y", "class", "classes", "target", "targets", "attributes", "arr_1"}, strings.ToLower(name))
}
