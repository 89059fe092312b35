package course

import (
	_ "embed"
	"encoding/csv"
	"fmt"
	"math"
	"strconv"
	"strings"
)

// key has a row for each exercise: its name, the answer, how near one must come, and a hint that points the way.
// A row stays after its exercise has left the course, since notebooks that users have edited still name it.
//
//go:embed key.csv
var key string

// mistakes has a row for each likely mistake: the exercise, the number that the mistake gives, and a hint about it.
// Its other two columns say what to replace in the solution to make the mistake, and a test does so.
//
//go:embed mistakes.csv
var mistakes string

type exercise struct {
	name, hint     string
	answer, within float64
}

func exerciseNamed(name string) (exercise, error) {
	for _, row := range rowsOf(key) {
		if row[0] == name {
			return exercise{name: name, answer: number(row[1]), within: number(row[2]), hint: row[3]}, nil
		}
	}
	return exercise{}, fmt.Errorf("there is no exercise %q: leave the first argument of Check as it was", name)
}

func (e exercise) near(answer, expected float64) bool {
	return math.Abs(answer-expected) <= e.within || answer == expected || math.IsNaN(answer) && math.IsNaN(expected)
}

// mistakeBehind returns the hint of the mistake that gives this answer, if any does.
func (e exercise) mistakeBehind(answer float64) string {
	for _, row := range rowsOf(mistakes) {
		if row[0] == e.name && e.near(answer, number(row[1])) {
			return row[2]
		}
	}
	return ""
}

// A test reads both files, so these two need not report errors.

func rowsOf(file string) [][]string {
	rows, _ := csv.NewReader(strings.NewReader(file)).ReadAll()
	return rows[1:]
}

func number(text string) float64 {
	value, _ := strconv.ParseFloat(text, 64)
	return value
}
