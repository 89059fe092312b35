package dataset

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"strings"

	"hebbkit.local/hebbkit/internal/table"
)

// A typical reaction time outside these seconds was written in another unit.
const fastestPlausible, slowestPlausible = 0.02, 100

// A tableReader gathers a table's rows by participant.
type tableReader struct {
	trialRows
	experiment Experiment
	positions  map[string]int    // of participants, by lower-case ID
	groups     map[string]string // first spellings, by lower-case name
	rowsOf     [][]int32         // where each participant's trials are in the file
	x, y       levelCoding

	timed, implausible, firstImplausibleRow int
}

func readTable(file io.Reader, columns map[string]string) (*Experiment, error) {
	names, err := newNaming(columns)
	if err != nil {
		return nil, err
	}
	r := &tableReader{positions: map[string]int{}, groups: map[string]string{}}
	if r.Reader, err = table.NewReader(file, names.recognise); err != nil {
		return nil, err
	}
	if r.at, err = names.locate(r.Header); err != nil {
		return nil, fmt.Errorf("row %d: %w", r.Row(), err)
	}
	for trials := 0; r.Next(); {
		if !r.isTrial() {
			continue
		}
		if trials++; trials > maxTrials {
			return nil, fmt.Errorf("row %d: more than the limit of %d trials; split the file by participant", r.Row(), maxTrials)
		}
		if err := r.addTrial(); err != nil {
			return nil, err
		}
	}
	if err := r.Err(); err != nil {
		return nil, err
	}
	return r.finish()
}

func (r *tableReader) addTrial() error {
	i, err := r.participant()
	if err != nil {
		return err
	}
	t, err := r.trial()
	if err != nil {
		return err
	}
	if err := r.x.note(t.X, r.Row()); err != nil {
		return r.ErrorAt(r.Row(), r.at[roleX], err)
	}
	if err := r.y.note(t.Y, r.Row()); err != nil {
		return r.ErrorAt(r.Row(), r.at[roleY], err)
	}
	if t.RT > 0 {
		r.timed++
	}
	if inSeconds := r.at[roleRT] != absent; inSeconds && t.RT > slowestPlausible || !inSeconds && t.RT > 0 && t.RT < fastestPlausible {
		r.implausible++
		r.firstImplausibleRow = cmp.Or(r.firstImplausibleRow, r.Row())
	}
	p := &r.experiment.Participants[i]
	p.Trials = append(p.Trials, t)
	r.rowsOf[i] = append(r.rowsOf[i], int32(r.Row()))
	return nil
}

// participant returns the position of the current row's participant, adding one who is new.
func (r *tableReader) participant() (int, error) {
	id, err := r.name(roleParticipant)
	if err != nil {
		return 0, err
	}
	group, err := r.name(roleGroup)
	if err != nil {
		return 0, err
	}
	i, known := r.positions[strings.ToLower(id)]
	if !known {
		return r.addParticipant(strings.Clone(id), strings.Clone(group))
	}
	switch p := r.experiment.Participants[i]; {
	case p.ID != id:
		err = r.Errorf(r.at[roleParticipant], "%s differs only in case from %s in row %d; spell them alike, or tell them apart",
			table.Quote(id), table.Quote(p.ID), r.rowsOf[i][0])
	case !strings.EqualFold(p.Group, group):
		err = r.Errorf(r.at[roleGroup], "participant %s is in %s here but in %s in row %d; an ID must belong to one group",
			table.Quote(id), table.Quote(group), table.Quote(p.Group), r.rowsOf[i][0])
	}
	return i, err
}

func (r *tableReader) addParticipant(id, group string) (int, error) {
	i := len(r.experiment.Participants)
	if i == maxParticipants {
		return 0, r.Errorf(r.at[roleParticipant], "more than the limit of %d participants", maxParticipants)
	}
	key := strings.ToLower(group)
	r.groups[key] = cmp.Or(r.groups[key], GroupName(group))
	r.positions[strings.ToLower(id)] = i
	r.experiment.Participants = append(r.experiment.Participants, Participant{ID: id, Group: r.groups[key]})
	r.rowsOf = append(r.rowsOf, nil)
	return i, nil
}

// finish settles what only the whole table can show.
func (r *tableReader) finish() (*Experiment, error) {
	e := r.experiment
	if len(e.Participants) == 0 {
		return nil, errors.New("there are no trials below the header")
	}
	if 2*r.implausible > r.timed && r.at[roleRT] == absent {
		return nil, r.ErrorAt(r.firstImplausibleRow, r.at[roleRTms], fmt.Errorf(
			"most reaction times are under %g ms; if they are seconds, name the column rt, and if the mark separates thousands, remove it", 1000*fastestPlausible))
	}
	if 2*r.implausible > r.timed {
		return nil, r.ErrorAt(r.firstImplausibleRow, r.at[roleRT], fmt.Errorf(
			"most reaction times are over %d s; if they are milliseconds, name the column rt_ms or map rt_ms=%s", slowestPlausible, r.Header[r.at[roleRT]]))
	}
	for i := range e.Participants {
		p := &e.Participants[i]
		kept, blame, err := oneRowPerTrial(p.Trials)
		if err != nil {
			return nil, r.ErrorAt(int(r.rowsOf[i][blame]), r.at[roleChoice], fmt.Errorf("participant %q: %w", p.ID, err))
		}
		for to, from := range kept {
			p.Trials[to], r.rowsOf[i][to] = p.Trials[from], r.rowsOf[i][from]
		}
		p.Trials = p.Trials[:len(kept)]
	}
	middleX, err := r.x.middle()
	if err != nil {
		return nil, r.ErrorAt(int(r.rowsOf[0][0]), r.at[roleX], err)
	}
	middleY, err := r.y.middle()
	if err != nil {
		return nil, r.ErrorAt(int(r.rowsOf[0][0]), r.at[roleY], err)
	}
	for _, p := range e.Participants {
		for i := range p.Trials {
			p.Trials[i].X -= middleX
			p.Trials[i].Y -= middleY
		}
	}
	if err := e.align(); err != nil {
		return nil, r.ErrorAt(int(r.rowsOf[err.participant][err.trial]), r.at[roleReward], err.error)
	}
	return &e, nil
}

// A levelCoding works out whether a column runs from 1 to 5 or from -2 to 2.
// It holds the latest level, and its row, that only one of them allows.
type levelCoding struct {
	level int8
	row   int
}

func (c *levelCoding) note(level int8, row int) error {
	if level >= 1 && int(level) <= grid.Reach() {
		return nil
	}
	if c.row != 0 && (level > 0) != (c.level > 0) {
		return fmt.Errorf("level %d here and level %d in row %d do not fit one scale; use 1 to 5 or -2 to 2 throughout", level, c.level, c.row)
	}
	*c = levelCoding{level, row}
	return nil
}

func (c *levelCoding) middle() (int8, error) {
	switch {
	case c.row == 0:
		return 0, errors.New("the only levels in the column are 1 or 2, so it is ambiguous whether they run from 1 to 5 or from -2 to 2")
	case c.level > 0:
		return middleLevel, nil
	}
	return 0, nil
}
