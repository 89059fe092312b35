package dataset

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode"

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
	roleAnswer  // the right one, in place of a reward
	roleCorrect // whether the choice was right, in place of either
	roleBlock   // trials that were run without a break
	roles
)

var roleNames = [roles]string{"participant", "group", "phase", "task", "x", "y", "reward", "choice", "rt", "rt_ms", "answer", "correct", "block"}

// otherNames count, after folding, where a file lacks ours.
var otherNames = [roles][]string{roleParticipant: {"subject"}, roleAnswer: {"correctanswer", "corrans", "correctresponse"}}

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

// matches returns the positions of the cells that could name a role.
func (n naming) matches(r role, cells []string) []int {
	var exact, loose []int
	want := fold(cmp.Or(n[r], roleNames[r]))
	for i, cell := range cells {
		if n[r] != "" && cell == n[r] {
			exact = append(exact, i)
		} else if cell != "" && fold(cell) == want {
			loose = append(loose, i)
		}
	}
	if exact != nil {
		return exact
	}
	if other := slices.IndexFunc(cells, func(cell string) bool { return slices.Contains(otherNames[r], fold(cell)) }); loose == nil && n[r] == "" && other >= 0 {
		return []int{other}
	}
	return loose
}

// recognise counts the roles that a row names.
func (n naming) recognise(cells []string) (count int) {
	for r := range roles {
		if (r < roleAnswer || n[r] != "") && n.matches(r, cells) != nil {
			count++
		}
	}
	return count
}

// alternatives are roles of which one will do: one that is mapped, or else the first that is there.
var alternatives = [][]role{
	{roleParticipant}, {roleGroup}, {rolePhase}, {roleTask}, {roleX}, {roleY},
	{roleReward, roleAnswer, roleCorrect}, {roleChoice}, {roleRT, roleRTms}, {roleBlock},
}

// locate returns each role's column. Without one for participant, each file is a person.
func (n naming) locate(t *table.Table) (columns [roles]*table.Column, err error) {
	header := t.Names()
	var lacking []string
	for _, either := range alternatives {
		r := either[0]
		if at := slices.IndexFunc(either, func(r role) bool { return n[r] != "" }); at >= 0 {
			r = either[at]
		} else if at := slices.IndexFunc(either, func(r role) bool { return n.matches(r, header) != nil }); at >= 0 {
			r = either[at]
		}
		found := n.matches(r, header)
		optional := r == roleGroup || r == rolePhase || r == roleTask || r >= roleRT
		switch {
		case len(found) > 1:
			return columns, fmt.Errorf("columns %d (%s) and %d (%s) could both be %s; rename one, or map %[5]s to its exact name",
				found[0]+1, table.Quote(header[found[0]]), found[1]+1, table.Quote(header[found[1]]), roleNames[r])
		case len(found) == 1 && n[r] == "" && optional && slices.ContainsFunc(n[:], func(theirs string) bool { return fold(theirs) == fold(header[found[0]]) }):
			// The user has given that column another role.
		case len(found) == 1:
			if other := slices.Index(columns[:], t.Columns[found[0]]); other >= 0 {
				return columns, fmt.Errorf("column %s cannot be both %s and %s", table.Quote(header[found[0]]), roleNames[other], roleNames[r])
			}
			columns[r] = t.Columns[found[0]]
		case n[r] != "":
			return columns, fmt.Errorf("%s is mapped to %q, but the columns are %s", roleNames[r], n[r], table.List(header))
		case r == roleParticipant && t.Origin != nil:
			columns[r] = t.Origin
		case !optional:
			lacking = append(lacking, roleNames[r])
		}
	}
	if lacking != nil {
		advice := ""
		if slices.Contains(lacking, "reward") {
			advice = ". The right answer can stand for the reward, as in answer=NAME"
		}
		return columns, fmt.Errorf("no column for %s among %s; rename the columns or map them, as in %s=NAME%s",
			strings.Join(lacking, ", "), table.List(header), lacking[0], advice)
	}
	return columns, nil
}
