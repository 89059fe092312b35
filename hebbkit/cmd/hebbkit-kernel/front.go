package main

import (
	"context"
	"encoding/json"
	"errors"
	"net"
	"os"
	"os/signal"
	"path/filepath"
	"runtime"
	"strconv"
	"sync"
	"sync/atomic"
	"syscall"
	"time"

	"github.com/go-zeromq/zmq4"

	"hebbkit.local/hebbkit/cmd/internal/build"
	"hebbkit.local/hebbkit/cmd/internal/cell"
	"hebbkit.local/hebbkit/internal/display"
	"hebbkit.local/hebbkit/internal/kept"
)

// A front is the kernel as Jupyter sees it.
type front struct {
	shell, control, stdin, iopub *channel

	dir        string // private, for sockets
	values     string // private, for the variables' files
	programs   string // the folder of this program and the relay
	gonb       *gonb
	module     *build.Module
	moduleMade chan struct{}
	gopls      *gopls
	moves      *os.File        // to a cell that plays
	alive      context.Context // until quit is called
	quit       func()
	preparing  sync.WaitGroup // for work in the background, which must not outlive the kernel
	rebuiltFor string         // the version of Go, if that is not the one that built this program

	queue   chan message // of cells to run
	count   int
	silent  int      // counts the cells that have no number of their own
	failed  []string // the sources of the cells that have failed, the latest first
	running atomic.Pointer[execution]
	memory  atomic.Pointer[cell.Memory]
	status  sync.Mutex // keeps a cell's end from crossing a reminder that it is busy
}

// serve runs the kernel until it is shut down.
func serve(p paths, connectionFile string) error {
	var outer connection
	content, err := os.ReadFile(connectionFile)
	if err != nil {
		return err
	}
	if err := json.Unmarshal(content, &outer); err != nil {
		return err
	}
	alive, quit := signal.NotifyContext(context.Background(), syscall.SIGTERM, syscall.SIGHUP)
	defer quit()
	f := &front{alive: alive, quit: quit, queue: make(chan message, 10_000), moduleMade: make(chan struct{})}
	f.memory.Store(&cell.Memory{})
	f.gopls = &gopls{program: filepath.Join(p.tools, "gopls")}
	f.module = &build.Module{Go: p.goCommand, Source: p.source, Changed: func() { go f.gopls.stop() }}
	f.programs = filepath.Dir(os.Args[0])
	remove, err := f.makeFolders()
	if err != nil {
		return err
	}
	defer remove()
	calls, err := net.Listen("unix", filepath.Join(f.dir, goSocket))
	if err != nil {
		return err
	}
	go f.serveGo(calls)
	moves := filepath.Join(f.dir, display.MovesPipe)
	if err := makePipe(moves); err != nil {
		return err
	}
	f.moves, err = os.OpenFile(moves, os.O_RDWR, 0)
	if err != nil {
		return err
	}
	notebookDir, err := os.Getwd()
	err = errors.Join(err,
		os.Setenv(display.KernelEnv, f.dir),
		os.Setenv(display.FolderEnv, notebookDir),
		os.Setenv(display.ProjectEnv, p.project),
		os.Setenv(kept.DirEnv, f.values),
		f.listen(outer))
	if err != nil {
		return err
	}
	f.gonb, err = startGoNB(filepath.Join(p.tools, "gonb"),
		filepath.Join(f.dir, filepath.Base(connectionFile)), f.fromGoNB, f.stdin.send)
	if err != nil {
		return err
	}
	<-f.moduleMade
	defer func() { _ = os.RemoveAll(f.module.Dir) }()
	defer f.preparing.Wait()
	defer quit()
	defer f.gonb.stop()
	defer f.gopls.stop()

	go f.shell.serve(f.onShell)
	go f.control.serve(f.onControl)
	go f.stdin.serve(f.gonb.stdin.send)
	go f.runQueue()
	go f.endWithParent()
	if os.Getenv("JPY_SESSION_NAME") != "" { // someone may press Tab
		go f.ask("textDocument/completion", "hebbkit.", len("hebbkit."), new(any))
	}
	interrupts := make(chan os.Signal, 1)
	signal.Notify(interrupts, os.Interrupt)
	for {
		select {
		case <-interrupts:
			f.interrupt()
		case <-alive.Done():
			f.interrupt()
			return nil
		case <-f.gonb.ended:
			return f.gonb.failure()
		}
	}
}

