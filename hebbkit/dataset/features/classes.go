package features

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"hebbkit.local/hebbkit/internal/picture"
)

// classify gives each picture its class and part. A class is the picture's folder,
// without the folders that mark a part, and those that all pictures are in.
func classify(sheets []*sheet) error {
	parts, folders := partsOf(sheets), make([][]string, len(sheets))
	for i, s := range sheets {
		at := "."
		for folder := range strings.SplitSeq(path.Dir(s.name), "/") {
			if at = path.Join(at, folder); parts[at] == picture.Unmarked && at != "." {
				folders[i] = append(folders[i], folder)
			}
			s.part = cmp.Or(parts[at], s.part)
		}
	}
	shared := 0
	for !slices.ContainsFunc(folders, func(f []string) bool { return len(f) <= shared+1 || f[shared] != folders[0][shared] }) {
		shared++
	}
	examples := map[string]string{}
	for i, s := range sheets {
		s.class = strings.Join(folders[i][shared:], "/")
		examples[s.class] = cmp.Or(examples[s.class], s.name)
	}
	for _, s := range sheets {
		for above := s.class; above != ""; {
			if above = strings.TrimSuffix(path.Dir(above), "."); examples[above] != "" {
				return fmt.Errorf("%s is not in a folder of its class, as %s is: give each class one folder", examples[above], s.name)
			}
		}
	}
	return nil
}

// partsOf returns the folders that mark a part. One such as train may also be a class, and is
// taken for that if it holds no folder and has a neighbour with an ordinary name.
func partsOf(sheets []*sheet) map[string]picture.Part {
	parts, holdsFolders, holdsClasses := map[string]picture.Part{}, map[string]bool{}, map[string]bool{}
	for _, s := range sheets {
		for folder := path.Dir(s.name); path.Dir(folder) != folder; folder = path.Dir(folder) {
			if _, seen := parts[folder]; seen {
				break
			}
			parts[folder], holdsFolders[path.Dir(folder)] = picture.PartNamed(path.Base(folder)), true
			holdsClasses[path.Dir(folder)] = holdsClasses[path.Dir(folder)] || parts[folder] == picture.Unmarked
		}
	}
	for folder := range parts {
		if !holdsFolders[folder] && holdsClasses[path.Dir(folder)] {
			delete(parts, folder)
		}
	}
	return parts
}

// setAside decides which pictures are for the test, and says how. Those for validation
// are left out if there are others, since someone may have tuned on them.
func setAside(sheets []*sheet) (kept []*sheet, marked bool, how string) {
	highest := slices.MaxFunc(sheets, func(a, b *sheet) int { return cmp.Compare(a.part, b.part) }).part
	if highest <= picture.Training {
		return sheets, false, "every fifth of each class, by name"
	}
	all, how := len(sheets), "as their folders say"
	if kept = slices.DeleteFunc(sheets, func(s *sheet) bool { return s.part == picture.Validation && highest == picture.Test }); len(kept) < all {
		how += fmt.Sprintf("; %d for validation are left out", all-len(kept))
	}
	return kept, true, how
}
