package main

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"sync"
	"time"

	"github.com/go-zeromq/zmq4"
)

// A gonb is the kernel behind the front.
type gonb struct {
	shell, control, stdin *channel
	process               *exec.Cmd
	log                   string
	ended                 chan struct{}
}

// startGoNB returns once GoNB's outputs are heard. Its connection file keeps the
// name that Jupyter gave ours, in which its widgets find the kernel's ID.
func startGoNB(program, file string, published, prompted func(message)) (*gonb, error) {
	dir := filepath.Dir(file)
	c := connection{"ipc", filepath.Join(dir, "gonb"), "hmac-sha256", rand.Text(), 1, 2, 3, 4, 5}
	if err := os.WriteFile(file, encode(c), 0o600); err != nil {
		return nil, err
	}
	g := &gonb{log: filepath.Join(dir, "log"), ended: make(chan struct{})}
	log, err := os.Create(g.log) // GoNB calls much an error that is none, so this is read only if it dies
	if err != nil {
		return nil, err
	}
	defer func() { _ = log.Close() }()
	g.process = exec.Command(program, "-kernel", file, "-raw_error",
		"-logtostderr=false", "-log_file="+os.DevNull, "-stderrthreshold=ERROR")
	g.process.Stderr, g.process.SysProcAttr = log, endingWithUs()
	if err := g.process.Start(); err != nil {
		return nil, err
	}
	alive, died := context.WithCancel(context.Background())
	go func() { _ = g.process.Wait(); close(g.ended); died() }()

	// GoNB asks for input by the identity of the socket that sent the cell.
	options := []zmq4.Option{
		zmq4.WithID(zmq4.SocketIdentity("front")),
		zmq4.WithDialerRetry(5 * time.Millisecond), zmq4.WithDialerMaxRetries(-1),
	}
	open := func(socket zmq4.Socket, port int) *channel {
		err = errors.Join(err, socket.Dial(c.address(port)))
		return &channel{Socket: socket, key: c.Key}
	}
	g.shell, g.control, g.stdin = open(zmq4.NewDealer(alive, options...),
		c.Shell), open(zmq4.NewDealer(alive, options...), c.Control), open(zmq4.NewDealer(alive, options...), c.Stdin)
	iopub := open(zmq4.NewSub(alive, options...), c.IOPub)
	if err != nil || iopub.SetOption(zmq4.OptionSubscribe, "") != nil {
		return nil, g.failure()
	}
	heard := make(chan struct{})
	hear := sync.OnceFunc(func() { close(heard) })
	go iopub.serve(func(m message) { hear(); published(m) })
	go g.stdin.serve(prompted)
	go g.shell.serve(func(message) {}) // the outputs say all that the replies do
	go g.control.serve(func(message) {})
	for {
		g.shell.send(message{}.child("kernel_info_request", object{}))
		select {
		case <-heard:
			return g, nil
		case <-g.ended:
			return nil, g.failure()
		case <-time.After(50 * time.Millisecond):
		}
	}
}

func (g *gonb) failure() error {
	log, _ := os.ReadFile(g.log) // there may be nothing more to say
	return fmt.Errorf("GoNB has ended:\n%s", log[max(0, len(log)-2000):])
}

func (g *gonb) stop() {
	g.control.send(message{}.child("shutdown_request", object{"restart": false}))
	select {
	case <-g.ended:
	case <-time.After(2 * time.Second):
		_ = g.process.Process.Kill() // it may have ended just now
	}
}