// endWithParent shuts the kernel down if the front end that started it has gone.
func (f *front) endWithParent() {
	parent, err := strconv.Atoi(os.Getenv("JPY_PARENT_PID"))
	if err != nil || parent <= 1 {
		return
	}
	direct := os.Getppid() == parent
	for range time.Tick(time.Second) {
		if direct && os.Getppid() != parent || !isRunning(parent) {
			f.quit()
			return
		}
	}
}

func (f *front) listen(c connection) error {
	ctx := context.Background()
	open := func(socket zmq4.Socket) *channel { return &channel{Socket: socket, key: c.Key} }
	f.shell = open(zmq4.NewRouter(ctx))
	f.control = open(zmq4.NewRouter(ctx))
	f.stdin = open(zmq4.NewRouter(ctx))
	f.iopub = open(zmq4.NewPub(ctx))
	heartbeat := zmq4.NewRep(ctx)
	err := errors.Join(f.shell.Listen(c.address(c.Shell)), f.control.Listen(c.address(c.Control)),
		f.stdin.Listen(c.address(c.Stdin)), f.iopub.Listen(c.address(c.IOPub)),
		heartbeat.Listen(c.address(c.Heartbeat)))
	go func() {
		for err == nil {
			if ping, lost := heartbeat.Recv(); lost == nil {
				_ = heartbeat.Send(ping) // the next ping will do
			}
		}
	}()
	return err
}

func (f *front) publish(request message, kind string, content any) {
	output := request.child(kind, content)
	output.route = [][]byte{[]byte(kind)}
	f.iopub.send(output)
}

func (f *front) setStatus(request message, state string) {
	f.publish(request, "status", object{"execution_state": state})
}

// answer replies at once, even while a cell runs.
func (f *front) answer(on *channel, request message, kind string, reply func() object) {
	f.setStatus(request, "busy")
	content := reply()
	if content["status"] == nil {
		content["status"] = "ok"
	}
	on.send(request.child(kind, content))
	f.status.Lock()
	defer f.status.Unlock()
	f.setStatus(request, "idle")
	if run := f.running.Load(); run != nil {
		f.setStatus(run.request, "busy")
	}
}

func (f *front) onShell(m message) {
	fixed := func(kind string, content object) { f.answer(f.shell, m, kind, func() object { return content }) }
	switch m.kind {
	case "execute_request":
		f.queue <- m
		if run := f.running.Load(); run != nil {
			run.endPlay()
		}
	case "complete_request":
		go f.answer(f.shell, m, "complete_reply", func() object { return f.complete(m) })
	case "inspect_request":
		go f.answer(f.shell, m, "inspect_reply", func() object { return f.inspect(m) })
	case "is_complete_request":
		fixed("is_complete_reply", isComplete(m))
	case "kernel_info_request":
		f.answer(f.shell, m, "kernel_info_reply", kernelInfo)
	case "comm_info_request":
		fixed("comm_info_reply", object{"comms": object{}})
	case "history_request":
		fixed("history_reply", object{"history": []any{}})
	case "shutdown_request":
		f.onControlFrom(f.shell, m)
	default:
		if !f.fromSliders(m) {
			f.gonb.shell.send(m)
		}
	}
}

func (f *front) onControl(m message) { f.onControlFrom(f.control, m) }

func (f *front) onControlFrom(on *channel, m message) {
	switch m.kind {
	case "kernel_info_request":
		f.answer(on, m, "kernel_info_reply", kernelInfo)
	case "interrupt_request":
		f.answer(on, m, "interrupt_reply", func() object {
			f.interrupt()
			return object{}
		})
	case "shutdown_request":
		var asked struct{ Restart bool }
		m.read(&asked)
		f.answer(on, m, "shutdown_reply", func() object {
			// The other clients, such as Play's sliders, are told too.
			f.iopub.send(m.child("shutdown_reply", object{"status": "ok", "restart": asked.Restart}))
			return object{"restart": asked.Restart}
		})
		f.quit()
	}
}

func (f *front) interrupt() {
	if run := f.running.Load(); run != nil {
		run.stop()
	}
}

func kernelInfo() object {
	return object{
		"protocol_version": "5.4", "implementation": "hebbkit", "implementation_version": "1",
		"banner": "Go with hebbkit, on GoNB", "help_links": []any{},
		"language_info": object{
			"name":           "go",
			"version":        runtime.Version(),
			"file_extension": ".go",
			"mimetype":       "text/x-go",
		},
	}
}

// fromGoNB takes what GoNB publishes.
func (f *front) fromGoNB(m message) {
	if run := f.running.Load(); run != nil && m.parentID == run.request.id {
		run.receive(m)
	} else if m.kind != "status" {
		f.iopub.send(m) // for its widgets
	}
}
