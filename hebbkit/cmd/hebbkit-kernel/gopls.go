package main

import (
	"bufio"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/textproto"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"time"
	"unicode/utf16"
)

// A gopls is Go's language server, started when it is first asked. GoNB's own
// connection to one waits 12 seconds, and takes only cells that parse.
type gopls struct {
	program string

	mu       sync.Mutex
	process  *exec.Cmd
	requests io.Writer
	replies  *bufio.Reader
	serial   int
}

// installed is false during the first start, when JupyterLab opens before gopls has been built.
func (g *gopls) installed() bool {
	_, err := os.Stat(g.program)
	return err == nil
}

// ask puts a question about a place in a file, which exists only for gopls.
func (g *gopls) ask(module, method, code string, offset int, answer any) (err error) {
	g.mu.Lock()
	defer g.mu.Unlock()
	document := object{"uri": fileURL(filepath.Join(module, "typing", "main.go"))}
	if g.process == nil {
		err = g.start(module, document["uri"])
	}
	if err == nil {
		document["version"] = g.serial
		g.send(object{
			"method": "textDocument/didChange",
			"params": object{"textDocument": document, "contentChanges": []object{{"text": code}}},
		})
		line := code[strings.LastIndex(code[:offset], "\n")+1 : offset]
		position := object{"line": strings.Count(code[:offset], "\n"), "character": len(utf16.Encode([]rune(line)))}
		err = g.call(method, object{"textDocument": document, "position": position}, answer)
	}
	if err != nil {
		g.kill() // the next question starts afresh
	}
	return err
}

func fileURL(path string) string { return (&url.URL{Scheme: "file", Path: path}).String() }

func (g *gopls) start(module string, document any) error {
	process := exec.Command(g.program)
	process.Dir = module
	process.Env = append(os.Environ(), "GOPROXY=off", "GOTELEMETRY=off")
	requests, errIn := process.StdinPipe()
	replies, errOut := process.StdoutPipe()
	if err := errors.Join(errIn, errOut, os.MkdirAll(filepath.Join(module, "typing"), 0o755),
		process.Start()); err != nil {
		return err
	}
	g.process, g.requests, g.replies = process, requests, bufio.NewReader(replies)
	err := g.call("initialize", object{
		"rootUri":      fileURL(module),
		"capabilities": object{"textDocument": object{"hover": object{"contentFormat": []string{"markdown"}}}},
		"initializationOptions": object{
			"completeUnimported": false,
			"deepCompletion":     false,
			"linksInHover":       false,
			"diagnosticsTrigger": "Save",
			"matcher":            "CaseInsensitive",
		},
	}, new(any))
	g.send(object{"method": "initialized", "params": object{}})
	g.send(object{
		"method": "textDocument/didOpen",
		"params": object{
			"textDocument": object{"uri": document, "languageId": "go", "version": 0, "text": "package main\n"},
		},
	})
	return err
}

func (g *gopls) send(content object) {
	content["jsonrpc"] = "2.0"
	body := encode(content)
	_, _ = fmt.Fprintf(g.requests, "Content-Length: %d\r\n\r\n%s", len(body), body) // reading the reply will fail too
}

// call leaves answer as it is if gopls has none.
func (g *gopls) call(method string, params object, answer any) error {
	process := g.process.Process
	defer time.AfterFunc(time.Minute, func() { _ = process.Kill() }).Stop()
	g.serial++
	g.send(object{"id": g.serial, "method": method, "params": params})
	for {
		header, err := textproto.NewReader(g.replies).ReadMIMEHeader()
		if err != nil {
			return err
		}
		size, _ := strconv.Atoi(header.Get("Content-Length")) // an empty body fails below
		body := make([]byte, size)
		var reply struct {
			ID     any
			Method string
			Result json.RawMessage
		}
		if _, err := io.ReadFull(g.replies, body); err != nil || json.Unmarshal(body, &reply) != nil {
			return errors.New("gopls is not understood")
		}
		switch {
		case reply.Method == "" && reply.Result != nil:
			return json.Unmarshal(reply.Result, answer)
		case reply.Method == "":
			return nil
		case reply.ID != nil: // it waits for some answer to its own questions
			g.send(object{"id": reply.ID, "result": nil})
		}
	}
}

// stop makes the next question see the files as they are now.
func (g *gopls) stop() {
	g.mu.Lock()
	defer g.mu.Unlock()
	g.kill()
}

func (g *gopls) kill() {
	if g.process != nil {
		_ = g.process.Process.Kill() // it may have ended already
		_ = g.process.Wait()
		g.process = nil
	}
}
