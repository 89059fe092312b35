package main

import (
	"context"
	"errors"
	"slices"
	"strings"
	"sync"
	"time"

	"hebbkit.local/hebbkit/cmd/internal/cell"
)

// An execution is one cell on its way through GoNB.
type execution struct {
	*front
	request message
	number  int
	quiet   bool
	cell    *cell.Cell
	stopped context.Context
	stop    func()
	done    chan struct{}

	mu      sync.Mutex
	program *cell.Program
	workDir string
	failure error
	sliders string  // the ID of those that play
	page    float64 // when the browser loaded the page that has them
	outputs
}

var errStopped = errors.New("you stopped this cell")

func (f *front) runQueue() {
	for request := range f.queue {
		asked := struct {
			Code         string
			Silent       bool
			StoreHistory bool `json:"store_history"`
			StopOnError  bool `json:"stop_on_error"`
		}{StoreHistory: true, StopOnError: true}
		request.read(&asked)
		run := &execution{
			front:   f,
			request: request,
			done:    make(chan struct{}),
			outputs: outputs{shown: map[string]bool{}},
		}
		run.stopped, run.stop = context.WithCancel(context.Background())
		run.quiet = asked.Silent
		run.number = f.nextNumber(asked.StoreHistory && !asked.Silent)
		f.running.Store(run)
		f.setStatus(request, "busy")
		run.output("execute_input", object{"code": asked.Code, "execution_count": f.count})
		reply := object{"status": "ok", "user_expressions": object{}, "payload": []any{}}
		var aborted []message
		if err := run.execute(asked.Code); err != nil {
			reply = describe(err)
			run.output("error", reply)
			f.failed = slices.Insert(f.failed[:min(len(f.failed), 100)], 0, asked.Code)
			reply["status"] = "error"
			if asked.StopOnError && !asked.Silent {
				aborted = f.drain()
			}
		}
		reply["execution_count"] = f.count
		f.sweepValues()
		f.status.Lock()
		f.running.Store(nil)
		f.shell.send(request.child("execute_reply", reply))
		f.setStatus(request, "idle")
		f.status.Unlock()
		run.stop()
		for _, waiting := range aborted {
			f.setStatus(waiting, "busy")
			f.shell.send(waiting.child("execute_reply", object{"status": "aborted"}))
			f.setStatus(waiting, "idle")
		}
	}
}

// nextNumber is the one beside a cell. A cell that does not count still needs one of its own, for its positions.
func (f *front) nextNumber(counts bool) int {
	const beyondAny = 1_000_000
	if counts {
		f.count++
		return f.count
	}
	f.silent++
	return beyondAny + f.silent
}

// drain takes the cells that were sent without waiting for a failed one. Those
// of Run All may still be arriving.
func (f *front) drain() (waiting []message) {
	for {
		select {
		case request := <-f.queue:
			waiting = append(waiting, request)
		case <-time.After(100 * time.Millisecond):
			return waiting
		}
	}
}

func describe(err error) object {
	name, text := "Error", err.Error()
	if errors.Is(err, errStopped) {
		name, text = "Interrupted", "Stopped."
	}
	return object{"ename": name, "evalue": text, "traceback": strings.Split(text, "\n")}
}

func (run *execution) execute(source string) error {
	forGoNB, err := run.standIn(source)
	if err != nil {
		return err
	}
	var content object
	run.request.read(&content)
	content["code"], content["silent"], content["store_history"] = forGoNB, false, true
	request := run.request
	request.content = encode(content)
	run.gonb.shell.send(request)

	select {
	case <-run.done:
	case <-run.stopped.Done():
		// GoNB hears an interrupt only while a program runs, and one may be about to.
		for ended := false; !ended; {
			run.gonb.control.send(message{}.child("interrupt_request", object{}))
			select {
			case <-run.done:
				ended = true
			case <-time.After(50 * time.Millisecond):
			}
		}
	}
	run.mu.Lock()
	defer run.mu.Unlock()
	if run.stopped.Err() != nil {
		return errStopped
	}
	if run.failure != nil || run.program == nil {
		return run.failure
	}
	return run.remember()
}
