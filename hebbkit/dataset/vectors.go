package dataset

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/go-gota/gota/dataframe"

	"hebbkit.local/hebbkit/frame"
	"hebbkit.local/hebbkit/internal/holdout"
	"hebbkit.local/hebbkit/internal/table"
	"hebbkit.local/hebbkit/internal/work"
	"hebbkit.local/hebbkit/task"
)

// Vectors makes stimuli of a frame with a row for each exemplar: its levels x and y, its inputs,
// and perhaps its phase. If no inputs are named, they are all the other numbers that are not labels.
func Vectors(df dataframe.DataFrame, inputs []string) (*task.Stimuli, error) {
	if df.Err != nil {
		return nil, df.Err
	}
	names := df.Names()
	spelt := func(name string) string {
		if found := columnsCalled(name, names, true); found != nil {
			return names[found[0]]
		}
		return name
	}
	x, y, phase := spelt("x"), spelt("y"), spelt("phase")
	for _, other := range []string{"split", "set", "part", "subset"} {
		if !slices.Contains(names, phase) && !slices.Contains(inputs, spelt(other)) {
			phase = spelt(other)
		}
	}
	if len(inputs) == 0 {
		others, err := frame.Columns(df, work.Without(names, x, y, phase, spelt("exemplar"))...)
		if err != nil {
			return nil, err
		}
		inputs = inputColumns(others)
	}
	if inputs == nil {
		return nil, fmt.Errorf("there is no column of numbers beside %s and %s", x, y)
	}
	columns, err := finiteColumns(df, slices.Concat([]string{x, y}, inputs))
	if err != nil {
		return nil, err
	}
	values := make([][]float64, df.Nrow())
	for row := range values {
		values[row] = work.Each(columns[2:], func(c []float64) float64 { return c[row] })
	}
	marks, err := marksIn(df, phase)
	if err != nil {
		return nil, err
	}
	return newStimuli(columns[0], columns[1], values, marks)
}

func finiteColumns(df dataframe.DataFrame, names []string) (columns [][]float64, err error) {
	for _, name := range names {
		numbers, err := frame.Numbers(df, name)
		if err != nil {
			return nil, err
		}
		if row := slices.IndexFunc(numbers, func(v float64) bool { return !(math.Abs(v) < 1e100) }); row >= 0 {
			return nil, fmt.Errorf("row %d: %s is missing or out of range", row+1, name)
		}
		columns = append(columns, numbers)
	}
	return columns, nil
}

// bookkeeping are the usual names of columns that describe an exemplar, and are no part of it.
var bookkeeping = []string{
	"reward", "answer", "correct", "label", "class", "category", "task", "trial",
	"rep", "repeat", "repetition", "instance", "sample", "seed", "index", "stimulus",
}

// inputColumns leaves out labels, IDs and a column that numbers the rows. A column
// of numbers with a stray word stays, so that it is reported.
func inputColumns(all []frame.Column) (names []string) {
	var left []string
	for _, c := range all {
		onlyWords := !c.Numeric() && !c.Boolean() && !slices.ContainsFunc(c.Text, table.IsNumber)
		isLabel := slices.Contains(bookkeeping, strings.ToLower(c.Name)) || frame.NamesPeople(c.Name)
		if onlyWords || isLabel || countsUp(c.Numbers) {
			left = append(left, c.Name)
		} else {
			names = append(names, c.Name)
		}
	}
	if left != nil {
		work.Watch.Notice("Left out of the stimuli, as labels or row numbers: " + strings.Join(left, ", ") + ".")
	}
	return names
}

func countsUp(numbers []float64) bool {
	for row, v := range numbers {
		if v != numbers[0]+float64(row) {
			return false
		}
	}
	return len(numbers) > 2
}

// marksIn is nil if the frame has no such column.
func marksIn(df dataframe.DataFrame, phase string) (marks []holdout.Part, err error) {
	if !slices.Contains(df.Names(), phase) {
		return nil, nil
	}
	column, err := frame.Columns(df, phase)
	if err != nil {
		return nil, err
	}
	for row, word := range column[0].Strings() {
		mark := holdout.Named(word)
		if mark == holdout.Unmarked {
			return nil, fmt.Errorf("row %d: %s is %q, not train or test", row+1, phase, word)
		}
		marks = append(marks, mark)
	}
	return marks, nil
}
