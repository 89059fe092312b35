package frame

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"github.com/go-gota/gota/dataframe"
	"github.com/go-gota/gota/series"

	"hebbkit.local/hebbkit/internal/work"
)

// This file decides which columns name the learner. Every verb, chart, test and reader asks it,
// and nothing in it depends on the order of the columns.

const (
	// UnitColumn holds the unit of analysis that a user chose. If it is empty throughout, each row is a unit.
	UnitColumn = "unit_of_analysis"
	// FileColumn names the file that each row of a folder came from.
	FileColumn = "file"
)

// A Convention adds what a caller knows about its own columns. The zero value knows only people.
type Convention struct {
	// Numbered are the columns that number learners afresh in each group. The first that a frame has counts.
	Numbered []Numbered
	// Scopes are the columns within which an ID names one person.
	Scopes []string
	// Labels and Settings tell groups apart, and a frame may lack any of the
	// Settings. Within are the columns that vary within a learner.
	Labels, Settings, Within []string
}

// Numbered is a column that numbers learners, if the frame also has any column given as Beside.
type Numbered struct{ Column, Beside string }

// The usual name for a column of people is one of these stems, and then one of these endings.
// Of several in one frame, the earliest stem counts, and then the earliest ending.
var (
	personStems   = []string{"participant", "pp", "ppt", "subject", "subj", "sub", "prolific", "worker"}
	personEndings = []string{"", "id", "nr", "no", "num", "number", "code", "privateid", "publicid", "pid"}
)

// NamesPeople reports whether a column has one of the usual names for people's IDs,
// whatever its case, spaces and punctuation. The name id is one of them.
func NamesPeople(column string) bool { return precedence(column) >= 0 }

// precedence is lowest for the name that counts first, and -1 for one that does not name people.
func precedence(column string) int {
	plain := strings.Map(func(r rune) rune {
		if unicode.IsSpace(r) || strings.ContainsRune("_.-#", r) {
			return -1
		}
		return unicode.ToLower(r)
	}, column)
	for i, stem := range personStems {
		if ending, found := strings.CutPrefix(plain, stem); found && slices.Contains(personEndings, ending) {
			return i*len(personEndings) + slices.Index(personEndings, ending)
		}
	}
	if plain == "id" {
		return bareID()
	}
	return -1
}

// bareID is the precedence of the name id, which is last because it often numbers the rows.
func bareID() int { return len(personStems) * len(personEndings) }

// PeopleColumns returns those of some names that name people, with the one that counts first.
func PeopleColumns(names []string) []string {
	found := slices.DeleteFunc(slices.Clone(names), func(name string) bool { return !NamesPeople(name) })
	slices.SortFunc(found, func(a, b string) int { return cmp.Or(precedence(a)-precedence(b), strings.Compare(a, b)) })
	return found
}

// A naming is one way in which a frame may name its learners.
type naming struct {
	column string
	// within are the other columns that it takes to tell learners apart.
	within []string
	// noun is what is counted.
	noun string
	// sure is false of a name that ordinary tables use for other things too.
	sure, numbered bool
}

// namings returns the ways that a frame's names allow, with the one that counts first.
func (k Convention) namings(names []string) (all []naming) {
	scopes := among(names, k.Scopes)
	people := PeopleColumns(names)
	firstBare := slices.IndexFunc(people, func(name string) bool { return precedence(name) == bareID() })
	if firstBare < 0 {
		firstBare = len(people)
	}
	for _, name := range people[:firstBare] {
		all = append(all, naming{column: name, within: scopes, noun: "participant", sure: true})
	}
	var alone []naming // numbers with no label beside them
	for _, n := range k.Numbered {
		own, beside := among(names, []string{n.Column}), among(names, []string{n.Beside})
		if own == nil || n.Beside != "" && beside == nil {
			continue
		}
		within := work.Without(among(names, slices.Concat(k.Labels, k.Settings, k.Scopes)), own[0])
		numbered := naming{column: own[0], within: within, noun: n.Column, numbered: true}
		numbered.sure = among(names, k.Labels) != nil
		if n.Beside == "" {
			alone = append(alone, numbered)
			continue
		}
		numbered.noun = "learner"
		all = append(all, numbered)
	}
	for _, name := range people[firstBare:] {
		all = append(all, naming{column: name, within: scopes, noun: "ID"})
	}
	return append(all, alone...)
}

