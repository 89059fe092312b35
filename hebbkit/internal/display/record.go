package display

import (
	"encoding/base64"
	"encoding/json"
	"os"
	"strings"
)

// A Record is one output of a cell. It travels to the kernel as a line among what
// the cell prints, which keeps the two in order and links no client into the cell.
type Record struct {
	ID             string // a later record with the same one takes this one's place
	Data, Metadata map[string]any
	Sliders        string // the ID of sliders that begin to play
}

// recordMark starts a record's line. The rest is base64, as GoNB may cut the
// stream in the middle of a character.
const recordMark = "\x1e"

// kernel stays the cell's first output, even if a user's code replaces os.Stdout.
var kernel = os.Stdout

func send(r Record) {
	text, _ := json.Marshal(r) // cannot fail for text, bytes and whole numbers
	_, _ = kernel.WriteString(recordMark + base64.StdEncoding.EncodeToString(text) + "\n")
}

// A Decoder separates the records in a cell's output from its text.
type Decoder struct{ held strings.Builder }

// Decode takes the next piece of the output.
func (d *Decoder) Decode(piece string, text func(string), record func(Record)) {
	for piece != "" {
		if d.held.Len() == 0 {
			before, after, found := strings.Cut(piece, recordMark)
			text(before)
			if !found {
				return
			}
			d.held.WriteString(recordMark)
			piece = after
		}
		line, after, ended := strings.Cut(piece, "\n")
		d.held.WriteString(line)
		if !ended {
			return
		}
		var r Record
		whole := d.Rest()
		start := strings.LastIndex(whole, recordMark) // the cell may print marks of its own
		content, err := base64.StdEncoding.DecodeString(whole[start+1:])
		if err == nil && json.Unmarshal(content, &r) == nil {
			text(whole[:start])
			record(r)
		} else {
			text(whole + "\n")
		}
		piece = after
	}
}

// Rest gives up what looked like the start of a record.
func (d *Decoder) Rest() string {
	defer d.held.Reset()
	return d.held.String()
}
