package continual

import (
	"slices"

	"hebbkit.local/hebbkit/internal/gemm"
)

// replayer returns the function that, during task i, follows a batch with as many examples from the buffer.
// The finished tasks share the buffer equally, and a task's labels share its part.
func (t *trainer) replayer(i int) func(labels []int) []int {
	if t.Method != Replay || i == 0 {
		return func(labels []int) []int { return labels }
	}
	for j := len(t.buffer); j < i; j++ {
		examples := t.appendTraining(nil, t.task(j))
		taken := map[int]int{}
		shuffle(examples, random(t.Seed, forBuffer, j))
		turn := map[int]int{}
		for _, e := range examples {
			label := t.label(t.set.Train, e)
			turn[e.row] = taken[label]
			taken[label]++
		}
		slices.SortStableFunc(examples, func(a, b example) int { return turn[a.row] - turn[b.row] })
		t.buffer = append(t.buffer, slices.Clone(examples[:min(len(examples), t.Buffer/(j+1)+1)]))
	}
	var kept []example
	for j, examples := range t.buffer {
		kept = append(kept, examples[:min(len(examples), (t.Buffer+i-1-j)/i)]...)
	}
	rng := random(t.Seed, forReplay, i)
	return func(labels []int) []int {
		for range len(labels) {
			e := kept[rng.IntN(len(kept))]
			t.show(t.net, len(labels), t.set.Train, e, true, t.noise)
			labels = append(labels, t.label(t.set.Train, e))
		}
		return labels
	}
}

// classMeans has the mean input to the output layer, for each class or answer.
type classMeans struct {
	Means  [][]float32
	Counts []float32
}

// add takes in the examples in place, and sets the output's weights so that the nearest mean wins:
// the largest m·x − ½‖m‖². For questions the output is ½ plus that of yes, less that of no.
func (c *classMeans) add(n *network, labels []int) {
	n.forward(len(labels), 0, len(n.stack)-1, false)
	all, width := n.last.all, n.last.all.Rows-1
	if c.Counts == nil {
		c.Counts = make([]float32, max(2, all.Cols))
		c.Means = slices.Collect(slices.Chunk(make([]float32, len(c.Counts)*width), width))
	}
	for i, label := range labels {
		c.Counts[label]++
		gemm.Axpy(c.Means[label], -1/c.Counts[label], c.Means[label])
		gemm.Axpy(c.Means[label], 1/c.Counts[label], n.last.input.Row(i))
	}
	weights := func(label int) []float32 {
		return append(slices.Clone(c.Means[label]), -gemm.Dot(c.Means[label], c.Means[label])/2)
	}
	if n.cdp != nil {
		copy(flat(all), weights(1))
		gemm.Axpy(flat(all), -1, weights(0))
		all.Data[width] += 0.5
		return
	}
	for _, label := range slices.Compact(slices.Sorted(slices.Values(labels))) {
		for i, w := range weights(label) {
			all.Row(i)[label] = w
		}
	}
}
