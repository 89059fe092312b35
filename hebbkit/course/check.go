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

	"github.com/go-gota/gota/dataframe"

	"hebbkit.local/hebbkit"
	"hebbkit.local/hebbkit/internal/display"
)

// key has a row for each exercise: its name, the answer, how near one must come, and a hint.
//
//go:embed key.csv
var key string

// Check says whether a number answers an exercise. If it does, Check shows the results
// that follow it, and if not, a folded hint. Without results, it shows the number.
// A wrong answer is no error, so Run All goes on.
func Check[T int | float64](exercise string, answer T, results ...any) {
	rows, _ := csv.NewReader(strings.NewReader(key)).ReadAll() // a test reads it too
	at := slices.IndexFunc(rows[1:], func(row []string) bool { return row[0] == exercise }) + 1
	if at == 0 {
		hebbkit.Show(fmt.Errorf("there is no exercise %q: leave the first argument of Check as it was", exercise))
	}
	for _, result := range results {
		if df, ok := result.(dataframe.DataFrame); ok && df.Err != nil { // such as a mistyped column
			hebbkit.Show(df)
			return
		}
	}
	want, _ := strconv.ParseFloat(rows[at][1], 64)
	within, _ := strconv.ParseFloat(rows[at][2], 64)
	number := ""
	if len(results) == 0 {
		number = fmt.Sprintf(" You have %.4g.", float64(answer))
	}
	const box = `<div style="border-left:4px solid %s;padding:0.3em 0.8em"><b>%s</b>%s</div>`
	if math.Abs(float64(answer)-want) <= within {
		display.HTML(fmt.Sprintf(box, "#009e73", "Right.", number), "Right."+number)
		hebbkit.Show(results...)
		return
	}
	folded := "<details><summary>Hint</summary>" + html.EscapeString(rows[at][3]) + "</details>"
	display.HTML(fmt.Sprintf(box, "#e69f00", "Not yet.", number+folded), "Not yet."+number+" Hint: "+rows[at][3])
}
