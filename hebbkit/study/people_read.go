package study

import (
	"fmt"
	"maps"

	"github.com/go-gota/gota/dataframe"

	"hebbkit.local/hebbkit/dataset"
	"hebbkit.local/hebbkit/internal/table"
	"hebbkit.local/hebbkit/internal/work"
)

// A ReadOption is [Columns] or a [Format].
type ReadOption interface{ apply(*dataset.Options) }

// Columns maps the kit's name for a column of trials to the name in a file.
type Columns map[string]string

func (c Columns) apply(o *dataset.Options) { maps.Copy(o.Columns, c) }

// A Format says what a file leaves open. The zero value suits most.
type Format table.Format

func (f Format) apply(o *dataset.Options) {
	o.Format = o.With(table.Format(f))
}

// Combine makes one of several options.
func Combine[T ReadOption](options ...T) dataset.Options {
	o := dataset.Options{Columns: Columns{}}
	for _, option := range options {
		if any(option) != nil {
			option.apply(&o)
		}
	}
	return o
}

// ReadTrials returns the participants in files, folders or patterns, or in one of the authors' MAT-files.
func ReadTrials(paths []string, o dataset.Options) *People {
	return introduced(dataset.ReadFiles(paths, o))
}

// PeopleFrom returns the participants in a frame with a row for each trial.
func PeopleFrom(trials dataframe.DataFrame, o dataset.Options) *People {
	return introduced(dataset.FromFrame(trials, o))
}

// introduced tells the user what they may not expect of their people.
func introduced(all []*dataset.Experiment, err error) *People {
	if err != nil {
		return noPeople(err)
	}
	for _, e := range all {
		groups, repeated := map[string]int{}, 0
		for _, person := range nameTheSilent(e).Participants {
			groups[person.ID]++
			if groups[person.ID] == 2 {
				repeated++
			}
		}
		if repeated > 0 {
			work.Watch.Notice(fmt.Sprintf("In %s, %d of %d participants are in several groups, and tests pair them. "+
				"If they are different people, give them different IDs.", e.Name, repeated, len(groups)))
		}
	}
	return newPeople(false, all)
}
