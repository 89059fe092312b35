package dataset

import (
	"errors"
	"slices"
)

var errScreens = errors.New("the file seems to have a row for each screen of a trial, and it is unclear which rows are trials; keep only the rows of the response screen")

// oneRowPerTrial returns the rows that stand for trials. Gorilla and E-Prime can
// write a row for each screen, and a fixation cross is not a missed trial. Each
// stretch of training or test is judged alone, since only one may have feedback.
func oneRowPerTrial(rows []Trial) (kept []int, blame int, err error) {
	for start := 0; start < len(rows); {
		end := start + 1
		for end < len(rows) && rows[end].Test == rows[start].Test {
			end++
		}
		screens, ok := screensPerTrial(rows[start:end])
		if !ok {
			return nil, start, errScreens
		}
		for ; start < end; start += screens {
			own := rows[start : start+screens]
			response := max(0, slices.IndexFunc(own, answered))
			if slices.ContainsFunc(own, func(t Trial) bool { return answered(t) && t.Choice != own[response].Choice }) {
				return nil, start, errScreens
			}
			kept = append(kept, start+response)
		}
	}
	return kept, 0, nil
}

func answered(t Trial) bool { return t.Choice != Missed }

// screensPerTrial is more than 1 if every condition fills that many rows in
// turn, of which one never has an answer. It fails if nearly all answers have an
// unanswered twin beside them, but in no such pattern.
func screensPerTrial(rows []Trial) (screens int, ok bool) {
	const fewest = 5 // stretches of one condition; fewer could repeat by chance
	var stretches, withAnswer, withBlank int
	for start := 0; start < len(rows); stretches++ {
		length := 1
		for start+length < len(rows) && rows[start+length].Condition() == rows[start].Condition() {
			length++
		}
		if own := rows[start : start+length]; slices.ContainsFunc(own, answered) {
			if withAnswer++; slices.ContainsFunc(own, func(t Trial) bool { return !answered(t) }) {
				withBlank++
			}
		}
		for start += length; length > 0; {
			screens, length = length, screens%length // their greatest common divisor
		}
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
