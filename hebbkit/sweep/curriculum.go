package sweep

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"sync"

	"hebbkit.local/hebbkit/task"
)

// A Curriculum is an order of training trials. [Blocked], [Blocks] of any length
// and [Sequence] take a model's defaults for blocked training. So does a given
// order whose blocks are all equally long, or average 25 trials or more.
type Curriculum struct {
	name  string
	order task.Curriculum
	given *given
}

var (
	// Blocked trains each task in turn, for an equal share of the trials.
	Blocked = Curriculum{name: "blocked"}
	// Interleaved shuffles the trials of all tasks together.
	Interleaved = Curriculum{name: "interleaved", order: task.Curriculum{Interleaved: true}}
)

// Blocks changes task every n trials.
// The details are at hebbkit.Blocks.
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

// A Script is given trials: the conditions of one run, or of each of several.
type Script struct {
	Orders [][]task.Condition
	// Angles are set if the orders are people's, who then have a run each by default.
	Angles []float64
	// Rewards are those that the trials of a single order came with, if they came with any.
	Rewards []float64
}

// given holds a script, and its indices for each set of levels, which all plans share.
type given struct {
	script   Script
	err      error
	indexing sync.Mutex // not a sync.Map: see task.Stimuli
	indexed  map[string]task.Curriculum
}

// Given is a curriculum of given trials. Any error is reported when it is used.
func Given(name string, script Script, err error) Curriculum {
	return Curriculum{name: name, given: &given{script: script, err: err, indexed: map[string]task.Curriculum{}}}
}

// CurriculumNamed returns "blocked", "interleaved", or blocks of n for a name such as "blocked20".
// The details are at hebbkit.CurriculumNamed.
func CurriculumNamed(name string) Curriculum {
	name = normalName(name)
	switch name {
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
	return badCurriculum(
		fmt.Errorf("unknown curriculum %q: "+
			"choose blocked, interleaved, or blocked with a block length, such as blocked20", name),
	)
}

func badCurriculum(err error) Curriculum { return Given("invalid", Script{}, err) }

// String is the curriculum's name in tables and plots.
func (c Curriculum) String() string { return c.name }

func (c Curriculum) option() option {
	o := curriculum.Of(c).option()
	if c.name == "" {
		o.err = errors.New("the curriculum has no name: use Blocked, Interleaved, Blocks, Sequence or Order")
	}
	if c.given != nil && c.given.err != nil {
		o.err = c.given.err
	}
	return o
}

// resolve also sets the defaults that come with given trials.
func (c Curriculum) resolve(s *Settings, levels task.Design) (task.Curriculum, error) {
	if c.given == nil {
		return c.order, nil
	}
	script := c.given.script
	if c.given.err != nil {
		return c.order, c.given.err
	}
	if script.Angles != nil {
		s.Runs, s.Angles = len(script.Orders), script.Angles
	}
	key := fmt.Sprint(levels.X, levels.Y)
	c.given.indexing.Lock()
	defer c.given.indexing.Unlock()
	if known, ok := c.given.indexed[key]; ok {
		return known, nil
	}
	levels.Angles = make([]float64, maxTasks)
	orders := make(task.Orders, len(script.Orders))
	for i, order := range script.Orders {
		orders[i] = make([]int, len(order))
		for row, condition := range order {
			orders[i][row] = levels.Index(condition)
			if orders[i][row] < 0 {
				return c.order, fmt.Errorf("trial order %q: row %d: "+
					"task is %d, x is %d and y is %d, but tasks run from 1 to %d, and the levels are %v by %v",
					c, row+1, condition.Task, condition.X, condition.Y, maxTasks, levels.X, levels.Y)
			}
		}
	}
	order := task.Given(levels, orders)
	c.given.indexed[key] = order
	return order, nil
}

// checkRewards refuses trials that came with other rewards than the networks would get.
func (c Curriculum) checkRewards(design task.Design) error {
	const rounding = 0.006 // of a reward that was written with two decimals
	if c.given == nil {
		return nil
	}
	rewards := design.Rewards()
	for row, given := range c.given.script.Rewards {
		if own := rewards[design.Index(c.given.script.Orders[0][row])]; math.Abs(given-own) > rounding {
			return fmt.Errorf(
				"trial order %q: row %d has the reward %g, and the tasks at %v give %g. A network's rewards come "+
					"from its tasks: set Angles to match, or leave the column out with Pick",
				c, row+1, given, Degrees(design.Angles), own,
			)
		}
	}
	return nil
}

// lastTask is the highest task number that an order names, or 0.
func lastTask(design task.Design, c task.Curriculum) int {
	last := slices.Max(append([]int{0}, c.Sequence...))
	for _, order := range c.Orders {
		last = max(last, design.At(slices.Max(order)).Task)
	}
	return last
}
