package course

import (
	"encoding/csv"
	"math"
	"strconv"
	"strings"
	"testing"
)

func ExampleCheck() {
	Check("first-function", 1.25)
	Check("first-function", 1250, "shown")
	// Output:
	// Not yet. You have 1.25. Hint: A second has 1,000 milliseconds, and * multiplies.
	// Right.
	// shown
}

func TestEveryExerciseHasOneAnswerAndAHint(t *testing.T) {
	rows, err := csv.NewReader(strings.NewReader(key)).ReadAll()
	if err != nil {
		t.Fatal(err)
	}
	seen := map[string]bool{}
	for _, row := range rows[1:] {
		answer, errAnswer := strconv.ParseFloat(row[1], 64)
		within, errWithin := strconv.ParseFloat(row[2], 64)
		if seen[row[0]] || errAnswer != nil || errWithin != nil || math.IsNaN(answer) || within < 0 || row[3] == "" {
			t.Errorf("%q is repeated or incomplete", row)
		}
		seen[row[0]] = true
	}
}
