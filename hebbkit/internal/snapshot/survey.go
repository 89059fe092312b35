package snapshot

import (
	"cmp"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"sort"
	"unsafe"
)

// A span is a run of values in memory.
type span struct {
	start unsafe.Pointer
	size  uintptr
	// element is nil if the values hold no pointers, so that their type does not matter.
	element *layout
}

func (s span) from() uintptr { return uintptr(s.start) }
func (s span) to() uintptr   { return uintptr(s.start) + s.size }

// blocks are spans in order, of which none overlaps another.
type blocks []span

// merged makes one block of each set of spans that overlap. Its type is that of the outermost.
func merged(spans []span) (blocks, error) {
	slices.SortFunc(spans, func(a, b span) int { return cmp.Compare(a.from(), b.from()) })
	all := blocks(spans[:0])
	for i := 0; i < len(spans); {
		block, outermost := spans[i], spans[i]
		for i++; i < len(spans) && spans[i].from() < block.to(); i++ {
			next := spans[i]
			block.size = max(block.size, next.to()-block.from())
			if next.element != nil && (block.element == nil || next.element.size > block.element.size) {
				block.element, outermost = next.element, next
			}
		}
		if e := block.element; e != nil && (block.size%e.size != 0 || (outermost.from()-block.from())%e.size != 0) {
			return nil, holds("memory that package unsafe has given two types")
		}
		all = append(all, block)
	}
	return all, nil
}

// overlapping returns the index of the first block that overlaps a span, or -1.
func (b blocks) overlapping(s span) int {
	i := sort.Search(len(b), func(i int) bool { return b[i].to() > s.from() })
	if i == len(b) || b[i].from() >= s.to() {
		return -1
	}
	return i
}

func holds(what string) error { return errors.New("it holds " + what) }

func (s *Store) checkSize(bytes uintptr) error {
	const gibibyte = 1 << 30
	if float64(bytes) <= s.limit {
		return nil
	}
	return fmt.Errorf("%w: it takes %.1f GiB or more, and the limit is %.1f GiB, which GOMEMLIMIT can raise",
		ErrTooLarge, float64(bytes)/gibibyte, s.limit/gibibyte)
}

// ErrTooLarge starts the refusal of a value that is past the limit on memory.
var ErrTooLarge = errors.New("it is too large to keep")

// A survey finds the memory that a variable reaches.
type survey struct {
	*Store
	blocks blocks
	maps   []unsafe.Pointer
	// withoutOptional passes over the optional fields.
	withoutOptional bool

	spans   []span
	visited map[visit]uintptr // how many values have been looked into
	pending []span
	err     error
}

type visit struct {
	start  unsafe.Pointer
	layout *layout
}

// survey takes a pointer to the variable.
func (s *Store) survey(variable any, withoutOptional bool) (*survey, error) {
	v := &survey{Store: s, withoutOptional: withoutOptional, visited: map[visit]uintptr{}}
	pointer := reflect.ValueOf(variable)
	v.reach(pointer.UnsafePointer(), s.layouts.of(pointer.Type().Elem()), 1)
	for len(v.pending) > 0 && v.err == nil {
		next := v.pending[len(v.pending)-1]
		v.pending = v.pending[:len(v.pending)-1]
		v.look(next.start, next.element, next.size/next.element.size)
	}
	if v.err != nil {
		return nil, v.err
	}
	var err error
	v.blocks, err = merged(v.spans)
	if err != nil {
		return nil, err
	}
	var size uintptr
	for _, block := range v.blocks {
		size += block.size
	}
	return v, v.checkSize(size)
}

// reach notes memory that other variables may share.
func (v *survey) reach(start unsafe.Pointer, l *layout, count uintptr) {
	l, count = v.layouts.flattened(l, count)
	found := span{start: start, size: l.size * count}
	if found.size == 0 {
		return
	}
	if l.slots != nil {
		found.element = l
	} else if i := v.arrays.overlapping(found); i >= 0 {
		found = v.arrays[i] // so that its file can stay as it is
	}
	if found.size >= largeArray {
		v.err = cmp.Or(v.err, v.checkSize(found.size))
	}
	if v.enter(start, l, count) || !l.leads {
		v.spans = append(v.spans, found)
	}
}

// enter arranges for values to be looked into. It reports whether they are new, and can lead anywhere.
func (v *survey) enter(start unsafe.Pointer, l *layout, count uintptr) bool {
	if l.refusal != "" && count > 0 {
		v.err = holds(l.refusal)
	}
	if !l.leads || v.visited[visit{start, l}] >= count {
		return false
	}
	v.visited[visit{start, l}] = count
	v.pending = append(v.pending, span{start, l.size * count, l})
	return true
}

func (v *survey) look(start unsafe.Pointer, l *layout, count uintptr) {
	if l.refusal != "" {
		v.err = holds(l.refusal)
	}
	for i := uintptr(0); i < count && v.err == nil; i++ {
		for j := range l.slots {
			v.lookAt(unsafe.Add(start, i*l.size+l.slots[j].offset), &l.slots[j])
		}
	}
}

func (v *survey) lookAt(at unsafe.Pointer, s *slot) {
	switch s.kind {
	case plainBytes, reflect.String:
	case reflect.Array:
		v.look(at, v.layouts.inside(s), uintptr(s.typ.Len()))
	case optionalField:
		if !v.withoutOptional {
			v.look(at, v.layouts.inside(s), 1)
		}
	default:
		if pointerAt(at) != nil {
			v.follow(at, s)
		}
	}
}

func (v *survey) follow(at unsafe.Pointer, s *slot) {
	switch target := pointerAt(at); s.kind {
	case reflect.Pointer:
		if _, owned := v.globals.owner(target); !owned {
			v.reach(target, v.layouts.inside(s), 1)
		}
	case reflect.Slice:
		v.reach(target, v.layouts.inside(s), uintptr((*sliceWords)(at).cap))
	case reflect.Interface:
		// What an interface holds cannot change, so it does not count as shared.
		if l, value := v.layouts.held(at, s.typ); l.direct {
			v.look(value, l, 1)
		} else {
			v.enter(value, l, 1)
		}
	case reflect.Map:
		v.followMap(valueAt(at, s.typ))
	case reflect.Func:
		f := v.function(at, s.typ)
		if f.refusal != "" {
			v.err = holds(f.refusal)
		}
		v.enter(unsafe.Pointer(unsafe.SliceData(f.captured)), v.layouts.of(anyType), uintptr(len(f.captured)))
	case reflect.Chan:
		v.err = holds("a channel")
	default:
		v.err = holds("an unsafe.Pointer, as a sync.Map or an atomic.Pointer does")
	}
}

var anyType = reflect.TypeFor[any]()

func (v *survey) followMap(m reflect.Value) {
	seen := visit{start: m.UnsafePointer()}
	if v.visited[seen] > 0 {
		return
	}
	v.visited[seen] = 1
	v.maps = append(v.maps, m.UnsafePointer())
	keys, values := entries(m)
	v.enter(keys, v.layouts.of(m.Type().Key()), uintptr(m.Len()))
	v.enter(values, v.layouts.of(m.Type().Elem()), uintptr(m.Len()))
}
