package display

import (
	"fmt"
	"html"
	"io"
	"os"
	"strings"

	"golang.org/x/term"
)

// A bar is a place where progress can be drawn.
type bar interface {
	// draw takes the time left as words to append, which may be none.
	draw(percent int, left string)
	erase()
}

// watchedBar returns the bar that the user can see, or nil if nobody is watching.
func watchedBar(label string) bar {
	switch {
	case InLab():
		return notebookBar{label: label, id: newID()}
	case !InNotebook() && term.IsTerminal(int(os.Stderr.Fd())):
		return terminalBar{label: label, out: os.Stderr}
	}
	return nil
}

type notebookBar struct{ label, id string }

func (b notebookBar) draw(percent int, left string) {
	// A page that was saved and loaded again keeps the bar, and cannot know that it is dead. So every bar says this.
	const ifDead = `<br><small style="color:#777">If this bar has stopped, ` +
		`as it does when the page is reloaded, run the cell again.</small>`
	send(Record{ID: b.id, Data: map[string]any{
		"text/html": fmt.Sprintf(`<progress max="100" value="%d" style="width:16em"></progress> %s, %[1]d%%%[3]s`,
			percent, html.EscapeString(b.label), left) + ifDead,
	}})
}

// erase replaces the bar by a display with no data, which takes up no room.
func (b notebookBar) erase() { send(Record{ID: b.id}) }

type terminalBar struct {
	label string
	out   io.Writer
}

const clearLine = "\r\x1b[K"

func (b terminalBar) draw(percent int, left string) {
	const width = 25
	filled := strings.Repeat("=", percent*width/100)
	_, _ = fmt.Fprintf(b.out, "%s[%-*s] %3d%% %.*s%s", clearLine, width, filled, percent, 44-len(left), b.label, left)
}

func (b terminalBar) erase() { _, _ = io.WriteString(b.out, clearLine) }
