package frame

import (
	"fmt"
	"html"
	"iter"
	"math"
	"slices"
	"strconv"
	"strings"
	"text/tabwriter"

	"github.com/go-gota/gota/dataframe"
)

const (
	shortRows = 40        // are shown whole
	endRows   = 5         // are shown at each end of a longer frame
	tableRows = 2000      // past which a browser lays out text much faster than a table
	mostCells = 3_000_000 // past which it would hang
)

// Render lays a frame out for reading, as HTML and as plain text. A long frame is
// shown by its ends, or in a box that scrolls if it is one that Head returned.
func Render(df dataframe.DataFrame) (page, plain string, err error) {
	rows, caption, cut := df.Nrow(), "", false
	if rows == 0 {
		caption = "no rows"
	} else if rows > shortRows && df.Err == nil {
		caption = fmt.Sprintf("%d rows", rows)
		if !isShownWhole(df) {
			cut = true
			caption = fmt.Sprintf("%d rows. To see them all: hebbkit.Head(frame, %[1]d)", rows)
			df = Subset(df, slices.Delete(Rows(rows), endRows, rows-endRows))
		}
	}
	if df.Nrow()*df.Ncol() > mostCells {
		return "", "", fmt.Errorf("%d rows of %d columns are over the %d cells that can be shown: "+
			"take fewer, or Save them", rows, df.Ncol(), mostCells)
	}
	columns, err := Columns(df, df.Names()...)
	if err != nil {
		return "", "", err
	}
	cells := make([][]string, len(columns))
	for i, c := range columns {
		cells[i] = append([]string{c.Name}, c.readable()...)
		if cut {
			cells[i] = slices.Insert(cells[i], 1+endRows, "…")
		}
	}
	plain = aligned(cells)
	if df.Nrow() > tableRows {
		page = `<pre style="white-space:pre;width:max-content">` + html.EscapeString(plain) + "</pre>"
	} else {
		page = htmlTable(columns, cells)
	}
	if df.Nrow() > shortRows {
		page = `<div style="max-height:30em;overflow:auto">` + page + "</div>"
	}
	if caption != "" {
		page, plain = page+"\n<p><small>"+caption+"</small></p>", plain+"\n("+caption+")"
	}
	return page, plain, nil
}

// lines turns columns of cells into rows.
func lines(cells [][]string) iter.Seq2[int, []string] {
	return func(yield func(int, []string) bool) {
		line := make([]string, len(cells))
		for row := 0; len(cells) > 0 && row < len(cells[0]); row++ {
			for i := range cells {
				line[i] = cells[i][row]
			}
			if !yield(row, line) {
				return
			}
		}
	}
}

func aligned(cells [][]string) string {
	var text strings.Builder
	table := tabwriter.NewWriter(&text, 0, 0, 2, ' ', 0)
	for _, line := range lines(cells) {
		_, _ = fmt.Fprintln(table, strings.Join(line, "\t")) // a strings.Builder cannot fail
	}
	_ = table.Flush()
	return strings.TrimRight(text.String(), "\n")
}

func htmlTable(columns []Column, cells [][]string) string {
	var markup strings.Builder
	markup.WriteString("<table>\n<thead>")
	for row, line := range lines(cells) {
		tag, after := "td", ""
		if row == 0 {
			tag, after = "th", "</thead>\n<tbody>\n"
		}
		markup.WriteString("<tr>")
		for i, cell := range line {
			align := "left"
			if columns[i].Numeric() {
				align = "right;white-space:nowrap"
			}
			fmt.Fprintf(&markup, `<%s style="text-align:%s">%s</%[1]s>`, tag, align, Escape(cell))
		}
		markup.WriteString("</tr>\n" + after)
	}
	return markup.String() + "</tbody>\n</table>"
}

var mathless = strings.NewReplacer("$", "<span>$</span>", `\`, `<span>\</span>`)

// Escape makes text inert in HTML. The spans stop Jupyter reading $…$ or \(…\) as maths.
func Escape(text string) string { return mathless.Replace(html.EscapeString(text)) }

// readable gives a column's numbers the same number of decimals, at most four,
// and never shows a small number as 0.
func (c Column) readable() []string {
	if !c.Numeric() {
		return c.Text
	}
	decimals := 0
	for _, v := range c.Numbers {
		_, fraction, _ := strings.Cut(strconv.FormatFloat(v, 'f', 4, 64), ".")
		decimals = max(decimals, len(strings.TrimRight(fraction, "0")))
	}
	cells := make([]string, len(c.Numbers))
	for row, v := range c.Numbers {
		switch size := math.Abs(v); {
		case math.IsNaN(v):
			cells[row] = "n/a"
		case size != 0 && (size < 1e-4 || size >= 1e12):
			cells[row] = strconv.FormatFloat(v, 'e', 1, 64)
		default:
			cells[row] = strconv.FormatFloat(v+0, 'f', decimals, 64)
		}
	}
	return cells
}
