package dataset

import (
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"hebbkit.local/hebbkit/internal/table"
	"hebbkit.local/hebbkit/internal/work"
)

// What each column of a table of trials may hold.

// keepTrials drops the rows for instructions and breaks, those that the user does not want, and practice.
func (s *sheet) keepTrials(where map[string][]string) error {
	unwanted := make([]bool, len(s.rows))
	for _, name := range slices.Sorted(maps.Keys(where)) {
		found := naming{name}.matches(roleParticipant, s.Names())
		if len(found) != 1 {
			return fmt.Errorf("to choose rows by %q, there must be one such column among %s", name, table.List(s.Names()))
		}
		v := s.valuesOf(s.Columns[found[0]])
		if err := v.mustHave(where[name]); err != nil {
			return err
		}
		wanted := work.Map(v.cells, func(cell table.Cell) bool {
			return slices.ContainsFunc(where[name], func(text string) bool { return table.Same(cell.Text, text) })
		})
		for trial, cell := range v.of {
			unwanted[trial] = unwanted[trial] || !wanted[cell]
		}
	}
	s.keep(func(trial int) bool { return !unwanted[trial] })
	filled := func(anyOf ...role) []bool {
		rows := make([]bool, s.Rows)
		for _, of := range anyOf {
			if s.columns[of] == nil {
				continue
			}
			for row, cell := range s.columns[of].Cells() {
				rows[row] = rows[row] || !table.IsMissing(cell.Text)
			}
		}
		return rows
	}
	stimulus, answered, placed := filled(roleX, roleY, roleReward), filled(roleChoice), filled(roleTask, rolePhase)
	s.keep(func(trial int) bool { row := s.rows[trial]; return stimulus[row] || answered[row] && placed[row] })
	for of, recode := range s.recode {
		if recode != nil && len(s.rows) > 0 {
			if err := s.valuesOf(s.columns[of]).mustHave(slices.Sorted(maps.Keys(recode))); err != nil {
				return err
			}
		}
	}
	s.recodeTheOther(rolePhase, func(text string) string {
		if phase, err := lookUp(phaseWords)(table.Cell{Text: text}); err == nil && phase != inPractice {
			return []string{"test", "train"}[phase]
		}
		return ""
	}, func(other string) bool { _, known := phaseWords[strings.ToLower(other)]; return !known })
	phases := s.values(rolePhase, "test")
	meanings, err := parse(phases, "train, test or practice; say what it stands for by recoding it, as in phase:2=test", lookUp(phaseWords))
	if err != nil {
		return err
	}
	all := len(s.rows)
	if s.keep(func(trial int) bool { return meanings[phases.of[trial]] != inPractice }); len(s.rows) < all {
		work.Watch.Notice(fmt.Sprintf("%d practice trials are left out. To keep them, recode their phase as train.", all-len(s.rows)))
	}
	return nil
}

// mustHave refuses a value that occurs nowhere, since it is most likely mistyped.
func (v values) mustHave(texts []string) error {
	for _, text := range texts {
		if !slices.ContainsFunc(v.cells, func(cell table.Cell) bool { return table.Same(cell.Text, text) }) {
			return fmt.Errorf("column %s has no %q; it has %s", table.Quote(v.column.Name), text, table.List(v.texts()))
		}
	}
	return nil
}

// recodeTheOther completes a recoding that says what one side is, if only one value is left for the other.
func (s *sheet) recodeTheOther(of role, opposite func(string) string, open func(other string) bool) {
	var sides []string
	for _, ours := range s.recode[of] {
		sides = append(sides, opposite(ours))
	}
	sides = slices.DeleteFunc(slices.Compact(slices.Sorted(slices.Values(sides))), func(side string) bool { return side == "" })
	if len(sides) != 1 {
		return
	}
	others := slices.DeleteFunc(s.valuesOf(s.columns[of]).texts(), func(text string) bool {
		return !open(text) || slices.ContainsFunc(slices.Collect(maps.Keys(s.recode[of])), func(theirs string) bool { return table.Same(text, theirs) })
	})
	if len(others) == 1 {
		s.recode[of][others[0]] = sides[0]
	}
}

