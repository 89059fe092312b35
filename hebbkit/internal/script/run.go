package script

import (
	"fmt"
	"os"
	"path/filepath"
	"reflect"

	"hebbkit.local/hebbkit/internal/kept"
	"hebbkit.local/hebbkit/internal/snapshot"
)

// A Library is all that scripts can use.
type Library struct {
	// Names has the functions, and pointers to the variables.
	Names map[string]any
	// Types has a nil pointer to each type that a constant, a receiver or a loaded variable may have.
	Types []any

	Show    func(items ...any)
	Mistake func(value any) error
	Shape   func(value any) string
}

// Main runs the script that the kernel has left. It ends the program as a panic in a compiled cell would.
func (l Library) Main() {
	r := &runner{Library: l, variables: map[string]reflect.Value{}}
	defer func() {
		if cause := recover(); cause != nil {
			fmt.Fprintf(os.Stderr, "panic: %v\n\ngoroutine 1 [running]:\n\t%s\n", cause, r.position)
			os.Exit(2)
		}
	}()
	content, err := os.ReadFile(filepath.Join(os.Getenv(kept.DirEnv), File))
	if err == nil {
		r.Script, err = snapshot.Unmarshal[Script](content)
	}
	if err != nil {
		panic(err)
	}
	if r.Keeps {
		r.load()
	}
	for _, s := range r.Statements {
		r.execute(s)
	}
	if r.Keeps {
		kept.Save(l.Shape)
	}
}

type runner struct {
	Library
	Script
	variables map[string]reflect.Value // pointers to them
	position  string                   // of what is being done
}

func (l Library) typeOf(t Type) reflect.Type { return reflect.TypeOf(l.Types[t]).Elem() }

func (r *runner) load() {
	targets := map[string]any{}
	for name, t := range r.Loads {
		target := reflect.New(reflect.PointerTo(r.typeOf(t)))
		targets[name] = target.Interface()
		r.variables[name] = target.Elem()
	}
	kept.Load(targets, nil)
}

func (r *runner) execute(s Statement) {
	r.position = s.Position
	values := r.evaluateAll(s.Values)
	r.position = s.Position
	for i, target := range s.Targets {
		r.assign(target, values[i])
	}
	for _, target := range s.Targets {
		if target.Checked {
			r.check(r.Mistake(r.variable(target.Name).Interface()))
		}
	}
	if s.Treatment == Ignored {
		return
	}
	last := values[len(values)-1].Interface()
	if s.Treatment == CheckedFrame {
		last = r.Mistake(last)
	}
	r.check(last)
	if _, failed := last.(error); s.Treatment == Shown && !failed {
		for _, value := range values {
			r.show(value.Interface())
		}
	}
}

func (r *runner) assign(target Target, value reflect.Value) {
	if target.Name == "_" {
		return
	}
	if target.New {
		r.variables[target.Name] = reflect.New(value.Type())
		kept.Keep(target.Name, target.Declaration, r.variables[target.Name].Interface())
	}
	set(r.variable(target.Name), value)
}

// variable fails the cell if the variable could not be loaded.
func (r *runner) variable(name string) reflect.Value {
	if r.variables[name].IsNil() {
		kept.Absent(name)
	}
	return r.variables[name].Elem()
}

func (r *runner) check(value any) {
	if _, failed := value.(error); failed {
		r.show(value)
	}
}

func (r *runner) show(value any) {
	err, failed := value.(error)
	switch {
	case !r.Plain:
		r.Show(value)
	case failed:
		panic(err)
	case value != nil:
		fmt.Println(value)
	}
}

// evaluateAll goes from left to right. A call that stands alone may give several values.
func (r *runner) evaluateAll(expressions []Expression) (values []reflect.Value) {
	for _, e := range expressions {
		values = append(values, r.evaluate(e)...)
	}
	return values
}

// evaluate gives the zero Value for nil, which takes its type from where it is used.
func (r *runner) evaluate(e Expression) []reflect.Value {
	var value reflect.Value
	switch e.Kind {
	case Nil:
	case Constant:
		value = reflect.ValueOf(e.Constant).Convert(r.typeOf(e.Type))
	case Variable:
		value = copyOf(r.variable(e.Name))
	case LibraryFunction:
		value = reflect.ValueOf(r.Names[e.Name])
	case LibraryVariable:
		value = copyOf(reflect.ValueOf(r.Names[e.Name]).Elem())
	case Call, MethodCall:
		return r.call(e)
	case Arithmetic:
		sides := r.evaluateAll(e.Operands)
		r.position = e.Position
		value = reflect.ValueOf(operate(e.Name, sides[0].Interface(), sides[1].Interface()))
	case SliceLiteral:
		value = reflect.MakeSlice(r.typeOf(e.Type), len(e.Operands), len(e.Operands))
		for i, element := range r.evaluateAll(e.Operands) {
			set(value.Index(i), element)
		}
	case StructLiteral:
		value = reflect.New(r.typeOf(e.Type)).Elem()
		for i, field := range r.evaluateAll(e.Operands) {
			set(value.FieldByName(e.Fields[i]), field)
		}
	}
	return []reflect.Value{value}
}

// operate takes two ints, two float64s or two strings.
func operate(operator string, a, b any) any {
	switch a := a.(type) {
	case int:
		return arithmetic(operator, a, b.(int))
	case float64:
		return arithmetic(operator, a, b.(float64))
	}
	return a.(string) + b.(string)
}

func arithmetic[T int | float64](operator string, a, b T) T {
	switch operator {
	case "+":
		return a + b
	case "-":
		return a - b
	case "*":
		return a * b
	}
	return a / b
}

func set(place, value reflect.Value) { place.Set(orZero(value, place.Type())) }

// copyOf is not changed by a later assignment to the variable, as in a, b = b, a.
func copyOf(variable reflect.Value) reflect.Value {
	value := reflect.New(variable.Type()).Elem()
	value.Set(variable)
	return value
}

func (r *runner) call(e Expression) []reflect.Value {
	operands := r.evaluateAll(e.Operands)
	r.position = e.Position
	function, arguments := operands[0], operands[1:]
	if e.Kind == MethodCall {
		function = function.MethodByName(e.Name)
	}
	signature := function.Type()
	last := signature.NumIn() - 1
	for i, argument := range arguments {
		parameter := signature.In(min(i, last))
		if signature.IsVariadic() && !e.Spread && i >= last {
			parameter = parameter.Elem()
		}
		arguments[i] = orZero(argument, parameter)
	}
	switch {
	case e.Spread:
		return function.CallSlice(arguments)
	case signature.IsVariadic() && len(arguments) == last: // Go passes nil, where Call would pass an empty slice
		return function.CallSlice(append(arguments, reflect.Zero(signature.In(last))))
	}
	return function.Call(arguments)
}

func orZero(value reflect.Value, t reflect.Type) reflect.Value {
	if !value.IsValid() {
		return reflect.Zero(t)
	}
	return value
}
