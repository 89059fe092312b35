// Package holdout decides which examples are for training and which for the test.
// Pictures, vectors and features are all split here.
package holdout

import (
	"regexp"
	"slices"
	"sync"
)

// A Part is what an example is for.
type Part int

// The parts.
const (
	Unmarked Part = iota
	Training
	Validation
	Test
)

var partName = sync.OnceValue(func() *regexp.Regexp {
	const (
		parts  = `(train|training)|(val|valid|validation|dev)|(test|testing|holdout|heldout)`
		ending = `(?:[_ -]*(?:set|data|images|pictures))*\s*$`
	)
	return regexp.MustCompile(`(?i)(?:^|[_ -])(?:` + parts + `)` + ending)
})

// Named reads such words as test, Testing, train_set and seg_train.
func Named(word string) Part {
	match := partName().FindStringSubmatch(word)
	if match == nil {
		return Unmarked
	}
	return Training + Part(slices.IndexFunc(match[1:], func(s string) bool { return s != "" }))
}

// A Rule reports whether the example at a place in its group, counted from 0, is for the test.
type Rule func(place, size int) bool

// EveryFifth holds out a fifth of a class. It starts at the second, so that a class of two has one.
func EveryFifth(place, _ int) bool { return place%5 == 1 }

// LastQuarter holds out the last quarter of a group, and at least one.
func LastQuarter(place, size int) bool { return place >= size-max(1, size/4) }

// None holds out nothing.
func None(_, _ int) bool { return false }

// Marked reports whether any example is marked for the test or for validation.
func Marked(marks []Part) bool {
	return slices.ContainsFunc(marks, func(p Part) bool { return p > Training })
}

// Split gives each example its part, from its mark if any are [Marked], and otherwise from the rule and its group.
// Those marked for validation are the test if there is no other. If there is, they keep the part Validation,
// and the caller leaves them out, since someone may have tuned on them.
func Split[Group comparable](marks []Part, groups []Group, rule Rule) []Part {
	parts := slices.Repeat([]Part{Training}, len(groups))
	if Marked(marks) {
		highest := slices.Max(marks)
		for i, mark := range marks {
			parts[i] = max(mark, Training)
			if mark == highest {
				parts[i] = Test
			}
		}
		return parts
	}
	sizes, places := map[Group]int{}, map[Group]int{}
	for _, group := range groups {
		sizes[group]++
	}
	for i, group := range groups {
		if rule(places[group], sizes[group]) {
			parts[i] = Test
		}
		places[group]++
	}
	return parts
}
