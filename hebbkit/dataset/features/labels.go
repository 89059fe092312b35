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
			return nil, fmt.Errorf("with %d columns the labels are attributes, which are 1 or 0 (or -1), "+
				"true or false, or yes or no, but column %d has %s", labels.cols, i%labels.cols+1, table.Quote(cell))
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
	cells = work.Each(cells, norm.NFC.String) // macOS writes an accent apart from its letter.
	key := strings.ToLower
	if caseMatters(cells) {
		key = func(cell string) string { return cell }
	}
	index := map[string]int{}
	for _, cell := range cells {
		if _, ok := index[key(cell)]; !ok {
			index[key(cell)] = 0
			names = append(names, cell)
		}
	}
	value := func(name string) float64 {
		if v, err := strconv.ParseFloat(name, 64); err == nil {
			return v
		}
		return math.Inf(1)
	}
	slices.SortFunc(names, func(a, b string) int {
		return cmp.Or(
			cmp.Compare(value(a), value(b)),
			cmp.Compare(strings.ToLower(a), strings.ToLower(b)),
			cmp.Compare(a, b),
		)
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
