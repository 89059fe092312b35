package dataset

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode"

	"hebbkit.local/hebbkit/frame"
	"hebbkit.local/hebbkit/internal/table"
)

// A role is what a column of a table of trials holds.
type role int

const (
	roleParticipant role = iota
	roleGroup
	rolePhase
	roleTask
	roleX
	roleY
	roleReward
	roleChoice
	roleRT
	roleRTms
	roleAnswer  // This is the right choice, in place of a reward.
	roleCorrect // This says whether the choice was right, in place of either.
	roleBlock   // This names trials that were run without a break.
	roles
)

var roleNames = [roles]string{
	"participant", "group", "phase", "task", "x", "y", "reward", "choice", "rt", "rt_ms", "answer", "correct", "block",
}

// answerNames count, after folding, where a file has no column called answer.
var answerNames = []string{"correctanswer", "corrans", "correctresponse"}

func roleNamed(name string) (role, error) {
	r := slices.IndexFunc(roleNames[:], func(ours string) bool { return fold(ours) == fold(name) })
	if r < 0 {
		return 0, fmt.Errorf("our names, which come first, are %s", strings.Join(roleNames[:], ", "))
	}
	return role(r), nil
}

// fold drops case, spaces and punctuation, so that "RT (ms)" matches rt_ms.
func fold(name string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsSpace(r) || strings.ContainsRune("_-.()[]#", r) {
			return -1
		}
		return unicode.ToLower(r)
	}, name)
}

// A naming holds the names that the user mapped, and "" for the other roles.
type naming [roles]string

func newNaming(columns map[string]string) (naming, error) {
	var n naming
	for _, name := range slices.Sorted(maps.Keys(columns)) {
		r, err := roleNamed(name)
		theirs := strings.TrimSpace(columns[name])
		switch {
		case err != nil:
			return n, fmt.Errorf("cannot map %q: %w, as in choice=resp", name, err)
		case theirs == "":
			return n, fmt.Errorf("%s is mapped to an empty name", name)
		case n[r] != "":
			return n, fmt.Errorf("%s is mapped twice", roleNames[r])
		}
		n[r] = theirs
	}
	return n, nil
}

// holdsNames reports whether a column must stay as it is written, so that a group called none is not missing.
func (n naming) holdsNames(column string) bool {
	isMapped := n[roleParticipant] != "" && fold(column) == fold(n[roleParticipant])
	return isMapped || fold(column) == fold(cmp.Or(n[roleGroup], roleNames[roleGroup]))
}

// columnsCalled returns the places of a name. If exact is true, and some have just that spelling, only those count.
func columnsCalled(name string, header []string, exact bool) []int {
	var same, alike []int
	for i, other := range header {
		if exact && other == name {
			same = append(same, i)
		} else if other != "" && fold(other) == fold(name) {
			alike = append(alike, i)
		}
	}
	if same != nil {
		return same
	}
	return alike
}

// matches returns the columns that could have a role.
func (n naming) matches(r role, s frame.Sheet) []int {
	if n[r] != "" {
		return columnsCalled(n[r], s.Names, true)
	}
	if r == roleParticipant {
		return participantColumns(s)
	}
	found := columnsCalled(roleNames[r], s.Names, false)
	for _, other := range answerNames {
		if r == roleAnswer && found == nil {
			found = columnsCalled(other, s.Names, false)
		}
	}
	return found
}

// participantColumns has the one that names people. In a folder that has no sure one, each file is a person.
func participantColumns(s frame.Sheet) []int {
	column, sure := s.People()
	if !sure && fileColumn(s) != absent {
		column = fileColumn(s)
	}
	if column == absent {
		return nil
	}
	return []int{column}
}

// alternatives are roles of which one will do: one that is mapped, or else the first that is there.
var alternatives = [][]role{
	{roleParticipant}, {roleGroup}, {rolePhase}, {roleTask}, {roleX}, {roleY},
	{roleReward, roleAnswer, roleCorrect}, {roleChoice}, {roleRT, roleRTms}, {roleBlock},
}

func (n naming) choose(either []role, s frame.Sheet) (r role, columns []int) {
	if at := slices.IndexFunc(either, func(r role) bool { return n[r] != "" }); at >= 0 {
		either = either[at : at+1]
	}
	for _, r := range either {
		if found := n.matches(r, s); found != nil {
			return r, found
		}
	}
	return either[0], nil
}

// isMapped reports whether the user has given a column a role.
func (n naming) isMapped(column string) bool {
	return slices.ContainsFunc(n[:], func(theirs string) bool { return fold(theirs) == fold(column) })
}

// locate returns each role's column.
func (n naming) locate(s frame.Sheet) (columns [roles]int, err error) {
	for r := range columns {
		columns[r] = absent
	}
	header := s.Names
	var lacking []string
	for _, either := range alternatives {
		r, found := n.choose(either, s)
		optional := r == roleGroup || r == rolePhase || r == roleTask || r >= roleRT
		switch {
		case len(found) > 1:
			return columns, fmt.Errorf("columns %d (%s) and %d (%s) could both be %s; "+
				"rename one, or map %[5]s to its exact name",
				found[0]+1, table.Quote(header[found[0]]), found[1]+1, table.Quote(header[found[1]]), roleNames[r])
		case len(found) == 1 && n[r] == "" && optional && n.isMapped(header[found[0]]):
			// The user has given that column another role.
		case len(found) == 1:
			if other := slices.Index(columns[:], found[0]); other >= 0 {
				name := table.Quote(header[found[0]])
				return columns, fmt.Errorf("column %s cannot be both %s and %s", name, roleNames[other], roleNames[r])
			}
			columns[r] = found[0]
		case n[r] != "":
			all := table.List(header)
			return columns, fmt.Errorf("%s is mapped to %q, but the columns are %s", roleNames[r], n[r], all)
		case !optional:
			lacking = append(lacking, roleNames[r])
		}
	}
	if lacking != nil {
		return columns, errLacking(lacking, header)
	}
	return columns, nil
}

func errLacking(lacking, header []string) error {
	advice := ""
	if slices.Contains(lacking, roleNames[roleReward]) {
		advice = ". The right answer can stand for the reward, as in answer=NAME"
	}
	return fmt.Errorf("no column for %s among %s; rename the columns or map them, as in %s=NAME%s",
		strings.Join(lacking, ", "), table.List(header), lacking[0], advice)
}
