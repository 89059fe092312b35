package study

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"github.com/go-gota/gota/dataframe"

	"hebbkit.local/hebbkit/frame"
	"hebbkit.local/hebbkit/sweep"
	"hebbkit.local/hebbkit/task"
)

// Order gives every run exactly the trials in a frame's columns task, x and y, with levels from −2 to 2.
// The details are at hebbkit.Order.
func Order(name string, trials dataframe.DataFrame) sweep.Curriculum {
	script, err := scriptIn(trials)
	if err != nil {
		err = fmt.Errorf("trial order %q: %w", name, err)
	}
	return sweep.Given(name, script, err)
}

// ConditionsIn reads a frame's columns task, x and y.
func ConditionsIn(trials dataframe.DataFrame) ([]task.Condition, error) {
	tasks, taskErr := wholeNumbers(trials, "task")
	xs, xErr := wholeNumbers(trials, "x")
	ys, yErr := wholeNumbers(trials, "y")
	err := cmp.Or(taskErr, xErr, yErr)
	if err == nil && len(tasks) == 0 {
		err = errors.New("there are no trials")
	}
	if err != nil {
		return nil, err
	}
	conditions := make([]task.Condition, len(tasks))
	for row := range conditions {
		conditions[row] = task.Condition{Task: tasks[row], X: xs[row], Y: ys[row]}
	}
	return conditions, nil
}

func scriptIn(trials dataframe.DataFrame) (sweep.Script, error) {
	order, err := ConditionsIn(trials)
	if err != nil {
		return sweep.Script{}, err
	}
	script := sweep.Script{Orders: [][]task.Condition{order}}
	for _, name := range trials.Names() {
		if strings.EqualFold(name, "reward") {
			script.Rewards, err = frame.Numbers(trials, name)
		}
	}
	return script, err
}

func wholeNumbers(trials dataframe.DataFrame, column string) ([]int, error) {
	numbers, err := frame.Numbers(trials, column)
	if err != nil {
		return nil, err
	}
	whole := make([]int, len(numbers))
	for row, v := range numbers {
		whole[row] = int(v)
		if float64(whole[row]) != v {
			return nil, fmt.Errorf("row %d: %s is %g, not a whole number", row+1, column, v)
		}
	}
	return whole, nil
}
