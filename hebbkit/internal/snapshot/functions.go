package snapshot

import (
	"reflect"
	"runtime"
	"strings"
	"unsafe"
)

// Reflection cannot see what a function has captured. So each function literal in a cell's program begins with
//
//	if snapshot.Probing { snapshot.Tell(id, typeArguments, &captured...) }
//
// and is called once, when it is saved. A later program has a [Maker] to build it again.

// Probing is true while a function is being asked what it is.
var Probing bool

// A Maker returns the function that has captured the variables at the given pointers.
type Maker func(captured []any) any

// A Closure is a function of the user's.
type Closure struct {
	// ID names its code, and Types has the type arguments of the generic function around it, a line each.
	ID, Types string
}

// A function is what is saved of a value of func type.
type function struct {
	Closure
	captured []any
	library  place // in place of the rest, if it is a library's
	refusal  string
}

// Tell answers a probe, and does not return. Each type argument is given as a nil pointer to it.
// An empty ID says that the function cannot be built again.
func Tell(id string, typeArguments []any, captured ...any) {
	f := &function{Closure: Closure{ID: id}, captured: captured}
	for _, argument := range typeArguments {
		f.Types += spell(reflect.TypeOf(argument).Elem()) + "\n"
	}
	if id == "" {
		f.refusal = "a function that uses a type that later cells cannot name"
	}
	panic(f)
}

// function describes the function at an address, which must not be nil.
func (s *Store) function(at unsafe.Pointer, t reflect.Type) *function {
	value := pointerAt(at)
	if known := s.functions[value]; known != nil {
		return known
	}
	entry := *(*uintptr)(value)
	code := runtime.FuncForPC(entry)
	file, _ := code.FileLine(entry)
	symbol, linked := s.globals.placeOf(s.globals.address(entry))

	f := &function{refusal: "a function that a library made (" + code.Name() + ")"}
	switch {
	case s.dir == "": // only a kernel's programs can answer a probe
	case strings.HasPrefix(file, CellFile) && isLiteral(code.Name()):
		f = probe(valueAt(at, t))
	case linked && (s.globals.contains(value) || s.stateless[value]):
		f = &function{library: symbol}
	}
	s.functions[value] = f
	return f
}

// CellFile starts the name of the file in which Go believes a cell's code to be.
const CellFile = "/cell-"

// isLiteral is true of names such as main.f.func1 and main.f.func1.2.
func isLiteral(name string) bool {
	stem := strings.TrimRight(name, "0123456789.")
	return stem != name && strings.HasSuffix(stem, ".func")
}

func probe(value reflect.Value) (f *function) {
	Probing = true
	defer func() {
		Probing = false
		f, _ = recover().(*function)
		if f == nil {
			f = &function{refusal: "a function that the compiler made"}
		}
	}()
	t := value.Type()
	arguments := make([]reflect.Value, t.NumIn())
	for i := range arguments {
		arguments[i] = reflect.Zero(t.In(i))
	}
	if t.IsVariadic() {
		arguments = arguments[:len(arguments)-1]
	}
	value.Call(arguments)
	return nil
}
