package frame

import (
	"fmt"
	"html"
	"math"
	"strconv"
	"strings"
	"text/tabwriter"

	"github.com/go-gota/gota/dataframe"
)

// Render lays a frame out for reading, as HTML and as plain text. A frame of
// more than maxRows rows is shown by its first few.
func Render(df dataframe.DataFrame, maxRows int) (page, plain string, err error) {
	const firstRows = 6
	shown, caption := df.Nrow(), ""
	if shown > maxRows {
		shown, caption = firstRows, fmt.Sprintf("first %d of %d rows", firstRows, shown)
		df = df.Subset(Rows(shown))
	} else if shown == 0 {
		caption = "no rows"
	}
	columns, err := Columns(df, df.Names()...)
	if err != nil {
		return "", "", err
	}
	var markup, text strings.Builder
	aligned := tabwriter.NewWriter(&text, 0, 0, 2, ' ', 0)
	line := func(tag string, cell func(Column) string) {
		markup.WriteString("<tr>")
		cells := make([]string, len(columns))
		for i, c := range columns {
			cells[i] = cell(c)
			align := "left"
			if c.Numeric() {
				align = "right;white-space:nowrap"
			}
			fmt.Fprintf(&markup, `<%s style="text-align:%s">%s</%[1]s>`, tag, align, Escape(cells[i]))
		}
		markup.WriteString("</tr>\n")
		_, _ = fmt.Fprintln(aligned, strings.Join(cells, "\t")) // a strings.Builder cannot fail
	}
	markup.WriteString("<table>\n<thead>")
	line("th", func(c Column) string { return c.Name })
	markup.WriteString("</thead>\n<tbody>\n")
	for row := range shown {
		line("td", func(c Column) string { return c.readable(row) })
	}
	markup.WriteString("</tbody>\n</table>")
	err = aligned.Flush()
	if caption != "" {
		markup.WriteString("\n<p><small>" + caption + "</small></p>")
		text.WriteString("(" + caption + ")\n")
	}
	return markup.String(), strings.TrimRight(text.String(), "\n"), err
}

// Escape makes text inert in HTML. The spans stop Jupyter reading $…$ or \(…\) as maths.
func Escape(text string) string {
	return strings.NewReplacer("$", "<span>$</span>", `\`, `<span>\</span>`).Replace(html.EscapeString(text))
}

// readable gives a column's numbers the same number of decimals, at most four,
// and never shows a small number as 0.
func (c Column) readable(row int) string {
	if !c.Numeric() {
		return c.Text[row]
	}
	v := c.Numbers[row]
	switch size := math.Abs(v); {
	case math.IsNaN(v):
		return "n/a"
	case size != 0 && (size < 1e-4 || size >= 1e12):
		return strconv.FormatFloat(v, 'e', 1, 64)
	}
	decimals := 0
	for _, other := range c.Numbers {
		_, fraction, _ := strings.Cut(strconv.FormatFloat(other, 'f', 4, 64), ".")
		decimals = max(decimals, len(strings.TrimRight(fraction, "0")))
	}
	return strconv.FormatFloat(v+0, 'f', decimals, 64)
}