func (s *sheet) choices(of role) ([]Choice, values, error) {
	s.recodeTheOther(of, func(text string) string {
		if choice, err := lookUp(choiceWords)(table.Cell{Text: text}); err == nil && choice != Missed {
			return (1 - choice).String()
		}
		return ""
	}, func(other string) bool { return !strings.EqualFold(other, "missed") })
	v := s.values(of, "")
	meanings, err := parse(v, "1 (accept), 0 (reject) or empty (missed); say what it stands for by recoding it, as in choice:j=accept", lookUp(choiceWords))
	return meanings, v, err
}

// A scale is a feature's levels, or the tasks, in ascending order.
type scale struct {
	values
	levels []float64
	place  []int32 // of each cell among the levels
	named  bool
}

// scale numbers names by the alphabet, if there are few enough to be taken in any order.
func (s *sheet) scale(of role, want string, mostNames, mostLevels int) (sc scale, err error) {
	sc.values = s.values(of, "1")
	names := sc.texts()
	slices.SortFunc(names, func(a, b string) int { return strings.Compare(strings.ToLower(a), strings.ToLower(b)) })
	sc.named = !slices.ContainsFunc(names, table.IsNumber) && len(names) <= mostNames
	numbers, err := parse(sc.values, want, func(cell table.Cell) (float64, error) {
		if at := slices.IndexFunc(names, func(name string) bool { return strings.EqualFold(name, cell.Text) }); sc.named && at >= 0 {
			return float64(at + 1), nil
		} else if !table.IsNumber(cell.Text) {
			return 0, errInvalid
		}
		return finiteNumber(cell)
	})
	if err != nil {
		return sc, err
	}
	if span := slices.Max(numbers) - slices.Min(numbers); span > 0 { // so that 0.1 + 0.2 is 0.3
		grain := math.Pow(10, significant-1-math.Floor(math.Log10(max(span, 1e-30))))
		for i, v := range numbers {
			numbers[i] = math.Round(v*grain) / grain
		}
	}
	sc.levels = slices.Compact(slices.Sorted(slices.Values(numbers)))
	if len(sc.levels) > mostLevels {
		return sc, sc.blame(0, fmt.Errorf("there are %d different values, and the limit is %d; round them, or use Logistic on the frame", len(sc.levels), mostLevels))
	}
	for _, v := range numbers {
		sc.place = append(sc.place, int32(slices.Index(sc.levels, v)))
	}
	return sc, nil
}

func (sc scale) at(trial int) int32 { return sc.place[sc.of[trial]] }

// stray takes a value that a trial or two have, where another has many, for a slip.
func stray(trials, most int) bool { return trials <= 2 && 10*trials <= most }

func (sc scale) checkStrays() error {
	counts := make([]int, len(sc.levels))
	for trial := range sc.of {
		counts[sc.at(trial)]++
	}
	for cell, level := range sc.place {
		if stray(counts[level], slices.Max(counts)) {
			return sc.blame(cell, fmt.Errorf("%s is in only %d of %d trials; correct it, or leave its rows out", table.Quote(sc.cells[cell].Text), counts[level], len(sc.of)))
		}
	}
	return nil
}

