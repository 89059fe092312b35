package features

import (
	"errors"
	"fmt"

	"hebbkit.local/hebbkit/internal/holdout"
)

// A Set is a data set. Its examples have a class each, or a yes or no for every
// attribute, or both.
type Set struct {
	Width int // This is the number of features in an example.
	// Side and Channels are 0 unless an example is a square picture, by row, column and channel.
	Side, Channels int
	Train, Test    Examples
	Classes        []string
	Attributes     []string
	// Dropped names the columns that were left out for naming people, or giving the labels away.
	Dropped []string
	// Found says what was made of a user's folders.
	Found string
}

// A Shape is that of a set's examples.
type Shape struct{ Width, Side, Channels int }

// String describes the shape for a message.
func (s Shape) String() string {
	if s.Side > 0 {
		return fmt.Sprintf("pictures of %d × %[1]d × %d", s.Side, s.Channels)
	}
	return fmt.Sprint("rows of ", s.Width, " features")
}

// Shape returns the set's.
func (s *Set) Shape() Shape { return Shape{s.Width, s.Side, s.Channels} }

// Examples are one part of a Set.
type Examples struct {
	// Values has Width numbers for each example in turn.
	Values []float32
	// Labels has each example's index into Classes.
	Labels []int
	// Answers are by attribute, and then by example.
	Answers [][]bool
}

// part returns the examples that are for training or for the test.
func (s *Set) part(p holdout.Part) *Examples {
	if p == holdout.Test {
		return &s.Test
	}
	return &s.Train
}

// Count is the number of examples in a part of the set.
func (s *Set) Count(part Examples) int { return len(part.Values) / s.Width }

// Row returns the features of example i in a part of the set.
func (s *Set) Row(part Examples, i int) []float32 { return part.Values[i*s.Width:][:s.Width] }

// Check reports the first thing that makes the set unfit to learn from.
func (s *Set) Check() error {
	if s.Width < 1 {
		return errors.New("the examples have no features")
	}
	if err := s.check(s.Train); err != nil {
		return fmt.Errorf("training data: %w", err)
	}
	if err := s.check(s.Test); err != nil {
		return fmt.Errorf("test data: %w", err)
	}
	return nil
}

func (s *Set) check(part Examples) error {
	n := s.Count(part)
	switch {
	case n == 0:
		return errors.New("there are no examples")
	case len(part.Values)%s.Width != 0:
		return fmt.Errorf("%d values do not make rows of %d features", len(part.Values), s.Width)
	case len(s.Classes) > 0 && len(part.Labels) != n:
		return fmt.Errorf("%d examples but %d labels", n, len(part.Labels))
	case len(part.Answers) != len(s.Attributes):
		return fmt.Errorf("%d attributes but answers for %d", len(s.Attributes), len(part.Answers))
	}
	for i, v := range part.Values {
		if v*0 != 0 { // It is NaN or infinite.
			return fmt.Errorf("feature %d of example %d is %v", i%s.Width+1, i/s.Width+1, v)
		}
	}
	for a, answers := range part.Answers {
		if len(answers) != n {
			return fmt.Errorf("%d examples but %d answers for %q", n, len(answers), s.Attributes[a])
		}
	}
	seen := make([]bool, len(s.Classes))
	for i, label := range part.Labels {
		if label < 0 || label >= len(seen) {
			return fmt.Errorf("example %d has label %d, but there are %d classes", i+1, label, len(seen))
		}
		seen[label] = true
	}
	for class, ok := range seen {
		if !ok {
			return fmt.Errorf("class %q has no examples", s.Classes[class])
		}
	}
	return nil
}
