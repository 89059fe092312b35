package features

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/unicode/norm"

	"hebbkit.local/hebbkit/internal/table"
	"hebbkit.local/hebbkit/internal/work"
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
		if err := cmp.Or(alignColumns(&test.features, train.features, "features"), alignColumns(&test.labels, labels, "labels")); err != nil {
			return nil, err
		}
		labels.rows, labels.cells = labels.rows+test.labels.rows, slices.Concat(labels.cells, test.labels.cells)
	}
	if i := slices.IndexFunc(labels.cells, unlabelled); i >= 0 {
		return nil, fmt.Errorf("example %d has no label", i/labels.cols%train.labels.rows+1)
	}

	answers, err := readAnswers(labels)
	if err != nil && labels.cols > 1 {
		return nil, err
	}
	for a := range answers {
		if set.Attributes = append(set.Attributes, fmt.Sprint("attribute ", a+1)); labels.names != nil {
			set.Attributes[a] = labels.names[a]
		}
	}
	var classes []int
	if labels.cols == 1 {
		set.Classes, classes = readClasses(labels.cells)
	} else if classes = oneHot(answers); classes != nil {
		set.Classes = set.Attributes
	}

	set.Dropped = dropGiveaways(train, test, classes, answers)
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
		set.Train.Answers, set.Test.Answers = append(set.Train.Answers, column[:n]), append(set.Test.Answers, column[n:])
	}
	return set, nil
}

