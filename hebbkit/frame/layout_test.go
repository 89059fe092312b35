package frame

import (
	"errors"
	"reflect"
	"testing"

	"github.com/go-gota/gota/dataframe"
	"github.com/go-gota/gota/series"
)

func TestOurTypesAreLaidOutAsGotas(t *testing.T) {
	if errLayout != nil {
		t.Error(errLayout)
	}
}

func TestAnotherLayoutIsNoticed(t *testing.T) {
	type swapped struct {
		Missing bool
		Value   int
	}
	type longer struct {
		Value         int
		Missing, More bool
	}
	for _, theirs := range []any{swapped{}, longer{}, element[float64]{}, 1} {
		if sameFields(reflect.TypeFor[element[int]](), reflect.TypeOf(theirs)) {
			t.Errorf("%T passes for an element", theirs)
		}
	}
	if holds(series.Float, 7) {
		t.Error("a column of floats passes for one of integers")
	}
}

func TestAnotherLayoutGivesErrorsAndNoNumbers(t *testing.T) {
	df := dataframe.New(series.New([]float64{1, 2}, series.Float, "x"))
	errLayout = errOtherGota("series.Series")
	defer func() { errLayout = nil }()
	_, err := Columns(df, "x")
	for _, err := range []error{err, Subset(df, []int{0}).Err, From(NumberColumn("x", []float64{1}, false)).Err} {
		if !errors.Is(err, errLayout) {
			t.Errorf("got %v, want %v", err, errLayout)
		}
	}
}
