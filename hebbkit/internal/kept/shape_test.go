package kept

import (
	"reflect"
	"strings"
	"testing"

	"gonum.org/v1/gonum/mat"
)

func TestShapes(t *testing.T) {
	for _, c := range []struct {
		value any
		want  string
	}{
		{nil, "nil"}, {(*mat.Dense)(nil), "nil"}, {3, "3"}, {float32(0.1), "0.1"}, {true, "true"},
		{"a", `"a"`}, {strings.Repeat("a", 50), "50 bytes"}, {map[int]int{1: 2}, "length 1"},
		{[][]int{{1, 2, 3}, {4, 5, 6}}, "2 × 3"}, {[][]int{{1}, {}}, "length 2"},
		{mat.NewDense(4, 2, nil), "4 × 2"}, {mat.Transpose{}, ""}, {struct{}{}, ""},
	} {
		if got := shape(reflect.ValueOf(&c.value).Elem()); got != c.want {
			t.Errorf("a %T has the shape %q, want %q", c.value, got, c.want)
		}
	}
}
