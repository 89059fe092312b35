package sweep

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"hebbkit.local/hebbkit/continual"
)

// A Setting is one or more values for a field of [Settings].
type Setting interface{ option() option }

type option struct {
	field  field
	values []any
	err    error
}

func (o option) option() option { return o }

// A Field is a named part of [Settings].
type Field[T any] struct {
	name  string
	at    func(*Settings) *T
	check func(T) error
}

// A field is a [Field] of any type.
type field interface {
	String() string
	get(*Settings) any
	set(*Settings, any)
}

// fields are the kit's own, which a file gives as JSON.
var fields []kitField

type kitField interface {
	field
	parse(text []byte) Setting
}

func newField[T any](name string, at func(*Settings) *T) *Field[T] {
	f := &Field[T]{name: name, at: at, check: func(T) error { return nil }}
	fields = append(fields, f)
	return f
}

func number[T int | float64](name string, low, high T, at func(*Settings) *T) *Field[T] {
	f := newField(name, at)
	f.check = func(v T) error { return within(name, v, low, high) }
	return f
}

func within[T int | float64](name string, v, low, high T) error {
	if v >= low && v <= high {
		return nil
	}
	return fmt.Errorf("%s = %v: it must be from %v to %v", name, v, low, high)
}

// String is the field's name in frames.
func (f *Field[T]) String() string         { return f.name }
func (f *Field[T]) get(s *Settings) any    { return *f.at(s) }
func (f *Field[T]) set(s *Settings, v any) { *f.at(s) = v.(T) }

func (f *Field[T]) parse(text []byte) Setting {
	var value T
	if err := json.Unmarshal(text, &value); err != nil {
		return option{err: fmt.Errorf("%s: %w", f, err)}
	}
	if own, ok := any(value).(Setting); ok {
		return own
	}
	return f.Of(value)
}

// Check reports the first value that is out of range.
func (f *Field[T]) Check(values ...T) (err error) {
	for _, v := range values {
		err = cmp.Or(err, f.check(v))
	}
	return err
}

// Of returns the setting that gives the field each of the values in turn.
func (f *Field[T]) Of(values ...T) Setting {
	o := option{field: f, err: f.Check(values...)}
	for _, v := range values {
		o.values = append(o.values, v)
	}
	return o
}

// A Choice is a setting that is a word.
type Choice struct {
	Field *Field[string]
	Word  string
}

func (c Choice) option() option {
	if c.Field == nil {
		return option{err: errors.New("a choice is empty")}
	}
	return c.Field.Of(c.Word).option()
}

// Names lists the settings beyond the model and the curriculum.
func Names() (names []string) {
	for _, f := range fields {
		if f != model && f != curriculum {
			names = append(names, f.String())
		}
	}
	return names
}

// Mistake reports what is wrong with a setting, whatever it is used for.
func Mistake(s Setting) error {
	if _, err := gather([]Setting{s}); err != nil {
		return err
	}
	m, isModel := s.(Model)
	if !isModel || slices.Contains(continual.Methods(), continual.Method(m.preset)) {
		return nil
	}
	_, err := (&Plan{Settings: Settings{Model: m}}).modelDefaults(true)
	return err
}

// gather merges the settings that share a name, and reports the first bad one.
func gather(settings []Setting) ([]option, error) {
	var options []option
	for _, setting := range settings {
		if setting == nil {
			return nil, errors.New("a setting is nil")
		}
		o := setting.option()
		switch i := slices.IndexFunc(options, func(earlier option) bool { return earlier.field == o.field }); {
		case o.err != nil:
			return nil, o.err
		case len(o.values) == 0:
			return nil, fmt.Errorf("%s has no value", o.field)
		case i >= 0:
			options[i].values = slices.Concat(options[i].values, o.values)
		default:
			options = append(options, o)
		}
	}
	return options, nil
}
