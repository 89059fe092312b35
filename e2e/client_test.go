package e2e

import (
	"cmp"
	"crypto/hmac"
	"crypto/rand"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/go-zeromq/zmq4"
)

type object = map[string]any

// A client speaks Jupyter's protocol to a kernel, as JupyterLab would.
type client struct {
	t        *testing.T
	key      string
	sockets  map[string]zmq4.Socket
	received chan received
	answers  map[string]*answer
	log      string
	process  *os.Process
	ended    chan struct{}
	killed   bool
	// cellID is sent with each cell. While it stays the same, the kernel takes them for edits of one cell.
	cellID string
}

type received struct {
	kind, parent string
	content      object
}

// An answer is all that a request has brought so far.
type answer struct {
	text    string // the outputs as a page would now show them, each error after an !
	outputs []output
	reply   object
	idle    bool
	kinds   []string // of all its messages, with each status by its state
}

// An output that has an ID can be replaced later, as a note on a long wait is when the wait ends.
type output struct{ id, text string }

func (a *answer) show(shown output) {
	earlier := slices.IndexFunc(a.outputs, func(o output) bool { return o.id == shown.id })
	if shown.id != "" && earlier >= 0 {
		a.outputs[earlier] = shown
	} else {
		a.outputs = append(a.outputs, shown)
	}
	var text strings.Builder
	for _, o := range a.outputs {
		text.WriteString(o.text)
	}
	a.text = text.String()
}

// displayed returns what a display message shows.
func displayed(content object) output {
	data, _ := content["data"].(object)
	transient, _ := content["transient"].(object)
	id, _ := transient["display_id"].(string)
	for _, kind := range []string{"text/plain", "text/html"} {
		if data[kind] != nil {
			return output{id, fmt.Sprintln(data[kind])}
		}
	}
	return output{id: id}
}

// startKernel runs a checkout's kernel in its notebooks folder, until the test ends.
func startKernel(t *testing.T, checkout string, env ...string) *client {
	t.Helper()
	return startKernelWith(t, checkout, nil, env...)
}

// startKernelWith gives the kernel more options, which take the place of its own.
func startKernelWith(t *testing.T, checkout string, flags []string, env ...string) *client {
	t.Helper()
	dir := t.TempDir()
	mustRun(t, checkout, "env", "JUPYTER_DATA_DIR="+dir, command, "kernel", "install")
	var spec struct{ Argv []string }
	check(t, json.Unmarshal([]byte(read(t, filepath.Join(dir, "kernels", "hebbkit", "kernel.json"))), &spec))
	c := &client{
		t:        t,
		key:      rand.Text(),
		received: make(chan received, 1e4),
		answers:  map[string]*answer{},
		log:      filepath.Join(dir, "log"),
		cellID:   "only",
	}
	ports, connection := map[string]string{}, ""
	for _, name := range []string{"shell", "control", "stdin", "iopub", "hb"} {
		ports[name] = freePort(t)
		connection += fmt.Sprintf(`"%s_port": %s, `, name, ports[name])
	}
	file := filepath.Join(dir, "kernel-0.json")
	write(t, file, fmt.Sprintf(`{%s"transport": "tcp", "ip": "127.0.0.1", "key": %q}`, connection, c.key))
	kernel := exec.Command(
		"sh",
		slices.Concat([]string{"-c", `exec "$@" 2>"$0"`, c.log},
			spec.Argv[:len(spec.Argv)-1], flags, []string{file})...,
	)
	kernel.Dir, kernel.Env = filepath.Join(checkout, "notebooks"), append(kernel.Environ(), env...)
	check(t, kernel.Start())
	c.process, c.ended = kernel.Process, make(chan struct{})
	var status error
	go func() {
		status = kernel.Wait()
		close(c.ended)
	}()
	t.Cleanup(func() {
		_ = kernel.Process.Signal(syscall.SIGTERM)
		<-c.ended
		if status != nil && !c.killed || read(t, c.log) != "" {
			t.Errorf("the kernel ended with %v, and logged %q", status, read(t, c.log))
		}
	})
	options := []zmq4.Option{zmq4.WithID(zmq4.SocketIdentity("test")), zmq4.WithDialerMaxRetries(200)}
	c.sockets = map[string]zmq4.Socket{"iopub": zmq4.NewSub(t.Context(), options...)}
	for _, name := range []string{"shell", "control", "stdin"} {
		c.sockets[name] = zmq4.NewDealer(t.Context(), options...)
	}
	for name, socket := range c.sockets {
		check(t, socket.Dial("tcp://127.0.0.1:"+ports[name]))
		go c.listen(socket)
	}
	check(t, c.sockets["iopub"].SetOption(zmq4.OptionSubscribe, ""))
	eventually(t, "the kernel's outputs", func() bool {
		id := c.send("shell", "kernel_info_request", object{})
		c.await(id, func(a *answer) bool { return a.reply != nil })
		for !c.answers[id].idle && c.receive(time.Second) {
		}
		return c.answers[id].idle
	})
	return c
}

