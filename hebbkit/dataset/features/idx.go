package features

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"hebbkit.local/hebbkit/internal/files"
	"hebbkit.local/hebbkit/internal/picture"
)

// idxNames are the endings of the four files' names, after any ".gz".
func idxNames() [4]string {
	return [4]string{
		"train-images-idx3-ubyte", "train-labels-idx1-ubyte", "t10k-images-idx3-ubyte", "t10k-labels-idx1-ubyte",
	}
}

// idxSource finds a set of images in MNIST's format, such as Fashion-MNIST, in a
// folder. The four files may be gzipped. Pixels are divided by 255.
func idxSource(folder string) (Source, error) {
	entries, err := os.ReadDir(folder)
	if err != nil {
		return Source{}, err
	}
	// Archivers and other sets spell the names in several ways.
	spelling := strings.NewReplacer(".gz", "", ".", "-", "test-", "t10k-")
	var paths []string
	for _, want := range idxNames() {
		var found, kinds []string
		for _, entry := range entries {
			name := spelling.Replace(strings.ToLower(entry.Name()))
			if strings.HasSuffix(name, want) && !files.Hidden(entry.Name()) && !slices.Contains(kinds, name) {
				if file, ok := fileAt(folder, entry.Name()); ok {
					found, kinds = append(found, file), append(kinds, name)
				}
			}
		}
		if len(found) == 0 {
			return Source{}, fmt.Errorf("%s has no file %s or %[2]s.gz", folder, want)
		}
		if len(found) > 1 {
			return Source{}, fmt.Errorf("%s holds several data sets (%s); give each its own folder",
				folder, strings.Join(found, ", "))
		}
		paths = append(paths, filepath.Join(folder, found[0]))
	}
	return Source{paths: paths, read: func() (*Set, error) { return readIDXSet(paths) }}, nil
}

// fileAt finds a file, which in Kaggle's MNIST may lie in a folder of the same name.
func fileAt(folder, name string) (string, bool) {
	for _, file := range []string{name, filepath.Join(name, name)} {
		if info, err := os.Stat(filepath.Join(folder, file)); err == nil && !info.IsDir() {
			return file, true
		}
	}
	return "", false
}

func readIDXSet(paths []string) (*Set, error) {
	var arrays [4][]byte
	var widths [4]int
	for i, path := range paths {
		var err error
		arrays[i], widths[i], err = picture.ReadIDX(path)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", path, err)
		}
	}
	if widths[0] != widths[2] {
		return nil, fmt.Errorf("%s has %d pixels an image, but %s has %d",
			paths[0], widths[0], paths[2], widths[2])
	}
	set := &Set{Width: widths[0]}
	classes := slices.Compact(slices.Sorted(slices.Values(slices.Concat(arrays[1], arrays[3]))))
	for _, class := range classes {
		set.Classes = append(set.Classes, strconv.Itoa(int(class)))
	}
	for i, part := range []*Examples{&set.Train, &set.Test} {
		part.Values = make([]float32, len(arrays[2*i]))
		for j, pixel := range arrays[2*i] {
			part.Values[j] = float32(pixel) / 255
		}
		for _, label := range arrays[2*i+1] {
			part.Labels = append(part.Labels, slices.Index(classes, label))
		}
	}
	return set, nil
}
