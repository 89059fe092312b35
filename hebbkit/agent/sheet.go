package agent

import (
	"errors"
	"fmt"
	"slices"
	"sync"

	"github.com/go-gota/gota/dataframe"

	"hebbkit.local/hebbkit/frame"
	"hebbkit.local/hebbkit/internal/work"
	"hebbkit.local/hebbkit/study"
)

// A sheet is the trials of all the people.
type sheet struct {
	trials dataframe.DataFrame
	rows   [][]int // of each person
	// labels has a row for each person, with the columns in which none of them varies.
	labels dataframe.DataFrame

	reading sync.Mutex
	numbers map[string][]float64
}

func newSheet(trials dataframe.DataFrame) (*sheet, error) {
	if trials.Err == nil && trials.Nrow() == 0 {
		return nil, errors.New("there are no trials")
	}
	rows, labels, err := study.Theme.Learners(trials)
	if err != nil {
		return nil, err
	}
	own := frame.Subset(trials, frame.Rows(trials.Nrow())) // so that no later change to the frame reaches it
	return &sheet{trials: own, rows: rows, labels: labels, numbers: map[string][]float64{}}, nil
}

// column must not be changed.
func (sh *sheet) column(name string) (values []float64, err error) {
	sh.reading.Lock()
	defer sh.reading.Unlock()
	if sh.numbers[name] == nil {
		sh.numbers[name], err = frame.Numbers(sh.trials, name)
	}
	return sh.numbers[name], err
}

func (sh *sheet) has(column string) bool { return slices.Contains(sh.trials.Names(), column) }

// who names a person in an error.
func (sh *sheet) who(person int) string {
	for _, name := range frame.PeopleColumns(sh.labels.Names()) {
		if ids, err := frame.Columns(sh.labels, name); err == nil && !ids[0].Missing(person) {
			return fmt.Sprintf("%s %q", name, ids[0].String(person))
		}
	}
	return fmt.Sprint("the trials that start in row ", sh.rows[person][0]+1)
}

// labelled builds a frame whose rows start with an agent's name and a person's labels.
// A label that has the name of one of the columns gets the prefix own_.
func (sh *sheet) labelled(agents []Agent, columns []string, fill func(agent, person int, add row)) dataframe.DataFrame {
	labels, _ := frame.Columns(sh.labels, sh.labels.Names()...)
	names := work.Each(labels, func(label frame.Column) string {
		if label.Name == agentColumn || slices.Contains(columns, label.Name) {
			return "own_" + label.Name
		}
		return label.Name
	})
	table := frame.NewTable(slices.Concat([]string{agentColumn}, names, columns)...)
	for i, a := range agents {
		for person := range sh.rows {
			start := append([]any{a.name}, work.Each(labels, func(c frame.Column) any { return c.Value(person) })...)
			fill(i, person, func(values ...any) { table.Add(slices.Concat(start, values)...) })
		}
	}
	return table.Frame()
}

const agentColumn = "agent"

// A row adds one row to a frame, after the labels.
type row func(values ...any)
