package features

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"hebbkit.local/hebbkit/internal/arrays"
	"hebbkit.local/hebbkit/internal/files"
	"hebbkit.local/hebbkit/internal/work"
)

// readArrays is readFile for NumPy's and MATLAB's files.
func readArrays(path string, kind files.Kind, r request) (s sample, err error) {
	file, err := arrays.Open(path, kind)
	if err != nil {
		return s, err
	}
	defer file.Close()
	if r.part == testingToo && r.features && !slices.ContainsFunc(file.Names, marksTest) {
		return s, nil
	}
	if r.features && r.labels && len(file.Names) == 1 {
		return s, errors.New("it holds one array, so the labels need a file of their own")
	}
	var featureName string
	if r.features {
		featureName, err = choose(file.Names, r.part, "features", isFeatureName)
		if err != nil {
			return s, err
		}
		s.features, err = featureArray(file, featureName)
	}
	if err != nil || !r.labels {
		return s, inArray(featureName, err)
	}
	usual, what := isLabelName, "labels"
	if r.labelNames != "" {
		usual = func(name string) bool { return strings.EqualFold(name, stem(r.labelNames)) }
		what = strconv.Quote(r.labelNames)
	}
	labelName, err := choose(file.Names, r.part, what, usual)
	if err != nil {
		return s, err
	}
	if r.features && labelName == featureName {
		return s, fmt.Errorf("%q cannot be both the features and the labels", labelName)
	}
	s.labels, err = labelArray(file, labelName)
	return s, inArray(labelName, err)
}

func inArray(name string, err error) error {
	if err == nil || name == "" {
		return err
	}
	return fmt.Errorf("%s: %w", name, err)
}

func featureArray(file *arrays.File, name string) (grid[float32], error) {
	a, err := arrays.Numbers[float32](file, name)
	if err != nil {
		return grid[float32]{}, err
	}
	return toGrid(a)
}

func labelArray(file *arrays.File, name string) (grid[string], error) {
	a, isText, err := file.Strings(name)
	if err != nil {
		return grid[string]{}, err
	}
	if !isText {
		asNumber := strings.NewReplacer("true", "1", "false", "0")
		a.Values = work.Each(a.Values, func(label string) string { return plainLabel(asNumber.Replace(label)) })
	}
	return toGrid(a)
}

// toGrid flattens every dimension but the first, which counts the examples.
func toGrid[T any](a arrays.Array[T]) (grid[T], error) {
	if len(a.Shape) == 0 || len(a.Values) == 0 {
		return grid[T]{}, errors.New("the array is empty")
	}
	return grid[T]{rows: a.Shape[0], cols: len(a.Values) / a.Shape[0], cells: a.Values}, nil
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
	found := slices.DeleteFunc(slices.Clone(names), func(name string) bool {
		return marksTest(name) != wantTest || !usual(stem(name))
	})
	if len(found) == 1 {
		return found[0], nil
	}
	if wantTest {
		what = "test " + what
	}
	return "", fmt.Errorf("cannot tell which array holds the %s, among %q; call them features and labels, "+
		"and any test data test_features and test_labels", what, names)
}
