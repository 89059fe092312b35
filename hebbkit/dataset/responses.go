package dataset

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"sync"

	"hebbkit.local/hebbkit/internal/table"
	"hebbkit.local/hebbkit/internal/work"
)

// This file reads what was chosen, what was on offer, and how long it took.

// choiceWords has TRUE and FALSE in several languages, since Excel saves them in its own.
var choiceWords = sync.OnceValue(func() map[string]Choice {
	words := map[string]Choice{"missed": Missed}
	for word := range strings.FieldsSeq("1 accept yes y true wahr vrai verdadero verdadeiro vero waar") {
		words[word] = Accept
	}
	for word := range strings.FieldsSeq("0 reject no n false falsch faux falso onwaar") {
		words[word] = Reject
	}
	return words
})

func choiceNamed(cell string) (Choice, bool) {
	if table.IsMissing(cell) {
		return Missed, true
	}
	if v, isNumber := table.ParseNumber(cell); isNumber {
		cell = fmt.Sprint(v)
	}
	choice, known := choiceWords()[strings.ToLower(cell)]
	return choice, known
}

// choices gives each different cell of a role its meaning.
func (s *sheet) choices(of role) ([]Choice, values, error) {
	const want = "1 (accept), 0 (reject) or empty (missed); " +
		"say what it stands for by recoding it, as in choice:j=accept"
	opposite := func(ours string) string {
		if choice, known := choiceNamed(ours); known && choice != Missed {
			return (1 - choice).String()
		}
		return ""
	}
	s.recodeTheOther(of, opposite, func(other string) bool { return !strings.EqualFold(other, "missed") })
	v := s.values(of, "")
	meanings, err := parse(v, want, choiceNamed)
	return meanings, v, err
}

// checkGoNoGo doubts a table in which nobody ever rejects. In the kit's own codes that may be meant.
func (s *sheet) checkGoNoGo(choices []Choice, v values) error {
	const tooManyForChance = 20
	missed := slices.Index(choices, Missed)
	if len(s.rows) < tooManyForChance || missed < 0 {
		return nil
	}
	if !slices.Contains(choices, Accept) || slices.Contains(choices, Reject) {
		return nil
	}
	err := v.blame(missed, errors.New("nobody ever rejects; if no response is a rejection, as in go/no-go, "+
		"recode it, as in choice:=reject or choice:None=reject"))
	if s.has(roleReward) && s.recode[roleChoice] == nil {
		work.Watch.Notice(err.Error())
		return nil
	}
	return err
}

// signs turns a right answer into a reward of ±1. Where none can be told it is NaN, for the design to settle.
var signs = [...]float32{Reject: -1, Accept: 1, Missed: float32(math.NaN())}

// rewards returns what accepting earns in a trial.
func (s *sheet) rewards(chosen func(trial int) Choice) (func(trial int) float32, error) {
	switch {
	case s.has(roleAnswer):
		if s.recode[roleAnswer] == nil {
			s.recode[roleAnswer] = s.recode[roleChoice] // They are the same keys.
		}
		return s.rightAnswers(roleAnswer)
	case s.has(roleCorrect):
		right, err := s.rightAnswers(roleCorrect)
		return func(trial int) float32 { return right(trial) * signs[chosen(trial)] }, err
	}
	v := s.values(roleReward, "")
	if s.recode[roleReward] == nil && !slices.ContainsFunc(v.texts(), table.IsNumber) {
		s.recode[roleReward] = s.recode[roleChoice]
		v = s.values(roleReward, "")
	}
	isWord := func(text string) bool {
		_, known := choiceNamed(text)
		return known && !table.IsNumber(text)
	}
	if slices.ContainsFunc(v.texts(), isWord) {
		return s.rightAnswers(roleReward)
	}
	amounts, err := v.finiteNumbers("the reward on offer for accepting")
	// Rewards of only 0 and 1 are the right answer, coded as choices are.
	if !slices.ContainsFunc(amounts, func(amount float64) bool { return amount != 0 && amount != 1 }) {
		amounts = work.Each(amounts, func(amount float64) float64 { return 2*amount - 1 })
	}
	return func(trial int) float32 { return float32(amounts[v.of[trial]]) }, err
}

func (s *sheet) rightAnswers(of role) (func(trial int) float32, error) {
	answers, v, err := s.choices(of)
	return func(trial int) float32 { return signs[answers[v.of[trial]]] }, err
}

// A typical reaction time outside these seconds was written in another unit.
const fastestPlausible, slowestPlausible = 0.02, 100

// reactionTimes returns a trial's in seconds.
func (s *sheet) reactionTimes() (func(trial int) float32, error) {
	of, perSecond := roleRT, 1.0
	if !s.has(of) {
		of, perSecond = roleRTms, 1000
	}
	times, err := s.timesIn(of)
	if err != nil {
		return nil, err
	}
	// jsPsych writes milliseconds, but the kit saves seconds beside jsPsych's other columns.
	fromJsPsych := slices.Contains(s.Names, "trial_type") && slices.Contains(s.Names, "time_elapsed")
	if fromJsPsych && slices.ContainsFunc(times, func(time float64) bool { return time > slowestPlausible }) {
		perSecond = 1000
	}
	if err := s.checkUnit(times, perSecond, s.columns[of]); err != nil {
		return nil, err
	}
	return func(trial int) float32 { return reactionTime(times[trial] / perSecond) }, nil
}

// timesIn returns a number for each trial. Times have too many different values to be read by their levels.
func (s *sheet) timesIn(of role) ([]float64, error) {
	if s.has(of) && s.IsNumeric(s.columns[of]) && s.recode[of] == nil {
		times := s.Column(s.columns[of]).Numbers
		for trial, row := range s.rows {
			times[trial] = times[row]
		}
		return times[:len(s.rows)], nil
	}
	v := s.values(of, "")
	numbers, err := v.numbers()
	if err != nil {
		return nil, err
	}
	return work.Each(v.of, func(cell int32) float64 { return numbers[cell] }), nil
}

func (s *sheet) checkUnit(times []float64, perSecond float64, column int) error {
	implausible := func(time float64) bool {
		if perSecond == 1 {
			return time > slowestPlausible
		}
		return time > 0 && time < fastestPlausible*perSecond
	}
	balance := 0
	for trial, time := range times {
		switch {
		case math.Abs(time) > math.MaxFloat32:
			return s.errorAt(s.rows[trial], column, fmt.Errorf(`"%v" is not a reaction time`, time))
		case implausible(time):
			balance++
		case time > 0:
			balance--
		}
	}
	if balance <= 0 {
		return nil
	}
	cause := fmt.Errorf("most reaction times are under %g ms; if they are seconds, name the column rt, "+
		"and if their mark separates thousands, state the other in Format.Decimal", 1000*fastestPlausible)
	if perSecond == 1 {
		cause = fmt.Errorf("most reaction times are over %d s; if they are milliseconds, "+
			"name the column rt_ms or map rt_ms=%s", slowestPlausible, s.Names[column])
	}
	return s.errorAt(s.rows[slices.IndexFunc(times, implausible)], column, cause)
}
