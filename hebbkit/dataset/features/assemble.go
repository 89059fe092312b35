package features

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"hebbkit.local/hebbkit/internal/holdout"
	"hebbkit.local/hebbkit/internal/memory"
)

// assemble makes a set from what the files hold. One column of labels is classes,
// and several are attributes; labels that can be read both ways give both.
func assemble(train, test *sample) (*Set, error) {
	set := &Set{Width: train.features.cols}
	if set.Width == 0 || train.labels.cols == 0 {
		return nil, errors.New("it needs at least one column of features and one of labels")
	}
	labels := train.labels
	if test != nil {
		errFeatures := alignColumns(&test.features, train.features, "features")
		errLabels := alignColumns(&test.labels, labels, "labels")
		if err := cmp.Or(errFeatures, errLabels); err != nil {
			return nil, err
		}
		labels.rows += test.labels.rows
		labels.cells = slices.Concat(labels.cells, test.labels.cells)
	}
	if i := slices.IndexFunc(labels.cells, unlabelled); i >= 0 {
		return nil, fmt.Errorf("example %d has no label", i/labels.cols%train.labels.rows+1)
	}

	answers, err := readAnswers(labels)
	if err != nil && labels.cols > 1 {
		return nil, err
	}
	for a := range answers {
		set.Attributes = append(set.Attributes, fmt.Sprint("attribute ", a+1))
		if labels.names != nil {
			set.Attributes[a] = labels.names[a]
		}
	}
	var classes []int
	if labels.cols == 1 {
		set.Classes, classes = readClasses(labels.cells)
	} else if only := oneHot(answers); only != nil {
		set.Classes, classes = set.Attributes, only
	}

	set.Dropped = append(train.ids, dropGiveaways(train, test, classes, answers)...)
	set.Width = train.features.cols

	all := Examples{Values: train.features.cells, Labels: classes, Answers: answers}
	if test == nil {
		return set, holdOut(set, all)
	}
	n := train.labels.rows
	set.Train.Values, set.Test.Values = train.features.cells, test.features.cells
	if classes != nil {
		set.Train.Labels, set.Test.Labels = classes[:n], classes[n:]
	}
	for _, column := range answers {
		set.Train.Answers = append(set.Train.Answers, column[:n])
		set.Test.Answers = append(set.Test.Answers, column[n:])
	}
	return set, nil
}

// alignColumns puts the test data's columns in the training data's order.
func alignColumns[T any](test *grid[T], train grid[T], what string) error {
	if test.cols != train.cols {
		return fmt.Errorf("the training data has %d columns of %s, but the test data has %d",
			train.cols, what, test.cols)
	}
	unnamed := test.names == nil || train.names == nil
	if train.cols == 1 || unnamed || slices.EqualFunc(test.names, train.names, strings.EqualFold) {
		return nil
	}
	stored := slices.Clone(test.cells)
	for col, name := range train.names {
		from := slices.IndexFunc(test.names, func(other string) bool { return strings.EqualFold(name, other) })
		if from < 0 {
			return fmt.Errorf("the test data has no column %q", name)
		}
		for row := range test.rows {
			test.cells[row*test.cols+col] = stored[row*test.cols+from]
		}
	}
	return nil
}

// holdOut makes every fifth example of each class the test data, from its second.
func holdOut(set *Set, all Examples) error {
	// Checking first keeps the file's own row numbers in any message.
	if err := set.check(all); err != nil {
		return err
	}
	set.Train = Examples{Values: all.Values[:0], Answers: make([][]bool, len(all.Answers))}
	set.Test = Examples{Answers: make([][]bool, len(all.Answers))}
	classes := all.Labels
	if classes == nil { // Examples that have only attributes are split as one class.
		classes = make([]int, set.Count(all))
	}
	set.Test.Values = memory.Make[float32](len(all.Values) / 4)[:0] // This is room enough for most sets.
	sizes := make([]int, len(set.Classes))
	for row, part := range holdout.Split(nil, classes, holdout.EveryFifth) {
		to := set.part(part)
		to.Values = append(to.Values, set.Row(all, row)...)
		if all.Labels != nil {
			to.Labels = append(to.Labels, classes[row])
			sizes[classes[row]]++
		}
		for a, column := range all.Answers {
			to.Answers[a] = append(to.Answers[a], column[row])
		}
	}
	if class := slices.Index(sizes, 1); class >= 0 {
		return fmt.Errorf("class %q has one example, which leaves none to test on", set.Classes[class])
	}
	return nil
}
