package hebbkit

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/go-gota/gota/dataframe"

	"hebbkit.local/hebbkit/internal/frame"
	"hebbkit.local/hebbkit/task"
)

// A Curriculum is an order of training trials. [Blocked], [Blocks] of any length
// and [Sequence] take a model's defaults for blocked training. So does a given
// order whose blocks are all equally long, or average 25 trials or more.
type Curriculum struct {
	name  string
	order task.Curriculum
	// load supplies an order that needs checking or reading, and the settings
	// that come with it.
	load func() (task.Curriculum, values, error)
}

var (
	// Blocked trains each task in turn, for an equal share of the trials.
	Blocked = Curriculum{name: "blocked"}
	// Interleaved shuffles the trials of all tasks together.
	Interleaved = Curriculum{name: "interleaved", order: task.Curriculum{Interleaved: true}}
)

// Blocks changes task every n trials. Like the groups of people it is named
// blocked2, blocked20 and so on.
func Blocks(n int) Curriculum {
	if n < 1 {
		return badCurriculum(fmt.Errorf("blocks of %d trials: the length must be at least 1", n))
	}
	return Curriculum{name: fmt.Sprint("blocked", n), order: task.Curriculum{BlockLength: n}}
}

// Sequence trains the given tasks in blocks of equal length: Sequence(1, 2, 1) is A–B–A.
func Sequence(tasks ...int) Curriculum {
	if len(tasks) == 0 || slices.Min(tasks) < 1 || slices.Max(tasks) > maxTasks {
		return badCurriculum(fmt.Errorf("sequence %v: give one or more task numbers, counted from 1", tasks))
	}
	letters := make([]string, len(tasks))
	for i, number := range tasks {
		letters[i] = string(rune('A' + number - 1))
	}
	return Curriculum{name: strings.Join(letters, "–"), order: task.Curriculum{Sequence: slices.Clone(tasks)}}
}

// Order gives every run exactly the trials in a frame's columns task, x and y,
// with levels from −2 to 2.
func Order(name string, trials dataframe.DataFrame) Curriculum {
	return Curriculum{name: name, load: func() (task.Curriculum, values, error) {
		order, err := conditionsOf(trials)
		if err != nil {
			return task.Curriculum{}, nil, fmt.Errorf("trial order %q: %w", name, err)
		}
		return task.Curriculum{Orders: [][]int{order}}, nil, nil
	}}
}

func conditionsOf(trials dataframe.DataFrame) ([]int, error) {
	whole := func(column string, low, high int) ([]int, error) {
		numbers, err := frame.Numbers(trials, column)
		levels := make([]int, len(numbers))
		for row, v := range numbers {
			if levels[row] = int(v); float64(levels[row]) != v || levels[row] < low || levels[row] > high {
				return nil, fmt.Errorf("row %d: %s is %g, not a whole number from %d to %d", row+1, column, v, low, high)
			}
		}
		return levels, err
	}
	if trials.Err != nil {
		return nil, trials.Err
	}
	order, taskErr := whole("task", 1, maxTasks)
	xs, xErr := whole("x", -task.MaxLevel, task.MaxLevel)
	ys, yErr := whole("y", -task.MaxLevel, task.MaxLevel)
	if err := errors.Join(taskErr, xErr, yErr); err != nil {
		return nil, err
	}
	if len(order) == 0 {
		return nil, errors.New("there are no trials")
	}
	for row := range order {
		order[row] = task.Condition{Task: order[row], X: xs[row], Y: ys[row]}.Index()
	}
	return order, nil
}

// CurriculumNamed returns "blocked", "interleaved", or blocks of n for a name
// such as "blocked20". An unknown name is an error when the curriculum is used.
func CurriculumNamed(name string) Curriculum {
	switch name = normalName(name); name {
	case Blocked.name:
		return Blocked
	case Interleaved.name:
		return Interleaved
	}
	if length, ok := strings.CutPrefix(name, Blocked.name); ok {
		if n, err := strconv.Atoi(length); err == nil {
			return Blocks(n)
		}
	}
	return badCurriculum(fmt.Errorf("unknown curriculum %q: choose blocked, interleaved, or blocked with a block length, such as blocked20", name))
}

func badCurriculum(err error) Curriculum {
	return Curriculum{name: "invalid", load: func() (task.Curriculum, values, error) { return task.Curriculum{}, nil, err }}
}

// String is the curriculum's name in tables and plots.
func (c Curriculum) String() string { return c.name }

func (c Curriculum) option() option { return option{name: "curriculum", values: []any{c}} }

func (c Curriculum) resolve() (task.Curriculum, values, error) {
	switch {
	case c.name == "":
		return task.Curriculum{}, nil, errors.New("the curriculum has no name: use Blocked, Interleaved, Blocks, Sequence or Order")
	case c.load != nil:
		return c.load()
	}
	return c.order, nil, nil
}

// lastTask is the highest task number that an order names, or 0.
func lastTask(c task.Curriculum) int {
	last := slices.Max(append([]int{0}, c.Sequence...))
	for _, order := range c.Orders {
		last = max(last, task.At(slices.Max(order)).Task)
	}
	return last
}
