package features

import "slices"

// pinned is a user's files, as they were when they were read.
type pinned struct {
	digest  string
	set     *Set
	outline Outline
}

// Pinned reads a user's files now, and returns data that no longer depends on them.
// A named data set never changes, and is returned as it is.
func (f Files) Pinned() (Files, error) {
	if f.named != "" || f.pinned != nil {
		return f, nil
	}
	source, err := f.find()
	if err != nil {
		return f, err
	}
	p := &pinned{}
	p.digest, err = source.Digest()
	if err != nil {
		return f, err
	}
	p.set, err = source.Read()
	if err != nil {
		return f, err
	}
	kept := p.set
	if f.classes != 0 {
		kept, err = someClasses(p.set, f.classes)
		if err != nil {
			return f, err
		}
	}
	p.outline = Outline{len(kept.Classes), kept.Count(kept.Train) / max(2, len(kept.Classes)), source.pictures}
	f.pinned = p
	return f, nil
}

func (f Files) ownSource() (Source, error) {
	if f.pinned == nil {
		return f.find()
	}
	return Source{choice: f.pinned.digest, pictures: f.pinned.outline.Pictures, read: func() (*Set, error) {
		set := *f.pinned.set
		if f.through != nil { // Its result is rescaled in place.
			set.Train.Values, set.Test.Values = slices.Clone(set.Train.Values), slices.Clone(set.Test.Values)
		}
		return &set, nil
	}}, nil
}
