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
	roleRT // this and what follows are optional
	roleRTms
	roles
)

func roleNames() [roles]string {
	return [...]string{"participant", "group", "phase", "task", "x", "y", "reward", "choice", "rt", "rt_ms"}
}

// absent is the position of a column that a file lacks.
const absent = -1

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
	ours := roleNames()
	for _, name := range slices.Sorted(maps.Keys(columns)) {
		r := slices.IndexFunc(ours[:], func(our string) bool { return fold(our) == fold(name) })
		theirs := strings.TrimSpace(columns[name])
		switch {
		case r < 0:
			return n, fmt.Errorf("cannot map %q: the names to map from are %s, as in choice=resp", name, strings.Join(ours[:], ", "))
		case theirs == "":
			return n, fmt.Errorf("%s is mapped to an empty name", name)
		case n[r] != "":
			return n, fmt.Errorf("%s is mapped twice", ours[r])
		}
		n[r] = theirs
	}
	return n, nil
}

// matches returns the positions of the cells that could name a role.
func (n naming) matches(r role, cells []string) []int {
	var exact, loose []int
	want := fold(cmp.Or(n[r], roleNames()[r]))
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
	return loose
}

// recognise counts the roles that a row names.
func (n naming) recognise(cells []string) (count int) {
	for r := range roles {
		if n.matches(r, cells) != nil {
			count++
		}
	}
	return count
}

// locate returns each role's position in the header.
func (n naming) locate(header []string) (at [roles]int, err error) {
	ours := roleNames()
	var lacking []string
	for r := range roles {
		at[r] = absent
		// A mapped reaction time stands in for both optional columns.
		if r >= roleRT && n[r] == "" && n[roleRT]+n[roleRTms] != "" {
			continue
		}
		switch found := n.matches(r, header); {
		case len(found) > 1:
			return at, fmt.Errorf("columns %d (%s) and %d (%s) could both be %s; rename one, or map %[5]s to its exact name",
				found[0]+1, table.Quote(header[found[0]]), found[1]+1, table.Quote(header[found[1]]), ours[r])
		case len(found) == 1:
			if other := slices.Index(at[:r], found[0]); other >= 0 {
				return at, fmt.Errorf("column %s cannot be both %s and %s", table.Quote(header[found[0]]), ours[other], ours[r])
			}
			at[r] = found[0]
		case n[r] != "":
			return at, fmt.Errorf("%s is mapped to %q, but the columns are %s", ours[r], n[r], listNames(header))
		case r < roleRT:
			lacking = append(lacking, ours[r])
		}
	}
	if lacking != nil {
		return at, fmt.Errorf("no column for %s among %s; rename the file's columns or map them, as in %s=NAME",
			strings.Join(lacking, ", "), listNames(header), lacking[0])
	}
	return at, nil
}

func listNames(header []string) string {
	const most = 30
	var names []string
	for _, name := range header[:min(len(header), most)] {
		names = append(names, table.Quote(name))
	}
	if len(header) > most {
		names = append(names, "…")
	}
	return strings.Join(names, ", ")
}
