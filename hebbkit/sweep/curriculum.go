package sweep

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"hebbkit.local/hebbkit/task"
)

// A Curriculum is an order of training trials. [Blocked], [Blocks] of any length
// and [Sequence] take a model's defaults for blocked training. So does a given
// order whose blocks are all equally long, or average 25 trials or more.
type Curriculum struct {
	name  string
	order task.Curriculum
	load  func(*Settings) ([][]task.Condition, error)
}

var (
	// Blocked trains each task in turn, for an equal share of the trials.
	Blocked = Curriculum{name: "blocked"}
	// Interleaved shuffles the trials of all tasks together.
	Interleaved = Curriculum{name: "interleaved", order: task.Curriculum{Interleaved: true}}
)

// Blocks is hebbkit.Blocks.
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

// Given is a curriculum of given trials. load returns each run's conditions, and
// may set the defaults that come with them.
func Given(name string, load func(*Settings) ([][]task.Condition, error)) Curriculum {
	return Curriculum{name: name, load: load}
}

// CurriculumNamed is hebbkit.CurriculumNamed.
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
	return Given("invalid", func(*Settings) ([][]task.Condition, error) { return nil, err })
}

// String is the curriculum's name in tables and plots.
func (c Curriculum) String() string { return c.name }

func (c Curriculum) option() option { return curriculum.Of(c).option() }

func (c Curriculum) resolve(s *Settings) (task.Curriculum, error) {
	if c.name == "" {
		return c.order, errors.New("the curriculum has no name: use Blocked, Interleaved, Blocks, Sequence or Order")
	}
	if c.load == nil {
		return c.order, nil
	}
	orders, err := c.load(s)
	widest := task.Grid(make([]float64, maxTasks)...)
	for _, order := range orders {
		indices := make([]int, len(order))
		for row, condition := range order {
			if indices[row] = widest.Index(condition); indices[row] < 0 {
				return c.order, fmt.Errorf("trial order %q: row %d: task is %d, x is %d and y is %d, but tasks run from 1 to %d, and the levels are %v",
					c, row+1, condition.Task, condition.X, condition.Y, maxTasks, widest.X)
			}
		}
		c.order.Orders = append(c.order.Orders, indices)
	}
	return c.order, err
}

// lastTask is the highest task number that an order names, or 0.
func lastTask(design task.Design, c task.Curriculum) int {
	last := slices.Max(append([]int{0}, c.Sequence...))
	for _, order := range c.Orders {
		last = max(last, design.At(slices.Max(order)).Task)
	}
	return last
}
