package course

import (
	"math"
	"strconv"
	"testing"
)

func ExampleCheck() {
	Check("first-function", 1.25)
	Check("first-function", 0.00125)
	Check("first-function", 7, "your own result")
	Check("first-function", 1250)
	// Output:
	// Not yet. You have 1.25. Hint: How many milliseconds are there in one second? In Go, * multiplies.
	// Not yet. You have 0.00125. That divides. A time has more milliseconds than seconds.
	// Not yet. Your result so far is below. Hint: How many milliseconds are there in one second? In Go, * multiplies.
	// your own result
	// Right. You have 1250.
}

func TestEveryExerciseHasOneAnswerAndAHint(t *testing.T) {
	seen := map[string]bool{}
	for _, row := range rowsOf(key) {
		answer, errAnswer := strconv.ParseFloat(row[1], 64)
		within, errWithin := strconv.ParseFloat(row[2], 64)
		if seen[row[0]] || errAnswer != nil || errWithin != nil || math.IsNaN(answer) || within < 0 || row[3] == "" {
			t.Errorf("%q is repeated or incomplete", row)
		}
		seen[row[0]] = true
	}
}

func TestEveryMistakeIsWrongAndGetsItsOwnHint(t *testing.T) {
	for _, row := range rowsOf(mistakes) {
		e, errName := exerciseNamed(row[0])
		gives, errNumber := strconv.ParseFloat(row[1], 64)
		if errName != nil || errNumber != nil || e.near(gives, e.answer) || e.mistakeBehind(gives) != row[2] {
			t.Errorf("%q is incomplete, or is taken for another answer", row)
		}
	}
}
