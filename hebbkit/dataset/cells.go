package dataset

import (
	"math"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"hebbkit.local/hebbkit/internal/table"
)

// trialRows reads the cells of a table by role.
type trialRows struct {
	*table.Reader
	at [roles]int
}

func (r trialRows) text(of role) string { return r.Text(r.at[of]) }

func (r trialRows) invalid(of role, want string) error {
	if r.text(of) == "" {
		return r.Errorf(r.at[of], "the cell is empty, but must be %s", want)
	}
	return r.Errorf(r.at[of], "%s is not %s", table.Quote(r.text(of)), want)
}

// isTrial is false of the rows that PsychoPy writes for instructions and breaks.
func (r trialRows) isTrial() bool {
	_, hasPhase := parsePhase(r.text(rolePhase))
	return hasPhase || slices.ContainsFunc(r.at[roleTask:roleChoice+1], func(column int) bool { return !table.IsMissing(r.Text(column)) })
}

// trial returns the current row with its levels and reward as written.
func (r trialRows) trial() (t Trial, err error) {
	var ok bool
	if t.Test, ok = parsePhase(r.text(rolePhase)); !ok {
		return t, r.invalid(rolePhase, "train or test")
	}
	if t.Task, ok = r.whole(roleTask, 1, grid.Tasks()); !ok {
		return t, r.invalid(roleTask, "1 or 2")
	}
	const level = "a level from 1 to 5 or from -2 to 2"
	if t.X, ok = r.whole(roleX, grid.X[0], len(grid.X)); !ok {
		return t, r.invalid(roleX, level)
	}
	if t.Y, ok = r.whole(roleY, grid.Y[0], len(grid.Y)); !ok {
		return t, r.invalid(roleY, level)
	}
	if t.Choice, ok = r.choice(); !ok {
		return t, r.invalid(roleChoice, "1 (accept), 0 (reject) or empty (missed)")
	}
	reward, err := r.Number(r.at[roleReward])
	if err != nil {
		return t, err
	}
	if !(math.Abs(reward) <= math.MaxFloat32) {
		return t, r.invalid(roleReward, "the reward on offer for accepting")
	}
	t.Reward = float32(reward)
	t.RT, err = r.reactionTime()
	return t, err
}

func parsePhase(cell string) (test, ok bool) {
	switch strings.ToLower(cell) {
	case "train", "training":
		return false, true
	case "test", "testing":
		return true, true
	}
	return false, false
}

func (r trialRows) whole(of role, first, last int) (int8, bool) {
	v, err := r.Number(r.at[of])
	return int8(v), err == nil && isWhole(v, float64(first), float64(last))
}

func (r trialRows) choice() (Choice, bool) {
	// Excel saves TRUE and FALSE in its own language.
	switch strings.ToLower(r.text(roleChoice)) {
	case "accept", "yes", "y", "true", "wahr", "vrai", "verdadero", "verdadeiro", "vero", "waar":
		return Accept, true
	case "reject", "no", "n", "false", "falsch", "faux", "falso", "onwaar":
		return Reject, true
	case "missed":
		return Missed, true
	}
	if table.IsMissing(r.text(roleChoice)) {
		return Missed, true
	}
	v, ok := r.whole(roleChoice, 0, 1)
	return Choice(v), ok
}

func (r trialRows) reactionTime() (float32, error) {
	of, perSecond := roleRT, 1.0
	if r.at[of] == absent {
		of, perSecond = roleRTms, 1000
	}
	if r.at[of] == absent {
		return float32(math.NaN()), nil
	}
	v, err := r.Number(r.at[of])
	if math.Abs(v) > math.MaxFloat32 {
		err = r.invalid(of, "a reaction time")
	}
	return reactionTime(v / perSecond), err
}

// name accepts more than table.IsMissing does, as "none" is a good name for a group.
func (r trialRows) name(of role) (string, error) {
	if slices.Contains([]string{"", "NA", "NaN", "nan", "#N/A", "<NA>"}, r.text(of)) {
		return "", r.invalid(of, "a name")
	}
	return norm.NFC.String(r.text(of)), nil // so that an accent typed in two ways does not split a group
}
