package kept

import (
	"fmt"
	"reflect"
	"strconv"

	"hebbkit.local/hebbkit/internal/snapshot"
)

// shape gives the size of a value in a few characters, or the value itself if that is as short.
// It runs no code of the user's.
func shape(v reflect.Value) string {
	const longest = 40
	if v.Kind() == reflect.Interface && !v.IsNil() {
		v = v.Elem()
	}
	switch v.Kind() {
	case reflect.Interface, reflect.Pointer, reflect.Func, reflect.Chan:
		if v.IsNil() {
			return "nil"
		}
	case reflect.Slice, reflect.Array, reflect.Map:
		return lengths(v)
	case reflect.String:
		if v.Len() > longest {
			return fmt.Sprint(v.Len(), " bytes")
		}
		return strconv.Quote(v.String())
	case reflect.Bool:
		return strconv.FormatBool(v.Bool())
	}
	switch {
	case v.CanInt():
		return strconv.FormatInt(v.Int(), 10)
	case v.CanUint():
		return strconv.FormatUint(v.Uint(), 10)
	case v.CanFloat():
		return strconv.FormatFloat(v.Float(), 'g', 6, v.Type().Bits())
	}
	return dimensions(v)
}

// lengths is such as "3" or, if all the rows are equally long, "3 × 2".
func lengths(v reflect.Value) string {
	length := strconv.Itoa(v.Len())
	if v.Kind() == reflect.Map || v.Len() == 0 {
		return "length " + length
	}
	if kind := v.Type().Elem().Kind(); kind != reflect.Slice && kind != reflect.Array {
		return "length " + length
	}
	for i := range v.Len() {
		if v.Index(i).Len() != v.Index(0).Len() {
			return "length " + length
		}
	}
	return length + " × " + strconv.Itoa(v.Index(0).Len())
}

// dimensions asks a library's frame or matrix for its own.
func dimensions(v reflect.Value) (text string) {
	defer func() { _ = recover() }() // a matrix that wraps nil has none
	path := reflect.Indirect(v).Type().PkgPath()
	table, ok := v.Interface().(interface{ Dims() (int, int) })
	if !ok || path == "" || path == "main" || path == snapshot.TestMain {
		return ""
	}
	rows, columns := table.Dims()
	return fmt.Sprint(rows, " × ", columns)
}
