package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"hebbkit.local/hebbkit/internal/jupyter/build"
	"hebbkit.local/hebbkit/internal/jupyter/cell"
)

// An execution is one cell on its way through GoNB.
type execution struct {
	*front
	request message
	cell    *cell.Cell
	stopped context.Context
	stop    func()
	done    chan struct{}

	mu      sync.Mutex
	program *cell.Program
	workDir string
	failure error
	sliders string // the ID of those that play
	outputs
}

var errStopped = errors.New("you stopped this cell")

func (f *front) runQueue() {
	for request := range f.queue {
		asked := struct {
			Code        string
			Silent      bool
			StopOnError bool `json:"stop_on_error"`
		}{StopOnError: true}
		request.read(&asked)
		run := &execution{front: f, request: request, done: make(chan struct{}), outputs: outputs{shown: map[string]bool{}}}
		run.stopped, run.stop = context.WithCancel(context.Background())
		f.running.Store(run)
		f.setStatus(request, "busy")
		if !asked.Silent {
			f.count++
			f.publish(request, "execute_input", object{"code": asked.Code, "execution_count": f.count})
		}
		reply := object{"status": "ok", "user_expressions": object{}, "payload": []any{}}
		var aborted []message
		if err := run.execute(asked.Code); err != nil {
			reply = describe(err)
			f.publish(request, "error", reply)
			if reply["status"] = "error"; asked.StopOnError && !asked.Silent {
				aborted = f.drain()
			}
		}
		reply["execution_count"] = f.count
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
	forGoNB := source
	if first, _, _ := strings.Cut(strings.TrimPrefix(source, "//gonb:"), "\n"); !takesWholeCell(first) {
		var err error
		if run.cell, err = cell.Parse(run.count, source); err != nil {
			return err
		}
		forGoNB = run.standIn()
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
	return run.failure
}

func takesWholeCell(line string) bool {
	command, _, _ := strings.Cut(strings.TrimSpace(line), " ")
	return slices.Contains([]string{"%%writefile", "%%script", "%%bash", "%%sh", "%%gx"}, command)
}

// standIn is the cell that GoNB gets: the commands that are its own, and an empty program.
func (run *execution) standIn() string {
	var lines []string
	for _, command := range run.cell.Commands {
		fields, memory := strings.Fields(command), *run.memory.Load()
		switch fields[0] {
		case "%ls", "%list":
			run.print("stdout", strings.Join(append(memory.List(), ""), "\n"))
			continue
		case "%rm", "%remove":
			for _, name := range fields[1:] {
				found := false
				if memory, found = memory.Without(name); !found {
					run.print("stderr", fmt.Sprintf("%s is not declared.\n", name))
				}
			}
			run.memory.Store(&memory)
			continue
		case "%reset":
			if len(fields) == 1 {
				run.memory.Store(&cell.Memory{})
			}
		case "%%", "%main", "%exec":
			if fields[0] == "%exec" && len(fields) > 1 {
				command = strings.Replace(command, " "+fields[1], "", 1)
			}
			command = "%args" + strings.TrimPrefix(command, fields[0])
		case "%test":
			if tests := run.cell.Tests(); len(fields) == 1 && len(tests) > 0 {
				command += fmt.Sprintf(" -test.v -test.run=^(%s)$ -test.bench=^(%[1]s)$", strings.Join(tests, "|"))
			}
		}
		lines = append(lines, command)
	}
	if run.cell.HasCode() {
		lines = append(lines, "%noautoget", "func main() {}") // the build fetches what is missing
	}
	return strings.Join(lines, "\n")
}

// build makes the cell's real program, where GoNB asked for the empty one.
func (run *execution) build(call build.Call) error {
	memory := *run.memory.Load()
	// For a %wasm cell, GoNB declares where its output goes.
	if filepath.Ext(call.Output) == ".wasm" {
		standIn, errRead := os.ReadFile(filepath.Join(run.module.Dir, "main.go"))
		if declared, err := cell.Parse(0, string(standIn)); errRead == nil && err == nil {
			memory = memory.Compose(declared, run.module.Find).Memory
		}
	}
	program := memory.Compose(run.cell, run.module.Find)
	importer, err := run.module.Importer(run.stopped, call, program.Imports)
	code := ""
	if err == nil {
		code, err = program.Finish(importer)
	}
	if err == nil {
		err = run.module.Build(run.stopped, call, code, program.Imports)
	}
	run.mu.Lock()
	defer run.mu.Unlock()
	if err != nil {
		if run.failure = err; !errors.As(err, new(*cell.Error)) {
			run.failure = program.Explain(err.Error())
		}
		return err
	}
	run.memory.Store(&program.Memory)
	run.program = program
	for _, variable := range call.Env {
		if dir, found := strings.CutPrefix(variable, "GONB_DIR="); found {
			run.workDir = dir
		}
	}
	for _, notice := range program.Notices {
		run.print("stderr", notice+"\n")
	}
	return run.stopped.Err()
}
