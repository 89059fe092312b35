// Package cell turns what a person types in a notebook into a Go program, so that the cells
// behave as the statements of one program, run once each.
//
// [Parse] divides a cell into GoNB's commands, declarations and statements. A [Memory] holds
// the earlier declarations, and knows where the value of each earlier variable is stored.
// [Memory.Compile] makes a [Program] of the cell and only what it reaches, in two steps:
//
//   - A draft has the cell's code as it was typed, with each earlier variable declared by its
//     type. Its types are checked, so that errors are in the reader's own terms.
//   - Edits then finish it: a variable becomes a pointer to what package kept has loaded, a new
//     one is handed to that package, and a function literal learns to say what it has captured.
//
// A cell that only calls the kit is also written as a script, which needs no linking: see package script.
//
// Line directives make every position in a program, and so in the compiler's errors and in
// stack traces, a position in a cell.
package cell
