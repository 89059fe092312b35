package dataset

import (
	"errors"
	"slices"
)

// fewest is how many repeats of a condition make a pattern, and not chance.
const fewest = 5

var errScreens = errors.New("the file seems to have a row for each screen of a trial, " +
	"and it is unclear which rows are trials; keep only the rows of the response screen")

// oneRowPerTrial returns the rows that stand for trials. Gorilla and E-Prime can
// write a row for each screen, and a fixation cross is not a missed trial. Each
// stretch of training or test is judged alone, since only one may have feedback.
func oneRowPerTrial(rows []Trial) (kept []int, blame int, err error) {
	kept = make([]int, 0, len(rows))
	for start := 0; start < len(rows); {
		end := start + 1
		for end < len(rows) && rows[end].Test == rows[start].Test {
			end++
		}
		screens, ok := screensPerTrial(rows[start:end])
		if !ok || screens == 1 && hasOutcomeRows(rows[start:end]) {
			return nil, start, errScreens
		}
		for ; start < end; start += screens {
			own := rows[start : start+screens]
			response := max(0, slices.IndexFunc(own, answered))
			differs := func(t Trial) bool { return answered(t) && t.Choice != own[response].Choice }
			if slices.ContainsFunc(own, differs) {
				return nil, start, errScreens
			}
			kept = append(kept, start+response)
		}
	}
	return kept, 0, nil
}

// hasOutcomeRows is true if most rows without an answer repeat the answered row
// before them, as a screen shown after some answers does, though answers seldom repeat.
func hasOutcomeRows(rows []Trial) bool {
	var blanks, echoes, repeats int
	for i := 1; i < len(rows); i++ {
		again := answered(rows[i-1]) && rows[i].Condition() == rows[i-1].Condition()
		if !answered(rows[i]) {
			blanks++
		}
		if again && answered(rows[i]) {
			repeats++
		} else if again {
			echoes++
		}
	}
	return echoes >= fewest && 2*echoes > blanks && 4*repeats < len(rows)-blanks
}

func answered(t Trial) bool { return t.Choice != Missed }

// screensPerTrial is more than 1 if every condition fills that many rows in
// turn, of which one never has an answer. It fails if nearly all answers have an
// unanswered twin beside them, but in no such pattern.
func screensPerTrial(rows []Trial) (screens int, ok bool) {
	var stretches, withAnswer, withBlank int
	for start := 0; start < len(rows); stretches++ {
		length := 1
		for start+length < len(rows) && rows[start+length].Condition() == rows[start].Condition() {
			length++
		}
		if own := rows[start : start+length]; slices.ContainsFunc(own, answered) {
			withAnswer++
			if slices.ContainsFunc(own, func(t Trial) bool { return !answered(t) }) {
				withBlank++
			}
		}
		start += length
		screens = greatestCommonDivisor(screens, length)
	}
	for screen := 0; stretches >= fewest && screens > 1 && screen < screens; screen++ {
		blank := true
		for row := screen; row < len(rows); row += screens {
			blank = blank && !answered(rows[row])
		}
		if blank {
			return screens, true
		}
	}
	return 1, withAnswer < fewest || 10*withBlank < 9*withAnswer
}

func greatestCommonDivisor(a, b int) int {
	for b > 0 {
		a, b = b, a%b
	}
	return a
}
