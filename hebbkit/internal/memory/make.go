package memory

import "unsafe"

// Make is make for a slice that may be large. As NumPy does, it asks for huge pages:
// touching new memory 4 kB at a time costs more than most of what is then done with it.
func Make[T any](n int) []T {
	values := make([]T, n)
	Advise(unsafe.Pointer(unsafe.SliceData(values)), uintptr(n)*unsafe.Sizeof(*new(T)))
	return values
}

// Advise asks for huge pages for new memory, if it is large enough to gain by them.
func Advise(start unsafe.Pointer, size uintptr) {
	const worthwhile = 256 << 10
	if size >= worthwhile {
		adviseHugePages(start, size)
	}
}

// Join is slices.Concat into memory from [Make].
func Join[T any](parts ...[]T) []T {
	n := 0
	for _, part := range parts {
		n += len(part)
	}
	joined := Make[T](n)[:0]
	for _, part := range parts {
		joined = append(joined, part...)
	}
	return joined
}
