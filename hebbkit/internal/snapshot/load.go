package snapshot

import (
	"bytes"
	"hash/maphash"
	"maps"
	"path/filepath"
	"reflect"
	"slices"
	"unsafe"
)

// loaded is a group in memory.
type loaded struct {
	*decoder
	file      string
	image     *mapping
	variables map[string]reflect.Value // pointers to them
	// partial is true if the image also has variables that are no longer wanted.
	partial bool
	seed    maphash.Seed
	hash    uint64
}

// Load builds the variables of a group. Each target is a pointer to a nil pointer, which is set to the variable.
// A variable that cannot be built has an error in place of that, and the others are not affected.
func (s *Store) Load(file string, targets map[string]any) (failed map[string]error, err error) {
	image, err := mapFile(filepath.Join(s.dir, file))
	if err != nil {
		return nil, err
	}
	for _, target := range targets {
		s.catalogue.add(reflect.TypeOf(target))
	}
	group := &loaded{file: file, image: image, seed: maphash.MakeSeed()}
	failed = map[string]error{}
	for withoutOptional := false; ; {
		name, err := group.build(s.newDecoder(image.data, withoutOptional), targets, failed)
		if err == nil {
			break
		}
		// Leaving out the optional fields may be enough. If not, the others get theirs back.
		if withoutOptional {
			failed[name] = err
		}
		withoutOptional = !withoutOptional
	}
	for name, variable := range group.variables {
		reflect.ValueOf(targets[name]).Elem().Set(variable)
	}
	for _, array := range group.arrays {
		s.files[array.span()] = array
	}
	s.arrays, _ = merged(slices.Collect(maps.Keys(s.files))) // only blocks with pointers can clash
	group.hash = group.hashPointers()
	s.loaded = append(s.loaded, group)
	return failed, nil
}

// build starts afresh, and names the first variable that fails.
func (g *loaded) build(d *decoder, targets map[string]any, failed map[string]error) (name string, err error) {
	g.decoder, g.variables = d, map[string]reflect.Value{}
	for _, v := range d.roots() {
		target := targets[v.name]
		if target == nil {
			g.partial = true
		} else if failed[v.name] == nil {
			g.variables[v.name], err = d.variable(v, reflect.TypeOf(target).Elem().Elem())
		}
		if err != nil {
			return v.name, err
		}
	}
	d.finish()
	return "", nil
}

// hashPointers sums up the blocks that hold pointers. The others lie in mappings.
func (g *loaded) hashPointers() (sum uint64) {
	for _, block := range g.blocks {
		if block.element != nil {
			sum = 31*sum + maphash.Bytes(g.seed, bytesAt(block.start, block.size))
		}
	}
	return sum
}

// changed reports whether any of the group's memory is no longer as it was loaded.
func (g *loaded) changed() bool {
	return g.hashPointers() != g.hash ||
		g.image.changed() ||
		slices.ContainsFunc(g.arrays, (*mapping).changed) ||
		slices.ContainsFunc(g.maps, builtMap.changed)
}

func (m builtMap) changed() bool {
	if m.Len() != m.keys.Len() {
		return true
	}
	now := reflect.New(m.Type().Elem())
	size := m.Type().Elem().Size()
	for i := range m.keys.Len() {
		value := m.MapIndex(m.keys.Index(i))
		if !value.IsValid() {
			return true
		}
		now.Elem().Set(value)
		if !bytes.Equal(bytesAt(now.UnsafePointer(), size), bytesAt(m.values.Index(i).Addr().UnsafePointer(), size)) {
			return true
		}
	}
	return false
}

// meets reports whether any of the group's memory is among some blocks or maps.
func (g *loaded) meets(others blocks, otherMaps map[unsafe.Pointer]bool) bool {
	return slices.ContainsFunc(g.blocks, func(block span) bool { return others.overlapping(block) >= 0 }) ||
		slices.ContainsFunc(g.arrays, func(array *mapping) bool { return others.overlapping(array.span()) >= 0 }) ||
		slices.ContainsFunc(g.maps, func(m builtMap) bool { return otherMaps[m.UnsafePointer()] })
}

// fileOf names the file that still holds a block, if one does.
func (s *Store) fileOf(block span) string {
	if file := s.files[block]; file != nil && !file.changed() {
		return filepath.Base(file.path)
	}
	return ""
}
