package features

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
)

// A Name is that of a data set that the kit can find by itself.
type Name string

// These are the names.
const (
	MNISTName          Name = "mnist"
	CIFAR10            Name = "cifar10"
	Omniglot           Name = "omniglot"
	OmniglotBackground Name = "omniglot-background"
	simulatedName      Name = "simulated"
)

// ErrAbsent means that a named data set is not in the data folder and could not be downloaded.
var ErrAbsent = errors.New("the pictures are not on this computer")

// Named returns the data set of a name.
func Named(name Name) Files { return Files{named: name} }

// Name is empty for a user's files.
func (f Files) Name() Name { return f.named }

// An Extractor turns a set into one with other features. It must be comparable, as a pointer is.
type Extractor interface {
	// String says what it is, and Recipe is all that decides its result.
	String() string
	Recipe() (string, error)
	Apply(*Set) (*Set, error)
}

// Through returns the data as an extractor gives it, in place of any other. The features are then rescaled.
func (f Files) Through(e Extractor) Files {
	f.through = e
	return f
}

// Extracted reports whether the data goes through an extractor.
func (f Files) Extracted() bool { return f.through != nil }

// Extract does to a set what this data's extractor does, if it has one.
func (f Files) Extract(set *Set) (*Set, error) {
	if f.through == nil {
		return set, nil
	}
	set, err := f.through.Apply(set)
	if err == nil {
		rescale(set)
	}
	return set, err
}

// Classes keeps only so many of the classes, evenly spaced.
func (f Files) Classes(n int) Files {
	f.classes = n
	if n == 0 {
		f.classes = -1 // Find refuses this, where 0 would mean all the classes.
	}
	return f
}

func (f Files) String() string {
	name := string(f.named)
	if name == "" {
		name = filepath.Base(f.Features)
	}
	if f.named == simulatedName {
		name += fmt.Sprintf(" %d×%d×%d", f.simulated[0], f.simulated[1], f.simulated[2])
	}
	if f.classes != 0 {
		name += fmt.Sprintf(" (%d classes)", f.classes)
	}
	if f.through != nil {
		name += " through " + f.through.String()
	}
	return name
}

// Find checks that the data can be read, and downloads a named set if it is absent.
func (f Files) Find() (source Source, err error) {
	switch f.named {
	case MNISTName:
		source, err = MNIST(context.Background())
	case CIFAR10:
		source, err = cifarSource()
	case Omniglot, OmniglotBackground:
		source, err = omniglotSource(f.named)
	case simulatedName:
		source, err = simulatedSource(f.simulated[0], f.simulated[1], f.simulated[2])
	default:
		source, err = f.ownSource()
	}
	if err == nil && f.classes != 0 {
		source = source.then(fmt.Sprint("classes ", f.classes), func(set *Set) (*Set, error) {
			return someClasses(set, f.classes)
		})
	}
	if err == nil && f.through != nil {
		var recipe string
		recipe, err = f.through.Recipe()
		source.pictures = false
		source = source.then(recipe, f.Extract)
	}
	return source, err
}

func (s Source) then(choice string, change func(*Set) (*Set, error)) Source {
	before := s
	s.choice += "\n" + choice
	s.read = func() (*Set, error) {
		set, err := before.Read()
		if err != nil {
			return nil, err
		}
		return change(set)
	}
	return s
}

// An Outline is what decides the default settings for a data set.
type Outline struct {
	// Examples is the mean number for training of a class, or of an answer.
	Classes, Examples int
	Pictures          bool
}

// Outline reads nothing, so a user's files must be [Files.Pinned].
func (f Files) Outline() Outline {
	o := map[Name]Outline{
		MNISTName:          {10, 6000, false},
		CIFAR10:            {10, 5000, true},
		Omniglot:           {659, 15, true},
		OmniglotBackground: {964, 18, true},
		simulatedName:      {f.simulated[0], f.simulated[1] - f.simulated[1]/5, false},
	}[f.named]
	if f.pinned != nil {
		o = f.pinned.outline
	}
	o.Pictures = o.Pictures && f.through == nil
	if f.classes > 0 {
		o.Classes = f.classes
	}
	return o
}

func someClasses(set *Set, n int) (*Set, error) {
	if n < 2 || n > len(set.Classes) {
		return nil, fmt.Errorf("the data has %d classes: keep from 2 to all of them, not %d",
			len(set.Classes), max(0, n))
	}
	kept, place := *set, make([]int, len(set.Classes))
	kept.Classes = nil
	for i := range n {
		class := i * len(set.Classes) / n
		kept.Classes = append(kept.Classes, set.Classes[class])
		place[class] = i + 1
	}
	for _, part := range []*Examples{&kept.Train, &kept.Test} {
		all := *part
		*part = Examples{Answers: make([][]bool, len(all.Answers))}
		for row, label := range all.Labels {
			if place[label] == 0 {
				continue
			}
			part.Values = append(part.Values, set.Row(all, row)...)
			part.Labels = append(part.Labels, place[label]-1)
			for a, answers := range all.Answers {
				part.Answers[a] = append(part.Answers[a], answers[row])
			}
		}
	}
	return &kept, nil
}

// A question has the classes for which its answer is yes, with spaces between.
type question struct{ name, yes string }

func ask(set *Set, questions []question) {
	for _, q := range questions {
		yes := strings.Fields(q.yes)
		set.Attributes = append(set.Attributes, q.name)
		for _, part := range []*Examples{&set.Train, &set.Test} {
			answers := make([]bool, len(part.Labels))
			for i, label := range part.Labels {
				answers[i] = slices.Contains(yes, set.Classes[label])
			}
			part.Answers = append(part.Answers, answers)
		}
	}
}
