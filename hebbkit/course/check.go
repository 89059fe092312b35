package course

import (
	_ "embed"
	"encoding/csv"
	"fmt"
	"html"
	"math"
	"slices"
	"strconv"
	"strings"

	"hebbkit.local/hebbkit"
	"hebbkit.local/hebbkit/internal/display"
)

// key has a row for each exercise: its name, the answer, how near one must come, and a hint.
//
//go:embed key.csv
var key string

// Check says whether a number answers an exercise. If it does, Check shows the
// results that follow it, and if not, a hint. A wrong answer is no error, so Run All goes on.
func Check[T int | float64](exercise string, answer T, results ...any) {
	rows, _ := csv.NewReader(strings.NewReader(key)).ReadAll() // a test reads it too
	at := slices.IndexFunc(rows[1:], func(row []string) bool { return row[0] == exercise }) + 1
	if at == 0 {
		hebbkit.Show(fmt.Errorf("there is no exercise %q: leave the first argument of Check as it was", exercise))
	}
	want, _ := strconv.ParseFloat(rows[at][1], 64)
	within, _ := strconv.ParseFloat(rows[at][2], 64)
	if math.Abs(float64(answer)-want) <= within {
		say("#009e73", "Right", fmt.Sprintf("%.4g.", float64(answer)))
		hebbkit.Show(results...)
		return
	}
	say("#e69f00", "Not yet", fmt.Sprintf("you have %.4g. Hint: %s", float64(answer), rows[at][3]))
}

func say(colour, verdict, text string) {
	display.HTML(fmt.Sprintf(`<p style="border-left:4px solid %s;padding:0.3em 0.8em"><b>%s:</b> %s</p>`, colour, verdict, html.EscapeString(text)), verdict+": "+text)
}
