package task_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"hebbkit.local/hebbkit/task"
)

func ExampleDesign_Rewards() {
	c := task.Condition{Task: 1, X: -1, Y: 2}
	fmt.Println(task.Cardinal().Rewards()[task.Cardinal().Index(c)],
		task.Diagonal().Rewards()[task.Diagonal().Index(c)], task.Cardinal().Index(c))
	// Output: -1 1 9
}

func TestRewards(t *testing.T) {
	clip := func(v int) float64 { return float64(max(-2, min(2, v))) }
	for index := range 50 {
		c := task.Cardinal().At(index)
		cardinal, diagonal := []int{c.X, c.Y}[c.Task-1], []int{c.X + c.Y, c.Y - c.X}[c.Task-1]
		if task.Cardinal().Index(c) != index || task.Cardinal().Rewards()[task.Cardinal().
			Index(c)] != clip(cardinal) || task.Diagonal().Rewards()[task.Diagonal().Index(c)] != clip(diagonal) {
			t.Errorf(
				"%+v: index %d, rewards %g and %g",
				c,
				task.Cardinal().Index(c),
				task.Cardinal().Rewards()[task.Cardinal().Index(c)],
				task.Diagonal().Rewards()[task.Diagonal().Index(c)],
			)
		}
	}
}

func TestImageIsAGaussianBlob(t *testing.T) {
	centred := task.Cardinal().Image(task.Condition{Task: 1})
	if want := math.Exp(-0.25 * 0.25 / (2 * 0.08)); centred[12] != 1 || math.Abs(centred[13]-want) > 1e-12 {
		t.Errorf("centre %g, neighbour %g, want 1 and %g", centred[12], centred[13], want)
	}
	if right := task.Cardinal().Image(task.Condition{Task: 1, X: 2}); right[13] != 1 {
		t.Errorf("x = 2 must peak in the fourth column: %v", right)
	}
}

func TestCentredInputsSumToZero(t *testing.T) {
	var inputs [][]float64
	for number := range 3 {
		for _, pixels := range task.Cardinal().Blobs().Values(true, 1) {
			inputs = append(inputs, append(pixels, task.Cue(number+1, 3, 4, 3)...))
		}
	}
	for unit := range inputs[0] {
		sum := 0.0
		for _, input := range inputs {
			sum += input[unit]
		}
		if math.Abs(sum) > 1e-12 {
			t.Errorf("unit %d sums to %g", unit, sum)
		}
	}
}

func TestCurricula(t *testing.T) {
	for name, c := range map[string]struct {
		curriculum task.Curriculum
		taskAt     func(trial int) int
		blocked    bool
	}{
		"blocked":     {task.Curriculum{}, func(n int) int { return 1 + n/200 }, true},
		"blocks of 2": {task.Curriculum{BlockLength: 2}, func(n int) int { return 1 + n/2%2 }, true},
		"B-A-A-B": {
			task.Curriculum{Sequence: []int{2, 1, 1, 2}}, func(n int) int { return []int{2, 1, 1, 2}[n/100] }, true,
		},
		"interleaved": {task.Curriculum{Interleaved: true}, nil, false},
	} {
		counts := make([]int, 50)
		var order []int
		for n, index := range c.curriculum.Trials(task.Cardinal(), 400, 0, rand.New(rand.NewPCG(1, 2))) {
			counts[index]++
			order = append(order, index)
			if c.taskAt != nil && task.Cardinal().At(index).Task != c.taskAt(n) {
				t.Fatalf("%s: trial %d is in task %d", name, n, task.Cardinal().At(index).Task)
			}
		}
		if slices.Min(counts) != 8 || slices.Max(counts) != 8 || slices.Equal(order[:25], order[50:75]) {
			t.Errorf("%s: conditions are not shuffled and balanced: %v", name, counts)
		}
		if given := task.Given(task.Cardinal(), [][]int{order}); given.Interleaved == c.blocked {
			t.Errorf("%s: as a given order, interleaved is %v", name, given.Interleaved)
		}
	}
}
