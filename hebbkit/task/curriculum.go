package task

import (
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"iter"
	"math/rand/v2"
	"slices"
)

// A Curriculum decides the order of training trials. The zero value is one block per task.
type Curriculum struct {
	// Interleaved means that the tasks do not come in blocks. Unless there are
	// Orders, it shuffles the conditions of all tasks together.
	Interleaved bool
	// BlockLength cycles through the tasks, this many trials at a time.
	BlockLength int
	// Sequence gives the task of each of several equally long blocks.
	Sequence []int
	// Orders gives every trial's condition index. Runs take the orders in turn.
	Orders Orders
}

// Orders are sequences of condition indices.
type Orders [][]int

// GoString is a hash of the orders, which stands for them in the cache's keys.
func (o Orders) GoString() string {
	var data []byte
	for _, order := range o {
		for _, index := range order {
			data = binary.AppendUvarint(data, uint64(index+1))
		}
		data = append(data, 0)
	}
	return fmt.Sprintf("%x", sha256.Sum256(data))
}

// Given returns the curriculum of some orders. They count as blocked if their
// blocks are regular, or on average long enough to show every stimulus.
func Given(d Design, orders Orders) Curriculum {
	stimuli := d.Stimuli()
	trials, blocks, regular := 0, 0, true
	for _, order := range orders {
		trials += len(order)
		first := slices.IndexFunc(order, func(index int) bool { return index/stimuli != order[0]/stimuli })
		for t := range order {
			starts := t == 0 || order[t]/stimuli != order[t-1]/stimuli
			if starts {
				blocks++
			}
			regular = regular && first > 0 && starts == (t%first == 0)
		}
	}
	return Curriculum{Orders: orders, Interleaved: !regular && trials < stimuli*blocks}
}

// Length is the number of trials that a run gets when it asks for the given
// number: a given order always runs to its end.
func (c Curriculum) Length(trials, run int) int {
	if len(c.Orders) > 0 {
		return len(c.Orders[run%len(c.Orders)])
	}
	return trials
}

// Trials yields each trial's number, from 0, and condition index. Conditions
// are dealt from a shuffled deck, so all are seen equally often.
func (c Curriculum) Trials(d Design, trials, run int, rng *rand.Rand) iter.Seq2[int, int] {
	return func(yield func(int, int) bool) {
		if len(c.Orders) > 0 {
			slices.All(c.Orders[run%len(c.Orders)])(yield)
			return
		}
		decks := make([]*deck, d.Tasks())
		for i := range decks {
			decks[i] = newDeck(i*d.Stimuli(), d.Stimuli())
		}
		if c.Interleaved {
			decks = []*deck{newDeck(0, d.Conditions())}
		}
		for t, block := 0, 0; t < trials; block++ {
			which, end := c.block(block, len(decks), trials)
			for ; t < end; t++ {
				if !yield(t, decks[which].deal(rng)) {
					return
				}
			}
		}
	}
}

// block returns the deck that a block is dealt from, and the trial after its last.
func (c Curriculum) block(number, decks, trials int) (deck, end int) {
	endOfEqual := func(blocks int) int { return ((number+1)*trials + blocks - 1) / blocks }
	switch {
	case c.BlockLength > 0:
		return number % decks, min((number+1)*c.BlockLength, trials)
	case len(c.Sequence) > 0:
		return c.Sequence[number] - 1, endOfEqual(len(c.Sequence))
	default:
		return number, endOfEqual(decks)
	}
}

// A deck deals its cards in random order, and starts again when they run out.
type deck struct {
	cards []int
	dealt int
}

func newDeck(first, size int) *deck {
	d := &deck{cards: make([]int, size)}
	for i := range d.cards {
		d.cards[i] = first + i
	}
	return d
}

func (d *deck) deal(rng *rand.Rand) int {
	if d.dealt == len(d.cards) {
		d.dealt = 0
	}
	left := d.cards[d.dealt:]
	pick := rng.IntN(len(left))
	left[0], left[pick] = left[pick], left[0]
	d.dealt++
	return left[0]
}