// alignColumns puts the test data's columns in the training data's order.
func alignColumns[T any](test *grid[T], train grid[T], what string) error {
	if test.cols != train.cols {
		return fmt.Errorf("the training data has %d columns of %s, but the test data has %d", train.cols, what, test.cols)
	}
	if train.cols == 1 || test.names == nil || train.names == nil || slices.EqualFunc(test.names, train.names, strings.EqualFold) {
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

// unlabelled accepts "none", which is a usual name for a class.
func unlabelled(cell string) bool { return table.IsMissing(cell) && !strings.EqualFold(cell, "none") }

func yesOrNo(cell string) (yes, ok bool) {
	yes = slices.Contains([]string{"1", "true", "yes"}, strings.ToLower(cell))
	return yes, yes || slices.Contains([]string{"0", "-1", "false", "no"}, strings.ToLower(cell))
}

func readAnswers(labels grid[string]) ([][]bool, error) {
	answers := make([][]bool, labels.cols)
	for i, cell := range labels.cells {
		yes, ok := yesOrNo(cell)
		if !ok {
			return nil, fmt.Errorf("with %d columns the labels are attributes, which are 1 or 0 (or -1), true or false, or yes or no, but column %d has %s",
				labels.cols, i%labels.cols+1, table.Quote(cell))
		}
		answers[i%labels.cols] = append(answers[i%labels.cols], yes)
	}
	if slices.Contains(labels.cells, "0") && slices.Contains(labels.cells, "-1") {
		return nil, errors.New("the attributes have both 0 and -1, so it is unclear which means no")
	}
	return answers, nil
}

// caseMatters is true if two labels differ in case as symbols do, like a and A or
// Aa and aa, and not only as a word may be typed, like cat, Cat and CAT.
func caseMatters(cells []string) bool {
	const shortestWord = 3
	isWord := func(s string) bool {
		letters := []rune(s)
		rest := string(letters[1:])
		return len(letters) >= shortestWord && (s == strings.ToUpper(s) || rest == strings.ToLower(rest))
	}
	first := map[string]string{}
	for _, cell := range cells {
		if other, seen := first[strings.ToLower(cell)]; !seen {
			first[strings.ToLower(cell)] = cell
		} else if other != cell && (!isWord(cell) || !isWord(other)) {
			return true
		}
	}
	return false
}

// readClasses sorts the classes, numbers by value.
func readClasses(cells []string) (names []string, classes []int) {
	cells = work.Each(cells, norm.NFC.String) // macOS writes an accent apart from its letter
	key := strings.ToLower
	if caseMatters(cells) {
		key = func(cell string) string { return cell }
	}
	index := map[string]int{}
	for _, cell := range cells {
		if _, ok := index[key(cell)]; !ok {
			index[key(cell)], names = 0, append(names, cell)
		}
	}
	value := func(name string) float64 {
		if v, err := strconv.ParseFloat(name, 64); err == nil {
			return v
		}
		return math.Inf(1)
	}
	slices.SortFunc(names, func(a, b string) int {
		return cmp.Or(cmp.Compare(value(a), value(b)), cmp.Compare(strings.ToLower(a), strings.ToLower(b)), cmp.Compare(a, b))
	})
	for i, name := range names {
		index[key(name)] = i
	}
	for _, cell := range cells {
		classes = append(classes, index[key(cell)])
	}
	return names, classes
}

// oneHot returns each example's only attribute, or nil if any has more or fewer.
func oneHot(answers [][]bool) []int {
	classes := slices.Repeat([]int{-1}, len(answers[0]))
	for a, column := range answers {
		for row, yes := range column {
			if yes && classes[row] >= 0 {
				return nil
			}
			if yes {
				classes[row] = a
			}
		}
	}
	if slices.Contains(classes, -1) {
		return nil
	}
	return classes
}

// holdOut makes every fifth example of each class the test data, from its second.
func holdOut(set *Set, all Examples) error {
	// Checking first keeps the file's own row numbers in any message.
	if err := set.check(all); err != nil {
		return err
	}
	set.Train = Examples{Values: all.Values[:0], Answers: make([][]bool, len(all.Answers))}
	set.Test = Examples{Answers: make([][]bool, len(all.Answers))}
	seen := make([]int, max(1, len(set.Classes)))
	for row := range set.Count(all) {
		class, to := 0, &set.Train
		if all.Labels != nil {
			class = all.Labels[row]
		}
		if seen[class]++; seen[class]%5 == 2 {
			to = &set.Test
		}
		if to.Values = append(to.Values, set.Row(all, row)...); all.Labels != nil {
			to.Labels = append(to.Labels, class)
		}
		for a, column := range all.Answers {
			to.Answers[a] = append(to.Answers[a], column[row])
		}
	}
	if class := slices.Index(seen, 1); class >= 0 && all.Labels != nil {
		return fmt.Errorf("class %q has one example, which leaves none to test on", set.Classes[class])
	}
	return nil
}

// mnistLength is the root mean square length of an MNIST image, with pixels from 0 to 1.
const mnistLength = 9.4

// rescale makes the default rates suit features in any units. By the training data,
// each feature gets a range of 1 that reaches 0, as pixels have, and then all are
// multiplied by the one factor that gives examples MNIST's length.
func rescale(set *Set) {
	low, high := slices.Clone(set.Row(set.Train, 0)), slices.Clone(set.Row(set.Train, 0))
	for row := range slices.Chunk(set.Train.Values, set.Width) {
		for j, v := range row {
			low[j], high[j] = min(low[j], v), max(high[j], v)
		}
	}
	origin, scale := make([]float64, set.Width), make([]float64, set.Width)
	for j := range scale {
		if high[j] > low[j] {
			origin[j], scale[j] = float64(max(low[j], min(0, high[j]))), 1/(float64(high[j])-float64(low[j]))
		}
	}
	squares := 0.0
	for row := range slices.Chunk(set.Train.Values, set.Width) {
		for j, v := range row {
			x := (float64(v) - origin[j]) * scale[j]
			squares += x * x
		}
	}
	factor := mnistLength / math.Sqrt(cmp.Or(squares, 1)/float64(set.Count(set.Train)))
	for _, part := range []Examples{set.Train, set.Test} {
		for row := range slices.Chunk(part.Values, set.Width) {
			for j, v := range row {
				row[j] = float32((float64(v) - origin[j]) * scale[j] * factor)
			}
		}
	}
}
