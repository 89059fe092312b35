package main

import (
	"crypto/hmac"
	"crypto/rand"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"slices"
	"sync"
	"time"

	"github.com/go-zeromq/zmq4"
)

type object = map[string]any

// A connection is the file in which Jupyter says where a kernel must listen.
type connection struct {
	Transport string `json:"transport"`
	IP        string `json:"ip"`
	Scheme    string `json:"signature_scheme"`
	Key       string `json:"key"`
	Shell     int    `json:"shell_port"`
	Control   int    `json:"control_port"`
	Stdin     int    `json:"stdin_port"`
	IOPub     int    `json:"iopub_port"`
	Heartbeat int    `json:"hb_port"`
}

func (c connection) address(port int) string {
	if c.Transport == "ipc" {
		return fmt.Sprintf("ipc://%s-%d", c.IP, port)
	}
	return fmt.Sprintf("tcp://%s:%d", c.IP, port)
}

// A message is one of Jupyter's, with its parts left as JSON until they are needed.
type message struct {
	route                             [][]byte
	header, parent, metadata, content []byte
	kind, id, parentID                string
}

const delimiter = "<IDS|MSG>"

var session = rand.Text()

// child makes a reply to m, or an output of it.
func (m message) child(kind string, content any) message {
	id := rand.Text()
	header := object{
		"msg_id":   id,
		"msg_type": kind,
		"session":  session,
		"username": "kernel",
		"version":  "5.4",
		"date":     time.Now().UTC().Format("2006-01-02T15:04:05.000000Z"),
	}
	if m.header == nil {
		m.header = []byte("{}")
	}
	return message{
		route:    m.route,
		header:   encode(header),
		parent:   m.header,
		metadata: []byte("{}"),
		content:  encode(content),
		kind:     kind,
		id:       id,
	}
}

func encode(value any) []byte {
	text, _ := json.Marshal(value) // cannot fail for what was JSON, text or numbers
	return text
}

// read leaves what is malformed or absent at its default.
func (m message) read(content any) { _ = json.Unmarshal(m.content, content) }

// A channel is a socket that signs what it sends, and takes only what is signed.
type channel struct {
	zmq4.Socket
	key     string
	sending sync.Mutex
}

func (c *channel) sign(parts [][]byte) []byte {
	if c.key == "" {
		return nil
	}
	mac := hmac.New(sha256.New, []byte(c.key))
	for _, part := range parts {
		mac.Write(part)
	}
	return fmt.Appendf(nil, "%x", mac.Sum(nil))
}

// send drops a message whose reader has gone.
func (c *channel) send(m message) {
	parts := [][]byte{m.header, m.parent, m.metadata, m.content}
	c.sending.Lock()
	defer c.sending.Unlock()
	_ = c.SendMulti(zmq4.NewMsgFrom(slices.Concat(m.route, [][]byte{[]byte(delimiter), c.sign(parts)}, parts)...))
}

// serve handles messages in order, for as long as the program runs.
func (c *channel) serve(handle func(message)) {
	for {
		wire, err := c.Recv()
		if err != nil { // a peer has left
			time.Sleep(10 * time.Millisecond)
			continue
		}
		at := slices.IndexFunc(wire.Frames, func(frame []byte) bool { return string(frame) == delimiter })
		if at < 0 || len(wire.Frames) < at+6 {
			continue
		}
		parts := wire.Frames[at+2 : at+6]
		var header, parent struct {
			ID   string `json:"msg_id"`
			Kind string `json:"msg_type"`
		}
		if hmac.Equal(c.sign(parts), wire.Frames[at+1]) && json.Unmarshal(parts[0], &header) == nil &&
			json.Unmarshal(parts[1], &parent) == nil {
			handle(message{wire.Frames[:at], parts[0], parts[1], parts[2], parts[3], header.Kind, header.ID, parent.ID})
		}
	}
}
