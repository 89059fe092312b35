package snapshot

import (
	"cmp"
	"errors"
	"path/filepath"
	"reflect"
	"unsafe"

	"hebbkit.local/hebbkit/internal/memory"
)

// A decoder builds the entities of an image as the variables that are asked for lead to them.
type decoder struct {
	*Store
	parts           [sections][]byte
	withoutOptional bool

	types    []storedType
	entities []unsafe.Pointer
	tables   map[[2]reflect.Type]unsafe.Pointer // the first word of an interface, by its type and that held
	unfilled []unfilled
	err      error

	// What has been built is watched for changes.
	blocks []span
	maps   []builtMap
	arrays []*mapping
}

type storedType struct {
	name, fingerprint string
	layout            *layout
}

// unfilled is memory that has been allocated, and the record of what goes in it.
type unfilled struct {
	start  unsafe.Pointer
	layout *layout
	count  uintptr
	record reader
}

// A builtMap has the entries that a map was made with.
type builtMap struct {
	reflect.Value
	keys, values reflect.Value
}

// A root is a variable in an image.
type root struct {
	name                    string
	typ, entity, offsetInIt uintptr
}

func (s *Store) newDecoder(image []byte, withoutOptional bool) *decoder {
	d := &decoder{Store: s, parts: sectionsOf(image), withoutOptional: withoutOptional}
	d.entities = make([]unsafe.Pointer, 1+len(d.parts[indexSection])/8)
	d.tables = map[[2]reflect.Type]unsafe.Pointer{}
	for r := (reader{data: d.parts[typeSection]}); r.more(); {
		name := r.text()
		d.types = append(d.types, storedType{name: name, fingerprint: r.text()})
	}
	return d
}

func (d *decoder) roots() (all []root) {
	for r := (reader{data: d.parts[rootSection]}); r.more(); {
		all = append(all, root{r.text(), r.number(), r.number(), r.number()})
	}
	return all
}

// variable builds one, which is to have the given type, and returns a pointer to it.
// Its maps stay empty until finish.
func (d *decoder) variable(v root, t reflect.Type) (reflect.Value, error) {
	d.catalogue.add(t)
	if l := d.layout(v.typ); l == nil || l.Type != t {
		return reflect.Value{}, changedType(d.types[v.typ].name)
	}
	at := d.entity(v.entity)
	for len(d.unfilled) > 0 && d.err == nil {
		next := d.unfilled[len(d.unfilled)-1]
		d.unfilled = d.unfilled[:len(d.unfilled)-1]
		d.values(&next.record, next.start, next.layout, next.count)
	}
	if d.err != nil {
		return reflect.Value{}, d.err
	}
	return reflect.NewAt(t, unsafe.Add(at, v.offsetInIt)), nil
}

// finish fills the maps, now that their keys are whole.
func (d *decoder) finish() {
	for _, m := range d.maps {
		for i := range m.keys.Len() {
			m.SetMapIndex(m.keys.Index(i), m.values.Index(i))
		}
	}
}

func changedType(name string) error {
	return errors.New("it holds a " + name + ", and that type has changed or is gone")
}

// layout returns nil, and fails the decoder, if this program does not have the type.
func (d *decoder) layout(number uintptr) *layout {
	stored := &d.types[number]
	if stored.layout == nil {
		t := d.catalogue.find(stored.name, stored.fingerprint)
		if t == nil {
			d.err = cmp.Or(d.err, changedType(stored.name))
			return nil
		}
		stored.layout = d.layouts.of(t)
	}
	return stored.layout
}

// entity returns the pointer that stands for an entity in a value, or nil after an error.
func (d *decoder) entity(number uintptr) unsafe.Pointer {
	if number != 0 && d.entities[number] == nil && d.err == nil {
		index := reader{data: d.parts[indexSection], at: 8 * int(number-1)}
		d.entities[number] = d.build(&reader{data: d.parts[recordSection], at: index.fixed()})
	}
	return d.entities[number]
}

func (d *decoder) build(r *reader) unsafe.Pointer {
	switch r.number() {
	case blockEntity:
		return d.block(r)
	case plainEntity:
		start := unsafe.Pointer(&d.parts[plainSection][r.number()])
		d.blocks = append(d.blocks, span{start: start, size: r.number()})
		return start
	case arrayEntity:
		return d.array(r.text())
	case globalEntity:
		return d.global(r)
	case mapEntity:
		return d.newMap(r)
	case libraryEntity:
		return d.libraryFunction(r.place())
	case closureEntity:
		return d.closure(r)
	}
	return unsafe.Pointer(new(struct{}))
}

func (d *decoder) block(r *reader) unsafe.Pointer {
	l, count := d.layout(r.number()), r.number()
	if l == nil {
		return nil
	}
	var start unsafe.Pointer
	if count == 1 {
		start = reflect.New(l.Type).UnsafePointer()
	} else {
		start = reflect.MakeSlice(reflect.SliceOf(l.Type), int(count), int(count)).UnsafePointer()
		memory.Advise(start, l.size*count)
	}
	d.blocks = append(d.blocks, span{start, l.size * count, l})
	d.unfilled = append(d.unfilled, unfilled{start, l, count, *r})
	return start
}

