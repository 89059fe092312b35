package display

import (
	"os"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"
)

const erased = -1

// recordingBar reports each percentage drawn, and erased.
type recordingBar chan int

func (b recordingBar) draw(percent int, _ string) { b <- percent }
func (b recordingBar) erase()                     { b <- erased }

func TestQuickWorkShowsNothing(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		b := make(recordingBar, 9)
		p := startProgress(b, 10, quietPeriod)
		p.Add(5)
		time.Sleep(quietPeriod - time.Millisecond)
		p.Done()
		if len(b) != 0 {
			t.Errorf("the bar was touched %d times", len(b))
		}
	})
}

func TestLongWorkIsDrawnThenErased(t *testing.T) {
	b := make(recordingBar, 200)
	p := startProgress(b, 1000, 0)
	var workers sync.WaitGroup
	for range 11 { // one too many, to overshoot the total
		workers.Go(func() {
			for range 100 {
				p.Add(1)
			}
		})
	}
	workers.Wait()
	var drawn []int
	for !slices.Contains(drawn, 100) {
		drawn = append(drawn, <-b)
	}
	p.Done()
	p.Done()
	if last := <-b; last != erased || len(b) != 0 || !slices.IsSorted(drawn) {
		t.Errorf("drew %v, then %d and %d more; want a rise to 100 and one erasure", drawn, last, len(b))
	}
}

func TestOnlyTheOutermostBarShows(t *testing.T) {
	outerBar, innerBar := make(recordingBar, 9), make(recordingBar, 9)
	outer := startProgress(outerBar, 2, 0)
	inner := startProgress(innerBar, 2, 0)
	inner.Add(1)
	<-outerBar
	inner.Done()
	outer.Done()
	if len(innerBar) != 0 {
		t.Error("the inner bar was drawn")
	}
	next := startProgress(innerBar, 2, 0)
	defer next.Done()
	if got := <-innerBar; got != 0 {
		t.Errorf("the next bar starts at %d%%", got)
	}
}

func TestNoBarOnAPipe(t *testing.T) {
	r, w, err := os.Pipe()
	if err != nil {
		t.Fatal(err)
	}
	stderr := os.Stderr
	os.Stderr = w
	defer func() { os.Stderr, _, _ = stderr, r.Close(), w.Close() }()
	if b := watchedBar("training"); b != nil {
		t.Errorf("got a %T", b)
	}
}

func TestTerminalBarLeavesACleanLine(t *testing.T) {
	var out strings.Builder
	b := terminalBar{label: "training", out: &out}
	b.draw(40, "")
	b.erase()
	if want := "\r\x1b[K[==========               ]  40% training\r\x1b[K"; out.String() != want {
		t.Errorf("got %q, want %q", out.String(), want)
	}
}

func ExampleHTML() {
	HTML("<b>accuracy</b> 0.6", "accuracy 0.6")
	PNG([]byte("only notebooks show pictures"), 100, "a picture")
	// Output: accuracy 0.6
}

func TestTimeLeftIgnoresWorkDoneBeforeAnInterrupt(t *testing.T) {
	var p pace
	start := time.Now()
	for _, c := range []struct {
		seconds, share float64
		want           string
	}{{0, 0, ""}, {3, 0.6, ""}, {4, 0.601, ""}, {63, 0.62, ", 19 min left"}, {1180, 0.99, ", 35 s left"}} {
		if got := p.left(start.Add(time.Duration(c.seconds)*time.Second), c.share); got != c.want {
			t.Errorf("at %v s: got %q, want %q", c.seconds, got, c.want)
		}
	}
}
