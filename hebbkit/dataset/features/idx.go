package features

import (
	"bufio"
	"compress/gzip"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
)

// maxValues bounds any one array: 4 GiB as float32.
const maxValues = 1 << 30

// idxNames are the endings of the four files' names, after any ".gz".
func idxNames() [4]string {
	return [4]string{"train-images-idx3-ubyte", "train-labels-idx1-ubyte", "t10k-images-idx3-ubyte", "t10k-labels-idx1-ubyte"}
}

// IDX finds a set of images in MNIST's format, such as Fashion-MNIST, in a
// folder. The four files may be gzipped. Pixels are divided by 255.
func IDX(folder string) (Source, error) {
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
			if strings.HasSuffix(name, want) && !strings.HasPrefix(entry.Name(), ".") && !slices.Contains(kinds, name) {
				if file, ok := fileAt(folder, entry.Name()); ok {
					found, kinds = append(found, file), append(kinds, name)
				}
			}
		}
		if len(found) == 0 {
			return Source{}, fmt.Errorf("%s has no file %s or %[2]s.gz", folder, want)
		}
		if len(found) > 1 {
			return Source{}, fmt.Errorf("%s holds several data sets (%s); give each its own folder", folder, strings.Join(found, ", "))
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
		if arrays[i], widths[i], err = readIDX(path); err != nil {
			return nil, fmt.Errorf("%s: %w", path, err)
		}
	}
	if widths[0] != widths[2] {
		return nil, fmt.Errorf("%s has %d pixels an image, but %s has %d", paths[0], widths[0], paths[2], widths[2])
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

// readIDX returns an IDX file's bytes, and how many of them make one example.
func readIDX(path string) (values []byte, width int, err error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, 0, err
	}
	defer func() { err = errors.Join(err, file.Close()) }()
	var r io.Reader = bufio.NewReader(file)
	if strings.EqualFold(filepath.Ext(path), ".gz") {
		if r, err = gzip.NewReader(r); err != nil {
			return nil, 0, fmt.Errorf("damaged: %w", err)
		}
	}

	var magic [4]byte
	if _, err := io.ReadFull(r, magic[:]); err != nil || [3]byte(magic[:3]) != [3]byte{0, 0, 8} || magic[3] == 0 {
		return nil, 0, errors.New("not an IDX file of unsigned bytes")
	}
	shape := make([]uint32, magic[3])
	if err := binary.Read(r, binary.BigEndian, shape); err != nil {
		return nil, 0, fmt.Errorf("damaged: %w", err)
	}
	size := 1
	for _, n := range shape {
		if size *= int(n); size <= 0 || size > maxValues {
			return nil, 0, fmt.Errorf("its shape %v is empty or over the limit of %d values", shape, maxValues)
		}
	}
	// Reading past the end makes gzip verify its checksum.
	if values, err = io.ReadAll(io.LimitReader(r, int64(size)+1)); err != nil {
		return nil, 0, fmt.Errorf("damaged: %w", err)
	}
	if len(values) != size {
		return nil, 0, fmt.Errorf("damaged: its length does not match its shape %v", shape)
	}
	return values, size / int(shape[0]), nil
}
