package snapshot

import (
	"reflect"
	"strings"
	"unsafe"
)

// A layout says where a type has anything other than plain bytes.
type layout struct {
	reflect.Type
	size uintptr
	// slots cover the type in order. A type without pointers has none.
	slots []slot
	// leads is true if a slot may lead to memory that can be shared, as a string does not.
	leads bool
	// direct is true if an interface holds the value itself, and not a pointer to it.
	direct bool
	// refusal says what the type is, if its values mean nothing to another program.
	refusal string
}

// A slot is a part of a value.
type slot struct {
	kind         reflect.Kind // plainBytes, optionalField, or that of the type
	offset, size uintptr
	typ          reflect.Type
	element      *layout // what the slot holds or points to, once that has been asked for
}

// These kinds of slot borrow the names of kinds that never make a slot of their own.
const (
	plainBytes    = reflect.Uint8
	optionalField = reflect.Struct
)

// layouts remembers the layout of each type.
type layouts map[reflect.Type]*layout

func (known layouts) of(t reflect.Type) *layout {
	if l := known[t]; l != nil {
		return l
	}
	l := &layout{Type: t, size: t.Size()}
	known[t] = l
	known.addSlots(l, t, 0)
	if len(l.slots) == 1 && l.slots[0].kind == plainBytes {
		l.slots = nil
	}
	for _, s := range l.slots {
		l.leads = l.leads || s.kind != plainBytes && s.kind != reflect.String
	}
	if l.size == wordSize && l.leads {
		zero := reflect.Zero(t).Interface()
		l.direct = (*interfaceWords)(unsafe.Pointer(&zero)).data == nil
	}
	return l
}

func (known layouts) addSlots(l *layout, t reflect.Type, offset uintptr) {
	if t.Size() == 0 {
		return
	}
	if what := boundToProcess(t); what != "" {
		l.refusal = what
	}
	switch t.Kind() {
	case reflect.Struct:
		for i := range t.NumField() {
			field := t.Field(i)
			if field.Tag.Get("snapshot") == "optional" {
				l.slots = append(l.slots, slot{kind: optionalField, offset: offset + field.Offset, typ: field.Type})
			} else {
				known.addSlots(l, field.Type, offset+field.Offset)
			}
		}
	case reflect.Array:
		if known.of(t.Elem()).slots == nil {
			l.addBytes(offset, t.Size())
		} else {
			l.slots = append(l.slots, slot{kind: reflect.Array, offset: offset, typ: t})
		}
	case reflect.String, reflect.Pointer, reflect.Slice, reflect.Map, reflect.Interface,
		reflect.Func, reflect.Chan, reflect.UnsafePointer:
		l.slots = append(l.slots, slot{kind: t.Kind(), offset: offset, typ: t})
	default:
		l.addBytes(offset, t.Size())
	}
}

// addBytes joins plain fields that follow one another, with any padding between them.
func (l *layout) addBytes(offset, size uintptr) {
	if last := len(l.slots) - 1; last >= 0 && l.slots[last].kind == plainBytes {
		l.slots[last].size = offset + size - l.slots[last].offset
		return
	}
	l.slots = append(l.slots, slot{kind: plainBytes, offset: offset, size: size})
}

// inside returns the layout of what a slot holds or points to.
func (known layouts) inside(s *slot) *layout {
	switch {
	case s.element != nil:
	case s.kind == optionalField:
		s.element = known.of(s.typ)
	default:
		s.element = known.of(s.typ.Elem())
	}
	return s.element
}

// flattened takes an array as a run of its elements, so that it can overlap a slice of them.
func (known layouts) flattened(l *layout, count uintptr) (*layout, uintptr) {
	for l.Kind() == reflect.Array {
		l, count = known.of(l.Elem()), count*uintptr(l.Len())
	}
	return l, count
}

// boundToProcess describes the types that look like plain data, but stand for something in the running program.
func boundToProcess(t reflect.Type) string {
	switch path, name := t.PkgPath(), t.Name(); {
	case path == "internal/poll":
		return "a file or a connection"
	case path == "os" && name == "Process":
		return "a process"
	case path == "time" && (name == "Timer" || name == "Ticker"):
		return "a timer"
	case path == "hash/maphash", path == "unique", path == "runtime/cgo", path == "internal/abi":
		return "a " + t.String() + ", which has a meaning in one program only"
	case strings.HasPrefix(name, "_Ctype_struct_"):
		return "memory that belongs to C"
	}
	return ""
}

const wordSize = unsafe.Sizeof(uintptr(0))

type (
	sliceWords struct {
		data     unsafe.Pointer
		len, cap int
	}
	interfaceWords struct {
		table, data unsafe.Pointer
	}
)

func pointerAt(at unsafe.Pointer) unsafe.Pointer { return *(*unsafe.Pointer)(at) }

func bytesAt(at unsafe.Pointer, size uintptr) []byte { return unsafe.Slice((*byte)(at), size) }

func valueAt(at unsafe.Pointer, t reflect.Type) reflect.Value { return reflect.NewAt(t, at).Elem() }

// held returns the layout of what an interface holds, which must not be nil, and where that is.
func (known layouts) held(at unsafe.Pointer, interfaceType reflect.Type) (*layout, unsafe.Pointer) {
	l := known.of(valueAt(at, interfaceType).Elem().Type())
	words := (*interfaceWords)(at)
	if l.direct {
		return l, unsafe.Pointer(&words.data)
	}
	return l, words.data
}

// entries copies the keys and the values of a map into two new arrays.
func entries(m reflect.Value) (keys, values unsafe.Pointer) {
	keyList := reflect.MakeSlice(reflect.SliceOf(m.Type().Key()), m.Len(), m.Len())
	valueList := reflect.MakeSlice(reflect.SliceOf(m.Type().Elem()), m.Len(), m.Len())
	for i, next := 0, m.MapRange(); next.Next(); i++ {
		keyList.Index(i).SetIterKey(next)
		valueList.Index(i).SetIterValue(next)
	}
	return keyList.UnsafePointer(), valueList.UnsafePointer()
}
