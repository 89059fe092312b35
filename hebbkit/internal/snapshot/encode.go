package snapshot

import (
	"encoding/binary"
	"reflect"
	"slices"
	"strings"
	"unsafe"
)

// An encoder writes the image of some variables that have been surveyed.
type encoder struct {
	*Store
	blocks          blocks
	withoutOptional bool

	parts   [sections]writer
	records *writer
	group   Group
	// unwritten has the large arrays that have no file yet, by the names that they are to get.
	unwritten map[string][]byte

	types    map[*layout]uintptr
	dynamic  map[*layout]bool // the types that interfaces hold
	texts    map[string]uintptr
	ofBlock  []uintptr         // the entity of each block, or 0
	entities map[visit]uintptr // of everything else
	queue    []func()          // writes the record of each entity
	err      error
}

func (s *Store) newEncoder(all blocks, withoutOptional bool) *encoder {
	e := &encoder{
		Store: s, blocks: all, withoutOptional: withoutOptional,
		unwritten: map[string][]byte{},
		types:     map[*layout]uintptr{},
		dynamic:   map[*layout]bool{},
		texts:     map[string]uintptr{},
		ofBlock:   make([]uintptr, len(all)),
		entities:  map[visit]uintptr{},
	}
	e.records = &e.parts[recordSection]
	return e
}

// variable takes a pointer to one.
func (e *encoder) variable(name string, variable any) {
	pointer := reflect.ValueOf(variable)
	l, roots := e.layouts.of(pointer.Type().Elem()), &e.parts[rootSection]
	roots.text(name)
	roots.number(e.typeNumber(l))
	e.reference(roots, pointer.UnsafePointer(), l.size)
	e.group.Variables = append(e.group.Variables, name)
}

// finish writes every entity that the variables lead to, and returns the pieces of the image.
func (e *encoder) finish() ([][]byte, error) {
	for i := 0; i < len(e.queue) && e.err == nil; i++ {
		e.parts[indexSection].fixed(len(*e.records))
		e.queue[i]()
	}
	return withHeader(e.parts), e.err
}

func (e *encoder) typeNumber(l *layout) uintptr {
	if _, known := e.types[l]; !known {
		e.types[l] = uintptr(len(e.types))
		e.parts[typeSection].text(l.String())
		e.parts[typeSection].text(fingerprint(l.Type))
	}
	return e.types[l]
}

// entity returns the number of something other than a block, whose record is written once.
func (e *encoder) entity(key visit, kind uintptr, write func()) uintptr {
	if e.entities[key] == 0 {
		e.queue = append(e.queue, func() {
			e.records.number(kind)
			write()
		})
		e.entities[key] = uintptr(len(e.queue))
	}
	return e.entities[key]
}

// reference writes where some memory is.
func (e *encoder) reference(w *writer, start unsafe.Pointer, size uintptr) {
	if size == 0 {
		w.number(e.entity(visit{}, emptyEntity, func() {}))
		w.number(0)
		return
	}
	i := e.blocks.overlapping(span{start: start, size: 1})
	if e.ofBlock[i] == 0 {
		e.queue = append(e.queue, func() { e.block(e.blocks[i]) })
		e.ofBlock[i] = uintptr(len(e.queue))
	}
	w.number(e.ofBlock[i])
	w.number(uintptr(start) - e.blocks[i].from())
}

func (e *encoder) block(b span) {
	switch plain := &e.parts[plainSection]; {
	case b.element != nil:
		e.records.number(blockEntity)
		e.run(b.start, b.element, b.size/b.element.size)
	case b.size >= largeArray && e.dir != "":
		name := e.fileOf(b)
		if name == "" {
			name = newFileName()
			e.unwritten[name] = bytesAt(b.start, b.size)
		}
		e.group.Arrays = append(e.group.Arrays, name)
		e.records.number(arrayEntity)
		e.records.text(name)
	default:
		plain.align()
		e.records.number(plainEntity)
		e.records.number(uintptr(len(*plain)))
		e.records.number(b.size)
		*plain = append(*plain, bytesAt(b.start, b.size)...)
	}
}

// run writes values after their type and count.
func (e *encoder) run(start unsafe.Pointer, l *layout, count uintptr) {
	e.records.number(e.typeNumber(l))
	e.records.number(count)
	e.values(start, l, count)
}

func (e *encoder) values(start unsafe.Pointer, l *layout, count uintptr) {
	if l.slots == nil {
		*e.records = append(*e.records, bytesAt(start, l.size*count)...)
		return
	}
	for i := range count {
		for j := range l.slots {
			e.slot(unsafe.Add(start, i*l.size+l.slots[j].offset), &l.slots[j])
		}
	}
}

