package course

import (
	"fmt"
	"html"

	"github.com/go-gota/gota/dataframe"

	"hebbkit.local/hebbkit"
	"hebbkit.local/hebbkit/internal/display"
)

// Check says whether a number answers an exercise. If the number is that of a likely mistake, it says what
// the mistake is. For any other wrong number it offers a folded hint. Right or wrong, it then shows
// the learner's own results, or the number if there are none. A wrong answer is no error, so Run All goes on.
func Check[T int | float64](name string, answer T, results ...any) {
	e, err := exerciseNamed(name)
	if err != nil {
		hebbkit.Show(err)
		return
	}
	for _, result := range results {
		if df, ok := result.(dataframe.DataFrame); ok && df.Err != nil { // such as a mistyped column
			hebbkit.Show(df)
			return
		}
	}
	right, own := e.near(float64(answer), e.answer), ""
	if len(results) == 0 {
		own = fmt.Sprintf(" You have %.4g.", float64(answer))
	} else if !right {
		own = " Your result so far is below."
	}
	const green, orange = "#009e73", "#e69f00"
	switch mistake := e.mistakeBehind(float64(answer)); {
	case right:
		say(green, "Right.", own, "")
	case mistake != "":
		say(orange, "Not yet.", own+" "+mistake, "")
	default:
		say(orange, "Not yet.", own, e.hint)
	}
	for _, result := range results {
		// The figure of an unfinished exercise may lack a column, which must not end Run All.
		if figure, ok := result.(hebbkit.Figure); ok && !right && figure.Err() != nil {
			result = fmt.Sprintf("You have %.4g, and there is no picture yet: %v", float64(answer), figure.Err())
		}
		hebbkit.Show(result)
	}
}

func say(colour, verdict, text, hint string) {
	markup, plain := html.EscapeString(text), verdict+text
	if hint != "" {
		markup += "<details><summary>Hint</summary>" + html.EscapeString(hint) + "</details>"
		plain += " Hint: " + hint
	}
	const box = `<div style="border-left:4px solid %s;padding:0.3em 0.8em"><b>%s</b>%s</div>`
	display.HTML(fmt.Sprintf(box, colour, verdict, markup), plain)
}
