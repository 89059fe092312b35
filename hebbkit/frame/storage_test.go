package frame

import (
	"reflect"
	"testing"

	"github.com/go-gota/gota/dataframe"
	"github.com/go-gota/gota/series"
)

func TestOurTypesAreLaidOutAsGotas(t *testing.T) {
	elementOf := func(kind series.Type) any {
		return reflect.ValueOf(series.New(nil, kind, "").Elem(0)).Elem().Interface()
	}
	for _, pair := range [][2]any{
		{gotaFrame{}, dataframe.DataFrame{}}, {gotaSeries{}, series.Series{}},
		{element[string]{}, elementOf(series.String)}, {element[int]{}, elementOf(series.Int)},
		{element[float64]{}, elementOf(series.Float)}, {element[bool]{}, elementOf(series.Bool)},
	} {
		ours, theirs := reflect.TypeOf(pair[0]), reflect.TypeOf(pair[1])
		if ours.NumField() != theirs.NumField() {
			t.Fatalf("%v and %v differ in their number of fields", ours, theirs)
		}
		for i := range ours.NumField() {
			if ours.Field(i).Type != theirs.Field(i).Type {
				t.Errorf("%v and %v differ in field %d", ours, theirs, i)
			}
		}
	}
}
