package display

import (
	"os"
	"os/signal"
	"sync"
	"sync/atomic"
	"time"
)

const (
	quietPeriod    = 500 * time.Millisecond
	redrawInterval = 100 * time.Millisecond
)

// barInUse is held by the outermost Progress.
var barInUse atomic.Bool

// Progress counts the finished steps of some long work. Its methods are safe
// to call from any goroutine.
type Progress struct {
	finished atomic.Int64
	stop     func() // nil if this Progress never shows
}

// StartProgress begins work of total steps; call Done when it ends. A bar
// appears after half a second, if someone is watching in JupyterLab or on a
// terminal and no other Progress is under way.
func StartProgress(label string, total int) *Progress {
	return startProgress(watchedBar(label), total, quietPeriod)
}

func startProgress(b bar, total int, quiet time.Duration) *Progress {
	p := &Progress{}
	if b == nil || total <= 0 || !barInUse.CompareAndSwap(false, true) {
		return p
	}
	done := make(chan struct{})
	var drawing sync.WaitGroup
	drawing.Go(func() {
		select {
		case <-done:
		case <-time.After(quiet):
			p.drawUntil(done, b, total)
		}
	})
	p.stop = sync.OnceFunc(func() {
		close(done)
		drawing.Wait()
		barInUse.Store(false)
	})
	return p
}

// Add records n more finished steps.
func (p *Progress) Add(n int) { p.finished.Add(int64(n)) }

// Done removes the bar. Calling it again does nothing.
func (p *Progress) Done() {
	if p.stop != nil {
		p.stop()
	}
}

// drawUntil keeps the bar current. An interrupt erases the bar and then takes
// its usual course.
func (p *Progress) drawUntil(done <-chan struct{}, b bar, total int) {
	interrupt := make(chan os.Signal, 1)
	signal.Notify(interrupt, os.Interrupt)
	redraw := time.NewTicker(redrawInterval)
	defer redraw.Stop()

	interrupted := false
	for shown, working := -1, true; working && !interrupted; {
		if percent := int(min(100, max(0, 100*p.finished.Load()/int64(total)))); percent != shown {
			b.draw(percent)
			shown = percent
		}
		select {
		case <-redraw.C:
		case <-done:
			working = false
		case <-interrupt:
			interrupted = true
		}
	}
	b.erase()
	signal.Stop(interrupt)
	if interrupted || len(interrupt) > 0 {
		interruptSelf()
	}
}

func interruptSelf() {
	self, err := os.FindProcess(os.Getpid())
	if err != nil || self.Signal(os.Interrupt) != nil {
		os.Exit(130) // Windows cannot send the signal.
	}
}