// rewards returns what accepting earns in a trial. A right answer stands for ±1,
// and where none can be told the reward is NaN, for the design to settle.
func (s *sheet) rewards(chosen func(trial int) Choice) (func(trial int) float32, error) {
	nan := float32(math.NaN())
	signs := [...]float32{Reject: -1, Accept: 1, Missed: nan}
	switch {
	case s.columns[roleAnswer] != nil:
		if s.recode[roleAnswer] == nil {
			s.recode[roleAnswer] = s.recode[roleChoice] // they are the same keys
		}
		answers, v, err := s.choices(roleAnswer)
		return func(trial int) float32 { return signs[answers[v.of[trial]]] }, err
	case s.columns[roleCorrect] != nil:
		right, v, err := s.choices(roleCorrect)
		return func(trial int) float32 { return signs[right[v.of[trial]]] * signs[chosen(trial)] }, err
	}
	v := s.values(roleReward, "")
	if s.recode[roleReward] == nil && !slices.ContainsFunc(v.texts(), table.IsNumber) {
		s.recode[roleReward] = s.recode[roleChoice]
		v = s.values(roleReward, "")
	}
	if slices.ContainsFunc(v.texts(), func(text string) bool {
		_, is := choiceWords[strings.ToLower(text)]
		return is && !table.IsNumber(text)
	}) {
		answers, v, err := s.choices(roleReward)
		return func(trial int) float32 { return signs[answers[v.of[trial]]] }, err
	}
	amounts, err := parse(v, "the reward on offer for accepting", finiteNumber)
	if err == nil && !slices.ContainsFunc(amounts, func(amount float64) bool { return amount != 0 && amount != 1 }) { // the right answer, coded as choices are
		amounts = work.Map(amounts, func(amount float64) float64 { return 2*amount - 1 })
	}
	return func(trial int) float32 { return float32(amounts[v.of[trial]]) }, err
}

// A typical reaction time outside these seconds was written in another unit.
const fastestPlausible, slowestPlausible = 0.02, 100

func (s *sheet) reactionTimes() (func(trial int) float32, error) {
	of, perSecond := roleRT, 1.0
	if s.columns[of] == nil {
		of, perSecond = roleRTms, 1000
	}
	v := s.values(of, "")
	if slices.Contains(s.Names(), "trial_type") && slices.Contains(s.Names(), "time_elapsed") && v.anyOver(slowestPlausible) { // jsPsych's
		perSecond = 1000
	}
	seconds, err := parse(v, "a reaction time", func(cell table.Cell) (float32, error) {
		time, err := finiteNumber(cell)
		if table.IsMissing(cell.Text) {
			err = nil
		}
		return reactionTime(time / perSecond), err
	})
	if err != nil {
		return nil, err
	}
	implausible := func(rt float32) bool {
		return perSecond == 1 && rt > slowestPlausible || perSecond > 1 && rt > 0 && rt < fastestPlausible
	}
	balance := 0
	for _, cell := range v.of {
		if implausible(seconds[cell]) {
			balance++
		} else if seconds[cell] > 0 {
			balance--
		}
	}
	if balance > 0 {
		cause := fmt.Errorf("most reaction times are under %g ms; if they are seconds, name the column rt, and if the mark separates thousands, remove it", 1000*fastestPlausible)
		if perSecond == 1 {
			cause = fmt.Errorf("most reaction times are over %d s; if they are milliseconds, name the column rt_ms or map rt_ms=%s", slowestPlausible, v.column.Name)
		}
		return nil, v.blame(slices.IndexFunc(seconds, implausible), cause)
	}
	return func(trial int) float32 { return seconds[v.of[trial]] }, nil
}

// anyOver tells jsPsych's own milliseconds from the seconds that the kit saves beside its columns.
func (v values) anyOver(limit float64) bool {
	return slices.ContainsFunc(v.cells, func(cell table.Cell) bool { time, _ := cell.Number(); return time > limit })
}

// checkGoNoGo doubts a table in which nobody ever rejects. In the kit's own codes that may be meant.
func (s *sheet) checkGoNoGo(choices []Choice, v values) error {
	const tooManyForChance = 20
	if len(s.rows) < tooManyForChance || !slices.Contains(choices, Accept) || !slices.Contains(choices, Missed) || slices.Contains(choices, Reject) {
		return nil
	}
	err := v.blame(slices.Index(choices, Missed), errors.New("nobody ever rejects; if no response is a rejection, as in go/no-go, recode it, as in choice:=reject or choice:None=reject"))
	if s.columns[roleReward] != nil && s.recode[roleChoice] == nil {
		work.Watch.Notice(err.Error())
		return nil
	}
	return err
}
