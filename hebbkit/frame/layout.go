package frame

import (
	"fmt"
	"reflect"

	"github.com/go-gota/gota/dataframe"
	"github.com/go-gota/gota/series"
)

// errLayout is set at start-up if gota's memory is not what storage.go takes it to be.
// No frame is then read or made, so another version of gota gives this error and never a wrong number.
var errLayout = checkLayout()

func checkLayout() error {
	mirrors := map[reflect.Type]reflect.Type{
		reflect.TypeFor[gotaFrame]():  reflect.TypeFor[dataframe.DataFrame](),
		reflect.TypeFor[gotaSeries](): reflect.TypeFor[series.Series](),
	}
	for ours, theirs := range mirrors {
		if !sameFields(ours, theirs) {
			return errOtherGota(theirs.String())
		}
	}
	columnsHold := map[series.Type]bool{
		series.String: holds(series.String, "a"),
		series.Int:    holds(series.Int, 7),
		series.Float:  holds(series.Float, 0.5),
		series.Bool:   holds(series.Bool, true),
	}
	for kind, held := range columnsHold {
		if !held {
			return errOtherGota(string(kind) + " column")
		}
	}
	return nil
}

func errOtherGota(part string) error {
	return fmt.Errorf("this version of gota lays out its %s in another way; use github.com/go-gota/gota@v0.12.0", part)
}

// sameFields reports whether two types are structs with fields of the same types, in the same order.
func sameFields(ours, theirs reflect.Type) bool {
	if theirs.Kind() != reflect.Struct || ours.NumField() != theirs.NumField() {
		return false
	}
	for i := range ours.NumField() {
		if ours.Field(i).Type != theirs.Field(i).Type {
			return false
		}
	}
	return true
}

// holds reports whether a column is a slice of our elements, and whether their fields mean what ours do.
// It needs series to be laid out as ours are.
func holds[T comparable](kind series.Type, value T) bool {
	column := series.New([]any{value, nil}, kind, "")
	held := reflect.TypeOf(mirror(&column).elements)
	if held.Kind() != reflect.Slice || !sameFields(reflect.TypeFor[element[T]](), held.Elem()) {
		return false
	}
	got := elements[T](column)
	return len(got) == 2 && got[0] == element[T]{value, false} && got[1].missing
}
