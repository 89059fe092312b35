package snapshot

import (
	"maps"
	"path/filepath"
	"slices"
	"unsafe"
)

// Saved is the outcome of [Store.Save].
type Saved struct {
	// Groups are the new ones, and Replaced has the files of the loaded groups whose place they take.
	Groups   []Group
	Replaced []string
	// Refused says why each variable that is not in a group could not be kept.
	Refused map[string]error
}

// Save stores the variables as they now stand, given a pointer to each: those that were loaded
// and are still wanted, and any new ones. A loaded group is written again only if it has changed,
// has lost a variable, or now shares memory with one that is being written.
func (s *Store) Save(variables map[string]any) (Saved, error) {
	saved := Saved{Refused: map[string]error{}}
	unwritten := maps.Clone(variables)
	var intact []*loaded
	for _, group := range s.loaded {
		if group.partial || !group.isAmong(variables) || group.changed() {
			saved.Replaced = append(saved.Replaced, group.file)
			continue
		}
		intact = append(intact, group)
		for name := range group.variables {
			delete(unwritten, name)
		}
	}

	surveys := map[string]*survey{}
	for name, variable := range unwritten {
		s.addSurvey(surveys, name, variable, saved.Refused)
	}
	reached, reachedMaps := together(surveys)
	for _, group := range intact {
		if len(surveys) == 0 || !group.meets(reached, reachedMaps) {
			continue
		}
		saved.Replaced = append(saved.Replaced, group.file)
		for name := range group.variables {
			s.addSurvey(surveys, name, variables[name], saved.Refused)
		}
	}

	for _, names := range sharing(surveys) {
		if err := s.saveGroup(names, variables, surveys, &saved); err != nil {
			return saved, err
		}
	}
	return saved, nil
}

// isAmong reports whether each of the group's names still stands for the variable that was loaded.
func (g *loaded) isAmong(variables map[string]any) bool {
	for name, pointer := range g.variables {
		if variables[name] != pointer.Interface() {
			return false
		}
	}
	return true
}

func (s *Store) addSurvey(surveys map[string]*survey, name string, variable any, refused map[string]error) {
	surveyed, err := s.survey(variable, false)
	if err != nil {
		surveyed, err = s.survey(variable, true)
	}
	if err != nil {
		refused[name] = err
		return
	}
	surveys[name] = surveyed
}

// together returns all the memory of some surveys, without its types.
func together(surveys map[string]*survey) (blocks, map[unsafe.Pointer]bool) {
	var spans []span
	allMaps := map[unsafe.Pointer]bool{}
	for _, surveyed := range surveys {
		for _, block := range surveyed.blocks {
			spans = append(spans, span{start: block.start, size: block.size})
		}
		for _, m := range surveyed.maps {
			allMaps[m] = true
		}
	}
	all, _ := merged(spans) // only blocks with types can clash
	return all, allMaps
}

// sharing sorts the variables into sets, of which no two have any memory in common.
func sharing(surveys map[string]*survey) (sets [][]string) {
	names := slices.Sorted(maps.Keys(surveys))
	all, _ := together(surveys)
	setOf := make([]int, len(names))
	firstUser := map[unsafe.Pointer]int{}
	for i, name := range names {
		setOf[i] = i
		use := func(memory unsafe.Pointer) {
			if first, used := firstUser[memory]; !used {
				firstUser[memory] = i
			} else if other := setOf[first]; other != i {
				relabel(setOf[:i], other, i)
			}
		}
		for _, block := range surveys[name].blocks {
			use(all[all.overlapping(block)].start)
		}
		for _, m := range surveys[name].maps {
			use(m)
		}
	}
	sets = make([][]string, len(names))
	for i, name := range names {
		sets[setOf[i]] = append(sets[setOf[i]], name)
	}
	return slices.DeleteFunc(sets, func(set []string) bool { return set == nil })
}

func relabel(labels []int, from, to int) {
	for i := range labels {
		if labels[i] == from {
			labels[i] = to
		}
	}
}

// saveGroup fails only if the files cannot be written.
func (s *Store) saveGroup(names []string, variables map[string]any, surveys map[string]*survey, saved *Saved) error {
	e, image, err := s.encode(names, variables, surveys)
	if err != nil {
		for _, name := range names {
			saved.Refused[name] = err
		}
		return nil
	}
	e.group.File = newFileName()
	saved.Groups = append(saved.Groups, e.group)
	for name, content := range e.unwritten {
		if err := writeFile(filepath.Join(s.dir, name), content); err != nil {
			return err
		}
	}
	return writeFile(filepath.Join(s.dir, e.group.File), image...)
}

func (s *Store) encode(
	names []string, variables map[string]any, surveys map[string]*survey,
) (*encoder, [][]byte, error) {
	var spans []span
	withoutOptional := false
	for _, name := range names {
		spans = append(spans, surveys[name].blocks...)
		withoutOptional = withoutOptional || surveys[name].withoutOptional
	}
	all, err := merged(spans)
	if err != nil {
		return nil, nil, err
	}
	e := s.newEncoder(all, withoutOptional)
	for _, name := range names {
		e.variable(name, variables[name])
	}
	image, err := e.finish()
	return e, image, err
}
