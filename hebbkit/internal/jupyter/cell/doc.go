// Package cell turns what a person types in a notebook into a Go program.
//
// [Parse] divides a cell into GoNB's commands, declarations and statements. A
// [Memory] holds earlier declarations, and composes a [Program] from only those
// that the cell reaches. Line directives make every position in a program, and
// so in the compiler's errors and in stack traces, a position in a cell.
package cell
