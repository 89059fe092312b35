package table

import (
	"runtime"
	"strings"

	"hebbkit.local/hebbkit/internal/work"
)

// A long file is cut at line breaks into a stretch for each core. A later stretch is read on the guess that
// it starts with an ordinary row. If that is wrong, or it has anything to report, it is read again in its turn.
// So the cutting never changes the result.

// shortestStretch repays the start of another reader.
var shortestStretch = 64 << 10

// readBody reads all the rows below the header. A sample of them says how much room each column needs.
func (d *delimited) readBody(sample []row) error {
	readers := d.cut()
	starts := work.Each(readers, func(r *delimited) int { return r.at })
	errs := work.Map(readers, func(r *delimited) error {
		r.makeRoom(sample)
		return r.readRows()
	})
	if errs[0] != nil {
		return errs[0]
	}
	for i := 1; i < len(readers); i++ {
		guessedRight := d.at == starts[i] && d.from == nil && !d.inFooter && !d.afterBlank
		if !guessedRight || errs[i] != nil || readers[i].table.notices != nil {
			break
		}
		d.adopt(readers[i])
	}
	d.end = len(d.text)
	return d.readRows()
}

// cut returns d itself for the first stretch, and a new reader for each of the others.
func (d *delimited) cut() []*delimited {
	readers, left := []*delimited{d}, len(d.text)-d.at
	d.end = len(d.text)
	if d.format.LastRow > 0 {
		return readers
	}
	n := min(runtime.GOMAXPROCS(0), left/shortestStretch)
	for i := 1; i < n; i++ {
		latest := readers[len(readers)-1]
		from := max(latest.at, d.at+left/n*i)
		lineBreak := strings.IndexByte(d.text[from:], '\n')
		if lineBreak < 0 {
			break
		}
		next := *latest
		next.splitter = newSplitter(d.text, d.separator)
		next.table = &Table{}
		next.at = from + lineBreak + 1
		next.crlf = strings.HasSuffix(d.text[:next.at], "\r\n")
		latest.end = next.at
		readers = append(readers, &next)
	}
	return readers
}

// adopt takes over the rows of the stretch that comes next.
func (d *delimited) adopt(next *delimited) {
	for _, number := range next.table.rows {
		d.table.rows = append(d.table.rows, int32(d.number)+number)
	}
	for i := range d.packers {
		d.packers[i].addAll(next.packers[i])
	}
	d.number += next.number
	d.at, d.crlf, d.afterBlank = next.at, next.crlf, next.afterBlank
}