// among returns the names that are wanted, in any letter case, in the order of the alphabet.
func among(names, wanted []string) (found []string) {
	for _, name := range names {
		if slices.ContainsFunc(wanted, func(other string) bool { return strings.EqualFold(name, other) }) {
			found = append(found, name)
		}
	}
	slices.Sort(found)
	return found
}

// learners returns those that a frame names, whether or not the user has chosen another unit.
// An empty or constant column names nobody.
func (k Convention) learners(df dataframe.DataFrame) Units {
	for _, n := range k.namings(df.Names()) {
		if u := n.units(df); u.count > 1 {
			return u
		}
	}
	return Units{}
}

func (n naming) units(df dataframe.DataFrame) Units {
	ids, _ := find(df, n.column)
	learners := encodeSeries(ids[0])
	cells := viewOf(ids[0])
	unnamed := int32(slices.IndexFunc(learners.firsts(), cells.missing))
	if unnamed >= 0 && !n.numbered {
		nameByFile(df, learners, unnamed)
	}
	if unnamed < 0 && len(n.within) == 0 {
		return Units{naming: n, of: learners.of, count: learners.count}
	}
	u := Units{naming: n, of: slices.Clone(learners.of)}
	count := learners.count
	for _, name := range n.within {
		column, _ := find(df, name)
		// A column called study that has more values than there are people lists what they studied.
		if scope := encodeSeries(column[0]); n.numbered || scope.count < max(count, 3) {
			learners = learners.refine(scope)
		}
	}
	named := make([]bool, learners.count)
	for row, learner := range learners.of {
		if u.of[row] == unnamed {
			u.of[row] = nobody
			continue
		}
		if !named[learner] {
			named[learner] = true
			u.count++
		}
		u.of[row] = learner
	}
	return u
}

// nameByFile gives a row without an ID that of its file, if the file has only one. Some programs write it on one row.
func nameByFile(df dataframe.DataFrame, ids coding, unnamed int32) {
	file, err := find(df, FileColumn)
	if err != nil || file[0].Type() != series.String {
		return
	}
	for _, rows := range encodeSeries(file[0]).groups() {
		own := slices.DeleteFunc(At(ids.of, rows), func(id int32) bool { return id == unnamed })
		own = slices.Compact(own)
		if len(own) == 1 {
			for _, row := range rows {
				ids.of[row] = own[0]
			}
		}
	}
}

// chosen returns the units that the user named with [Unit], and whether there are any.
func chosen(df dataframe.DataFrame) (_ Units, found bool) {
	column := among(df.Names(), []string{UnitColumn})
	if column == nil {
		return Units{}, false
	}
	u := naming{column: column[0], noun: "unit", sure: true, numbered: true}.units(df)
	if u.count == 0 {
		return Units{stated: true}, true
	}
	u.stated, u.numbered = true, false
	first, _ := find(df, column[0])
	name := unpackRows(first[0], []int{slices.IndexFunc(u.of, func(unit int32) bool { return unit != nobody })}).
		String(0)
	if lastKey, _, named := strings.Cut(name, "="); named {
		u.source = lastKey
	}
	return u, true
}

// namesLearners reports whether a column is one of IDs, and so no measure.
func (k Convention) namesLearners(column string) bool {
	numbers := func(n Numbered) bool { return strings.EqualFold(n.Column, column) }
	return NamesPeople(column) || slices.ContainsFunc(k.Numbered, numbers)
}
