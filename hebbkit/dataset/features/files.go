package features

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"slices"

	"hebbkit.local/hebbkit/internal/files"
	"hebbkit.local/hebbkit/internal/picture"
)

// Files says where a user's own examples are: a row of features for each, with
// a class label or with yes/no attributes.
type Files struct {
	// Features is a .npy, .npz or .mat file, a table, a folder of IDX files, or a folder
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
	kind, err := files.KindOf(f.Features)
	if err != nil {
		return Source{}, err
	}
	if kind == files.Folder || kind == files.Zip || kind == files.Tar {
		return f.findPictures(kind)
	}
	source := Source{paths: []string{f.Features}, read: f.read}
	switch {
	case f.TestFeatures == "" && f.TestLabels != "":
		return Source{}, errors.New("test labels need test features")
	case f.TestFeatures != "" && f.TestLabels == "" && files.HasKnownEnding(f.Labels):
		return Source{}, fmt.Errorf("the training labels are in %s, so the test labels need a file too", f.Labels)
	case f.TestFeatures != "":
		source.paths = append(source.paths, f.TestFeatures)
	}
	for _, labels := range []string{f.Labels, f.TestLabels} {
		if files.HasKnownEnding(labels) {
			source.paths = append(source.paths, labels)
			labels = "file"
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

// findPictures takes a folder or an archive. A folder without pictures may have IDX files.
func (f Files) findPictures(kind files.Kind) (Source, error) {
	if f.Labels+f.TestFeatures+f.TestLabels != "" {
		return Source{}, fmt.Errorf("%s is a folder or an archive, whose files bring their own labels and test data: "+
			"put the folders train and test in one", f.Features)
	}
	source, err := pictureSource(f.Features, kind)
	if errors.Is(err, picture.ErrNone) {
		return idxSource(f.Features)
	}
	return source, err
}

// Examples returns the features of the first n test examples, of the named classes if any are given.
func (f Files) Examples(n int, classes ...string) (rows [][]float32, err error) {
	source, err := f.Find()
	if err != nil {
		return nil, err
	}
	set, err := source.Read()
	if err != nil {
		return nil, err
	}
	for _, class := range classes {
		if !slices.Contains(set.Classes, class) {
			return nil, fmt.Errorf("the data has no class %q", class)
		}
	}
	for i := 0; i < set.Count(set.Test) && len(rows) < n; i++ {
		if len(classes) == 0 || slices.Contains(classes, set.Classes[set.Test.Labels[i]]) {
			rows = append(rows, set.Row(set.Test, i))
		}
	}
	return rows, nil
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