func (d *decoder) array(name string) unsafe.Pointer {
	m, err := mapFile(filepath.Join(d.dir, name))
	if err != nil {
		d.err = err
		return nil
	}
	d.arrays = append(d.arrays, m)
	return m.span().start
}

func (d *decoder) global(r *reader) unsafe.Pointer {
	owner := global{direct: r.flag()}
	for range r.number() {
		owner.places = append(owner.places, r.place())
	}
	target := d.globals.resolve(owner)
	if target == nil {
		d.err = holds(owner.places[0].symbol + ", which this cell's program lacks")
	}
	return target
}

func (d *decoder) newMap(r *reader) unsafe.Pointer {
	l, count := d.layout(r.number()), int(r.number())
	if l == nil {
		return nil
	}
	m := builtMap{
		Value:  reflect.MakeMapWithSize(l.Type, count),
		keys:   reflect.MakeSlice(reflect.SliceOf(l.Key()), count, count),
		values: reflect.MakeSlice(reflect.SliceOf(l.Elem()), count, count),
	}
	d.maps = append(d.maps, m)
	keys := reader{data: r.bytes(uintptr(r.fixed()))}
	d.unfilled = append(d.unfilled,
		unfilled{m.keys.UnsafePointer(), d.layouts.of(l.Key()), uintptr(count), keys},
		unfilled{m.values.UnsafePointer(), d.layouts.of(l.Elem()), uintptr(count), *r})
	return m.UnsafePointer()
}

func (d *decoder) libraryFunction(symbol place) unsafe.Pointer {
	code := d.globals.find(symbol)
	if code == nil {
		d.err = holds(symbol.symbol + ", which this cell's program lacks")
		return nil
	}
	value := unsafe.Pointer(new(uintptr(code)))
	d.stateless[value] = true
	return value
}

// A MissingClosure is the error for a function that has no [Maker].
type MissingClosure struct{ Closure }

func (MissingClosure) Error() string { return "it holds a function that no longer compiles" }

func (d *decoder) closure(r *reader) unsafe.Pointer {
	code := Closure{r.text(), r.text()}
	maker := d.makers[code]
	if maker == nil {
		d.err = MissingClosure{code}
		return nil
	}
	captured := make([]any, r.number())
	d.values(r, unsafe.Pointer(unsafe.SliceData(captured)), d.layouts.of(anyType), uintptr(len(captured)))
	if d.err != nil {
		return nil
	}
	made := maker(captured)
	return (*interfaceWords)(unsafe.Pointer(&made)).data
}

func (d *decoder) values(r *reader, start unsafe.Pointer, l *layout, count uintptr) {
	if l.slots == nil {
		copy(bytesAt(start, l.size*count), r.bytes(l.size*count))
		return
	}
	for i := uintptr(0); i < count && d.err == nil; i++ {
		for j := 0; j < len(l.slots) && d.err == nil; j++ {
			s := &l.slots[j]
			switch at := unsafe.Add(start, i*l.size+s.offset); s.kind {
			case plainBytes:
				copy(bytesAt(at, s.size), r.bytes(s.size))
			case reflect.String:
				if size := r.number(); size > 0 {
					*(*string)(at) = textOf(d.parts[plainSection][r.number():][:size])
				}
			default:
				d.slot(r, at, s)
			}
		}
	}
}

func (d *decoder) slot(r *reader, at unsafe.Pointer, s *slot) {
	switch s.kind {
	case reflect.Array:
		d.values(r, at, d.layouts.inside(s), uintptr(s.typ.Len()))
	case optionalField:
		if size := r.fixed(); size == 0 || d.withoutOptional {
			r.bytes(uintptr(size))
		} else {
			d.values(r, at, d.layouts.inside(s), 1)
		}
	default:
		if number := r.number(); number != 0 {
			d.follow(r, at, s, number)
		}
	}
}

func (d *decoder) follow(r *reader, at unsafe.Pointer, s *slot, number uintptr) {
	if s.kind == reflect.Interface {
		d.held(r, (*interfaceWords)(at), s.typ, d.layout(number-1))
		return
	}
	target := d.entity(number)
	switch {
	case d.err != nil:
	case s.kind == reflect.Pointer:
		*(*unsafe.Pointer)(at) = unsafe.Add(target, r.number())
	case s.kind == reflect.Slice:
		*(*sliceWords)(at) = sliceWords{unsafe.Add(target, r.number()), int(r.number()), int(r.number())}
	default:
		*(*unsafe.Pointer)(at) = target
	}
}

func (d *decoder) held(r *reader, words *interfaceWords, interfaceType reflect.Type, l *layout) {
	if l == nil {
		return
	}
	pair := [2]reflect.Type{interfaceType, l.Type}
	if d.tables[pair] == nil {
		if !l.AssignableTo(interfaceType) {
			d.err = holds("a " + l.String() + ", which no longer has the methods of " + interfaceType.String())
			return
		}
		example := reflect.New(interfaceType)
		example.Elem().Set(reflect.Zero(l.Type))
		d.tables[pair] = pointerAt(example.UnsafePointer())
	}
	words.table = d.tables[pair]
	if l.direct {
		d.values(r, unsafe.Pointer(&words.data), l, 1)
	} else {
		words.data = d.entity(r.number())
	}
}
