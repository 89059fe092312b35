// Package display puts tables, pictures and progress bars in front of the
// user: into the cell's output under GoNB, and as text anywhere else.
package display

import (
	"fmt"
	"os"
	"strings"
	"sync"

	"github.com/janpfeifer/gonb/gonbui"
	"github.com/janpfeifer/gonb/gonbui/protocol"
)

// NotRun starts the notice that stands in for a result whose public data is not to be had.
const NotRun = "Not run: "

// InNotebook reports whether the program is a notebook cell.
func InNotebook() bool { return gonbui.IsNotebook }

// InLab reports whether someone is watching the cell in JupyterLab, which sets
// a variable that nbconvert does not.
func InLab() bool { return InNotebook() && os.Getenv("JPY_SESSION_NAME") != "" }

// HTML shows html in a notebook, with plain as its text form, and prints plain
// anywhere else. An untrusted notebook keeps tags and inline styles, but drops
// <style>, <script> and <svg>.
func HTML(html, plain string) {
	if !InNotebook() {
		fmt.Println(strings.TrimSuffix(plain, "\n"))
		return
	}
	send(&protocol.DisplayData{Data: map[protocol.MIMEType]any{
		protocol.MIMETextHTML:  html,
		protocol.MIMETextPlain: plain,
	}})
}

// PNG shows a picture in a notebook, width CSS pixels wide, with alt as its
// text form. It does nothing anywhere else.
func PNG(png []byte, width int, alt string) {
	if !InNotebook() {
		return
	}
	send(pngData("", png, width, alt))
}

// pngData replaces the display with the given ID, if there is one.
func pngData(id string, png []byte, width int, alt string) *protocol.DisplayData {
	return &protocol.DisplayData{
		DisplayID: id,
		Data: map[protocol.MIMEType]any{
			protocol.MIMEImagePNG:  png,
			protocol.MIMETextPlain: alt,
		},
		Metadata: map[string]any{string(protocol.MIMEImagePNG): map[string]int{"width": width}},
	}
}

var sending sync.Mutex

// send publishes data after everything printed so far, and returns once the
// kernel has it, so that neither later printing nor the program's exit can
// overtake it.
func send(data *protocol.DisplayData) {
	sending.Lock()
	defer sending.Unlock()
	awaitPrinted(os.Stdout)
	gonbui.SendData(data)
	gonbui.Sync()
}
