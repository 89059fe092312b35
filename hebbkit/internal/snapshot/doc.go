// Package snapshot carries values from one Go program to the next, exactly.
//
// It follows every pointer, slice, map and interface, unexported fields included,
// and keeps all sharing and cycles. What it cannot keep, it refuses: a channel, an
// open file, or a library's function that holds state.
//
// A [Store] saves variables in groups, one for each set of variables that share
// memory. A group is a file, called its image, and a further file for each large
// array that holds no pointers. Loading maps those files into memory, so numbers
// and text are not copied. The format is private to one kernel, and has no version.
//
// A struct field with the tag `snapshot:"optional"` is left at zero if its value
// cannot be saved or loaded, so that the rest of the value still can.
package snapshot
