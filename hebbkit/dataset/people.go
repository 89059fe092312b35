package dataset

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"hebbkit.local/hebbkit/internal/memory"
	"hebbkit.local/hebbkit/internal/table"
)

// This file decides whose each trial is.

const maxParticipants = 100_000

// nameIn accepts more than table.IsMissing does, as "none" is a good name for a group.
// It composes accents, so that one typed in two ways does not split a group.
func nameIn(cell string) (string, bool) {
	if slices.Contains([]string{"", "NA", "NaN", "nan", "#N/A"}, cell) {
		return "", false
	}
	return strings.Clone(norm.NFC.String(strings.ToValidUTF8(cell, "\uFFFD"))), true
}

// people returns the participants without their trials, and whose each trial is.
// Someone who is in two groups is a participant in each.
func (s *sheet) people() (participants []Participant, members []int32, err error) {
	ids, groups := s.values(roleParticipant, ""), s.values(roleGroup, "all")
	idOf, errID := s.idsOf(ids)
	groupOf, errGroup := groupsOf(groups)
	if err := cmp.Or(errID, errGroup); err != nil {
		return nil, nil, err
	}
	members = memory.Make[int32](len(s.rows))
	index := map[[2]string]int32{}
	for trial := range members {
		if trial > 0 && ids.of[trial] == ids.of[trial-1] && groups.of[trial] == groups.of[trial-1] {
			members[trial] = members[trial-1]
			continue
		}
		id, group := idOf[ids.of[trial]], groupOf[groups.of[trial]]
		member, seen := index[[2]string{id, group}]
		if !seen {
			member = int32(len(participants))
			index[[2]string{id, group}] = member
			participants = append(participants, Participant{ID: id, Group: group})
		}
		if len(participants) > maxParticipants {
			return nil, nil, s.errorf("there are more than the limit of %d participants", maxParticipants)
		}
		members[trial] = member
	}
	return participants, members, nil
}

// idsOf returns the ID for each different cell. It refuses two that differ only in letter case.
func (s *sheet) idsOf(ids values) ([]string, error) {
	if only, ok := s.onlyID(); ok {
		ids.cells = slices.Repeat([]string{only}, len(ids.cells))
	}
	idOf, err := parse(ids, "a name", nameIn)
	if err != nil {
		return nil, err
	}
	spellings := map[string]string{}
	for i, id := range idOf {
		if ids.column == fileColumn(s.Sheet) {
			id = strings.TrimSuffix(id, path.Ext(id))
		}
		key := strings.ToLower(id)
		if first, seen := spellings[key]; seen && first != id {
			return nil, ids.blame(i, fmt.Errorf("%s differs only in case from %s; spell them alike, or tell them apart",
				table.Quote(id), table.Quote(first)))
		}
		spellings[key], idOf[i] = id, id
	}
	return idOf, nil
}

// onlyID returns that of a single file which has it on just one row, as jsPsych writes it.
func (s *sheet) onlyID() (id string, ok bool) {
	all := s.inAllRows(s.columns[roleParticipant])
	if fileColumn(s.Sheet) != absent || len(all.cells) != 2 || !slices.Contains(all.cells, "") {
		return "", false
	}
	named := int32(1 - slices.Index(all.cells, ""))
	rest := all.of[slices.Index(all.of, named)+1:]
	return all.cells[named], !slices.Contains(rest, named)
}

// groupsOf returns the group for each different cell. Those that differ only in letter case are one.
func groupsOf(groups values) ([]string, error) {
	groupOf, err := parse(groups, "a name", nameIn)
	spellings := map[string]string{}
	for i, group := range groupOf {
		key := strings.ToLower(group)
		spellings[key] = cmp.Or(spellings[key], GroupName(group))
		groupOf[i] = spellings[key]
	}
	return groupOf, err
}

// checkStrayGroups tells a mistyped group from a second condition.
func (s *sheet) checkStrayGroups(participants []Participant) error {
	most := map[string]int{}
	for _, p := range participants {
		most[p.ID] = max(most[p.ID], len(p.Trials))
	}
	for _, p := range participants {
		if stray(len(p.Trials), most[p.ID]) {
			err := fmt.Errorf("participant %q has %d trials in %s, and %d in another group; "+
				"correct it, or leave its rows out", p.ID, len(p.Trials), table.Quote(p.Group), most[p.ID])
			return s.errorAt(p.Trials[0].Row, s.columns[roleGroup], err)
		}
	}
	return nil
}

// experiments splits a sheet by its column experiment, if that tells people with one ID apart.
// Otherwise it returns no names, and the sheet itself.
func (s *sheet) experiments() (names []string, parts []*sheet) {
	const mostExperiments = 100
	column := slices.Index(s.Names, "experiment")
	if column < 0 || slices.Contains(s.columns[:], column) {
		return nil, []*sheet{s}
	}
	experiments := s.valuesOf(column)
	ids := s.values(roleParticipant, "")
	if len(experiments.cells) > mostExperiments || slices.Contains(experiments.cells, "") {
		return nil, []*sheet{s}
	}
	home, shared := map[string]string{}, false
	for trial := range s.rows {
		id, name := ids.cells[ids.of[trial]], experiments.cells[experiments.of[trial]]
		home[id] = cmp.Or(home[id], name)
		shared = shared || home[id] != name
	}
	if !shared {
		return nil, []*sheet{s}
	}
	for _, name := range experiments.cells {
		if slices.Contains(names, name) {
			continue
		}
		part := *s
		part.keep(func(trial int) bool { return experiments.cells[experiments.of[trial]] == name })
		names, parts = append(names, name), append(parts, &part)
	}
	return names, parts
}
