package features

import (
	"archive/zip"
	"errors"
	"fmt"
	"io"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"hebbkit.local/hebbkit/internal/matfile"
)

// An array holds numbers or text. Its first dimension counts the examples.
type array[T matfile.Float] struct {
	shape       []int
	columnMajor bool
	numbers     []T
	text        []string
}

// readArrays is readFile for NumPy's and MATLAB's files.
func readArrays(file *os.File, labelName string, part part, wantFeatures, wantLabels bool) (features grid[float32], labels grid[string], err error) {
	info, err := file.Stat()
	if err != nil {
		return features, labels, err
	}
	names, err := arrayNames(file, info.Size())
	if err != nil {
		return features, labels, err
	}
	if wantFeatures && wantLabels && len(names) == 1 && part != testingToo {
		return features, labels, errors.New("it holds one array, so the labels need a file of their own")
	}
	var featureName string
	if wantFeatures {
		if featureName, err = choose(names, part, "features", isFeatureName); err != nil {
			if part == testingToo && !slices.ContainsFunc(names, marksTest) {
				err = nil
			}
			return features, labels, err
		}
		a, err := readArray[float32](file, info.Size(), featureName)
		if err == nil && a.text != nil {
			err = errors.New("the features are text, not numbers")
		}
		if err != nil {
			return features, labels, err
		}
		features = toGrid(a.shape, a.columnMajor, a.numbers)
	}
	if !wantLabels {
		return features, labels, nil
	}
	usual, what := isLabelName, "labels"
	if labelName != "" {
		usual, what = func(name string) bool { return strings.EqualFold(name, stem(labelName)) }, strconv.Quote(labelName)
	}
	if labelName, err = choose(names, part, what, usual); err != nil {
		return features, labels, err
	}
	if wantFeatures && labelName == featureName {
		return features, labels, fmt.Errorf("%q cannot be both the features and the labels", labelName)
	}
	a, err := readArray[float64](file, info.Size(), labelName)
	if err != nil {
		return features, labels, err
	}
	for _, v := range a.numbers {
		a.text = append(a.text, strconv.FormatFloat(v, 'f', -1, 64))
	}
	return features, toGrid(a.shape, a.columnMajor, a.text), nil
}

func marksTest(name string) bool { return strings.Contains(strings.ToLower(name), "test") }

// stem is a name without its part: x for X_train, testX or x_test.
func stem(name string) string {
	return regexp.MustCompile(`[_-]?(train(ing)?|test(ing)?)[_-]?`).ReplaceAllString(strings.ToLower(name), "")
}

// choose returns the only array, or the only one of that part with a usual name.
func choose(names []string, part part, what string, usual func(string) bool) (string, error) {
	if len(names) == 1 && part != testingToo {
		return names[0], nil
	}
	wantTest := part == testingToo || part == testingOnly && slices.ContainsFunc(names, marksTest)
	found := slices.DeleteFunc(slices.Clone(names), func(name string) bool { return marksTest(name) != wantTest || !usual(stem(name)) })
	if len(found) != 1 {
		if wantTest {
			what = "test " + what
		}
		return "", fmt.Errorf("cannot tell which array holds the %s, among %q; call them features and labels, and any test data test_features and test_labels", what, names)
	}
	return found[0], nil
}

func arrayNames(file *os.File, size int64) (names []string, err error) {
	switch extension(file.Name()) {
	case ".mat":
		variables, err := matfile.List(file, size)
		for _, v := range variables {
			names = append(names, v.Name)
		}
		return names, err
	case ".npz":
		archive, err := zip.NewReader(file, size)
		if err != nil {
			return nil, fmt.Errorf("damaged, or not an .npz file: %w", err)
		}
		for _, member := range archive.File {
			names = append(names, strings.TrimSuffix(member.Name, ".npy"))
		}
		return names, nil
	}
	return []string{""}, nil
}

func readArray[T matfile.Float](file *os.File, size int64, name string) (a array[T], err error) {
	switch extension(file.Name()) {
	case ".mat":
		var arrays map[string]matfile.Array[T]
		arrays, err = matfile.Read[T](file, size, 4*maxValues, name)
		a = array[T]{shape: arrays[name].Dims, columnMajor: true, numbers: arrays[name].Data}
	case ".npz":
		a, err = readMember[T](file, size, name+".npy")
	default:
		a, err = readNPY[T](file, size)
	}
	if err == nil && len(a.numbers)+len(a.text) == 0 {
		err = errors.New("the array is empty")
	}
	if err != nil && name != "" {
		err = fmt.Errorf("%s: %w", name, err)
	}
	return a, err
}

func readMember[T matfile.Float](file *os.File, size int64, name string) (array[T], error) {
	archive, err := zip.NewReader(file, size)
	if err != nil {
		return array[T]{}, err
	}
	member, err := archive.Open(name)
	if err != nil {
		return array[T]{}, err
	}
	info, err := member.Stat()
	if err != nil {
		return array[T]{}, err
	}
	a, err := readNPY[T](member, info.Size())
	if err == nil {
		if _, err = io.Copy(io.Discard, member); err != nil { // the checksum is verified at the end
			err = fmt.Errorf("damaged: %w", err)
		}
	}
	return a, errors.Join(err, member.Close())
}

// toGrid flattens every dimension but the first, in NumPy's usual order.
func toGrid[T any](shape []int, columnMajor bool, cells []T) grid[T] {
	g := grid[T]{rows: shape[0], cols: len(cells) / shape[0], cells: cells}
	if !columnMajor {
		return g
	}
	g.cells = make([]T, len(cells))
	for stored := range g.cols {
		col, rest := 0, stored
		for _, n := range shape[1:] {
			col, rest = col*n+rest%n, rest/n
		}
		for row, v := range cells[stored*g.rows:][:g.rows] {
			g.cells[row*g.cols+col] = v
		}
	}
	return g
}