func (c *client) listen(socket zmq4.Socket) {
	for wire, err := socket.Recv(); err == nil; wire, err = socket.Recv() {
		var header, parent, content object
		parts := wire.Frames[len(wire.Frames)-4:]
		if json.Unmarshal(parts[0], &header) == nil && json.Unmarshal(parts[1], &parent) == nil &&
			json.Unmarshal(parts[3], &content) == nil {
			c.received <- received{fmt.Sprint(header["msg_type"]), fmt.Sprint(parent["msg_id"]), content}
		}
	}
}

func (c *client) send(channel, kind string, content object) (id string) {
	id = rand.Text()
	mac := hmac.New(sha256.New, []byte(c.key))
	frames := [][]byte{[]byte("<IDS|MSG>"), nil}
	for _, part := range []object{{"msg_id": id, "msg_type": kind}, {}, {"cellId": c.cellID}, content} {
		text, err := json.Marshal(part)
		check(c.t, err)
		mac.Write(text)
		frames = append(frames, text)
	}
	frames[1] = fmt.Appendf(nil, "%x", mac.Sum(nil))
	c.answers[id] = &answer{}
	check(c.t, c.sockets[channel].SendMulti(zmq4.NewMsgFrom(frames...)))
	return id
}

func (c *client) receive(within time.Duration) bool {
	select {
	case <-time.After(within):
		return false
	case m := <-c.received:
		a := c.answers[m.parent]
		if a == nil {
			return true
		}
		state, _ := m.content["execution_state"].(string)
		a.kinds = append(a.kinds, cmp.Or(state, m.kind))
		switch {
		case strings.HasSuffix(m.kind, "_reply"):
			a.reply = m.content
		case m.kind == "status":
			a.idle = m.content["execution_state"] == "idle"
		case m.kind == "stream":
			a.show(output{text: fmt.Sprint(m.content["text"])})
		case m.kind == "error":
			a.show(output{text: fmt.Sprint("!", m.content["evalue"])})
		case m.kind == "input_request":
			// GoNB starts to listen only after it has asked, so it can lose an answer that is quicker than a person's.
			time.Sleep(time.Second)
			c.send("stdin", "input_reply", object{"value": "typed"})
		case m.content["data"] != nil:
			a.show(displayed(m.content))
		}
		return true
	}
}

func (c *client) await(id string, happened func(*answer) bool) *answer {
	c.t.Helper()
	for !happened(c.answers[id]) {
		if !c.receive(patience) {
			c.t.Fatalf("gave up waiting, with %+v", c.answers[id])
		}
	}
	return c.answers[id]
}

func (c *client) finish(id string) *answer {
	c.t.Helper()
	return c.await(id, func(a *answer) bool { return a.idle && a.reply != nil })
}

func (c *client) start(code string) string {
	return c.send("shell", "execute_request", object{"code": code, "allow_stdin": true})
}

// want runs cells in turn. Each is followed by its outputs, in which … stands for any text.
func (c *client) want(cellsAndOutputs ...string) {
	c.t.Helper()
	for i := 0; i < len(cellsAndOutputs); i += 2 {
		code, want := cellsAndOutputs[i], cellsAndOutputs[i+1]
		a := c.finish(c.start(code))
		if !matches(strings.TrimSpace(a.text), want) || (a.reply["status"] == "error") != strings.Contains(want, "!") {
			c.t.Errorf("%s\nended with status %s and\n%s\nwant\n%s", code, a.reply["status"], a.text, want)
		}
	}
}

func matches(text, pattern string) bool {
	first, rest, wild := strings.Cut(pattern, "…")
	text, found := strings.CutPrefix(text, first)
	for i := 0; found && wild && i <= len(text); i++ {
		if matches(text[i:], rest) {
			return true
		}
	}
	return found && !wild && text == ""
}
