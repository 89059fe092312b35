package table

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"strings"
	"unicode/utf8"

	"golang.org/x/net/html/charset"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// maxRowBytes bounds a row, and so the memory that any file can claim. It is
// also how much of the file is examined for its layout.
const maxRowBytes = 4 << 20

var (
	errEmpty   = errors.New("the file is empty")
	errNotText = errors.New("this is not a text table; from a spreadsheet, save it as .xlsx or CSV UTF-8")
)

// An input is the file's text.
type input struct {
	text     io.Reader
	crOnly   bool // lines end as Excel for Mac used to end them
	sinceRow int
	decoder  *encoding.Decoder
}

// openInput also returns the whole lines with which the text begins.
func openInput(file io.Reader) (*input, []byte, error) {
	text := transform.NewReader(file, unicode.BOMOverride(transform.Nop))
	sample, err := io.ReadAll(io.LimitReader(text, maxRowBytes))
	if err != nil {
		return nil, nil, err
	}
	if bytes.IndexByte(sample, 0) >= 0 {
		return nil, nil, errNotText
	}
	in := &input{text: io.MultiReader(bytes.NewReader(sample), text), crOnly: bytes.IndexByte(sample, '\n') < 0}
	in.endLines(sample)
	if len(sample) == maxRowBytes {
		if sample = sample[:bytes.LastIndexByte(sample, '\n')+1]; len(sample) == 0 {
			return nil, nil, errLongRow()
		}
	}
	return in, sample, nil
}

func errLongRow() error {
	return fmt.Errorf("a row is longer than the limit of %d MB, or has an unclosed quotation mark", maxRowBytes>>20)
}

func (in *input) Read(p []byte) (int, error) {
	if in.sinceRow > maxRowBytes {
		return 0, errLongRow()
	}
	n, err := in.text.Read(p)
	in.sinceRow += n
	in.endLines(p[:n])
	return n, err
}

func (in *input) endLines(text []byte) {
	if in.crOnly {
		copy(text, bytes.ReplaceAll(text, []byte("\r"), []byte("\n")))
	}
}

// clean decodes and trims cells in place.
func (in *input) clean(cells []string) {
	for i, cell := range cells {
		if !isASCII(cell) {
			cell = in.decode(strings.TrimPrefix(cell, "\ufeff")) // a joined file brings its byte-order mark
		}
		cells[i] = unwrap(strings.TrimSpace(cell))
	}
}

// unwrap takes the value out of a list of one, as PsychoPy writes a response: [0.5] or ['f'].
func unwrap(cell string) string {
	if len(cell) < 2 || cell[0] != '[' || cell[len(cell)-1] != ']' {
		return cell
	}
	inner := cell[1 : len(cell)-1]
	if strings.Contains(inner, ",") {
		return cell
	}
	if text := strings.TrimPrefix(inner, "u"); len(text) > 2 && (text[0] == '\'' || text[0] == '"') && text[len(text)-1] == text[0] {
		return text[1 : len(text)-1]
	}
	if inner == "" || IsNumber(inner) {
		return inner
	}
	return cell
}

// decode shows charset the first accented cell rather than the start of the
// file, because it looks at only 1,024 bytes and takes plain ASCII for Windows-1252.
func (in *input) decode(cell string) string {
	if in.decoder == nil {
		e, _, _ := charset.DetermineEncoding([]byte(strings.TrimLeftFunc(cell, func(r rune) bool { return r < utf8.RuneSelf })+"\n"), "")
		in.decoder = e.NewDecoder()
	}
	text, _ := in.decoder.String(cell) // these decoders never fail
	return strings.ToValidUTF8(text, "\uFFFD")
}

func isASCII(s string) bool {
	for i := range len(s) {
		if s[i] >= utf8.RuneSelf {
			return false
		}
	}
	return true
}
