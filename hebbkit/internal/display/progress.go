package display

import (
	"fmt"
	"math"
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

	interrupted, shownLeft, recent := false, "", pace{}
	for shown, working := -1, true; working && !interrupted; {
		share := min(1, max(0, float64(p.finished.Load())/float64(total)))
		if percent, left := int(100*share+1e-9), recent.left(time.Now(), share); percent != shown || left != shownLeft {
			b.draw(percent, left)
			shown, shownLeft = percent, left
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

// A pace measures work from its first advance, which may be a leap over what was done before an interrupt.
type pace struct {
	since time.Time
	from  float64
}

func (p *pace) left(now time.Time, share float64) string {
	const enough = 5 * time.Second
	if p.from == 0 {
		p.since, p.from = now, share
	}
	if now.Sub(p.since) < enough || share <= p.from {
		return ""
	}
	switch seconds := now.Sub(p.since).Seconds() * (1 - share) / (share - p.from); {
	case seconds < 90:
		return fmt.Sprintf(", %.0f s left", 5*math.Ceil(seconds/5))
	case seconds < 7200:
		return fmt.Sprintf(", %.0f min left", seconds/60)
	default:
		return fmt.Sprintf(", %.1f h left", seconds/3600)
	}
}

func interruptSelf() {
	self, err := os.FindProcess(os.Getpid())
	if err != nil || self.Signal(os.Interrupt) != nil {
		os.Exit(130) // Windows cannot send the signal.
	}
}