// skippable writes values after the number of bytes that they take.
func (e *encoder) skippable(start unsafe.Pointer, l *layout, count uintptr) {
	e.records.fixed(0)
	from := len(*e.records)
	e.values(start, l, count)
	binary.LittleEndian.PutUint64((*e.records)[from-8:], uint64(len(*e.records)-from))
}

func (e *encoder) slot(at unsafe.Pointer, s *slot) {
	switch s.kind {
	case plainBytes:
		*e.records = append(*e.records, bytesAt(at, s.size)...)
	case reflect.String:
		e.text(*(*string)(at))
	case reflect.Array:
		e.values(at, e.layouts.inside(s), uintptr(s.typ.Len()))
	case optionalField:
		if e.withoutOptional {
			e.records.fixed(0)
		} else {
			e.skippable(at, e.layouts.inside(s), 1)
		}
	default:
		if pointerAt(at) == nil {
			e.records.number(0)
		} else {
			e.follow(at, s)
		}
	}
}

func (e *encoder) text(s string) {
	e.records.number(uintptr(len(s)))
	if s == "" {
		return
	}
	offset, known := e.texts[s]
	if plain := &e.parts[plainSection]; !known && e.err == nil {
		offset = uintptr(len(*plain))
		e.texts[s] = offset
		if size := len(*plain) + len(s); size > cap(*plain) {
			e.err = e.checkSize(uintptr(size))
		}
		if e.err == nil {
			*plain = append(*plain, s...)
		}
	}
	e.records.number(offset)
}

func (e *encoder) follow(at unsafe.Pointer, s *slot) {
	switch target := pointerAt(at); s.kind {
	case reflect.Pointer:
		e.pointer(target, e.layouts.inside(s))
	case reflect.Slice:
		words := (*sliceWords)(at)
		e.reference(e.records, target, uintptr(words.cap)*e.layouts.inside(s).size)
		e.records.number(uintptr(words.len))
		e.records.number(uintptr(words.cap))
	case reflect.Interface:
		e.held(e.layouts.held(at, s.typ))
	case reflect.Map:
		m := valueAt(at, s.typ)
		e.records.number(e.entity(visit{start: target}, mapEntity, func() { e.entries(m) }))
	case reflect.Func:
		e.records.number(e.functionEntity(target, e.function(at, s.typ)))
	}
}

func (e *encoder) pointer(target unsafe.Pointer, l *layout) {
	owner, owned := e.globals.owner(target)
	if !owned || l.size == 0 {
		e.reference(e.records, target, l.size)
		return
	}
	e.group.NeedsLibraries = true
	e.records.number(e.entity(visit{start: target}, globalEntity, func() {
		e.records.flag(owner.direct)
		e.records.number(uintptr(len(owner.places)))
		for _, p := range owner.places {
			e.records.place(p)
		}
	}))
	e.records.number(0)
}

// held writes what an interface holds.
func (e *encoder) held(l *layout, value unsafe.Pointer) {
	// To name a generic type has every cell compile its methods. That is needless for what a library owns.
	if !e.dynamic[l] && !e.isOwnedAndGeneric(l, value) {
		e.dynamic[l] = true
		e.group.Types = append(e.group.Types, spell(l.Type))
	}
	e.records.number(1 + e.typeNumber(l))
	if l.direct {
		e.values(value, l, 1)
		return
	}
	e.records.number(e.entity(visit{value, l}, blockEntity, func() { e.run(value, l, 1) }))
}

func (e *encoder) isOwnedAndGeneric(l *layout, value unsafe.Pointer) bool {
	if l.Kind() != reflect.Pointer || l.Elem().Size() == 0 || !strings.Contains(l.Elem().Name(), "[") {
		return false
	}
	_, owned := e.globals.owner(pointerAt(value))
	return owned
}

func (e *encoder) entries(m reflect.Value) {
	keys, values := entries(m)
	e.records.number(e.typeNumber(e.layouts.of(m.Type())))
	e.records.number(uintptr(m.Len()))
	e.skippable(keys, e.layouts.of(m.Type().Key()), uintptr(m.Len()))
	e.values(values, e.layouts.of(m.Type().Elem()), uintptr(m.Len()))
}

func (e *encoder) functionEntity(value unsafe.Pointer, f *function) uintptr {
	if f.ID == "" {
		e.group.NeedsLibraries = true
		return e.entity(visit{start: value}, libraryEntity, func() { e.records.place(f.library) })
	}
	return e.entity(visit{start: value}, closureEntity, func() {
		if !slices.Contains(e.group.Closures, f.Closure) {
			e.group.Closures = append(e.group.Closures, f.Closure)
		}
		e.records.text(f.ID)
		e.records.text(f.Types)
		e.records.number(uintptr(len(f.captured)))
		e.values(unsafe.Pointer(unsafe.SliceData(f.captured)), e.layouts.of(anyType), uintptr(len(f.captured)))
	})
}
