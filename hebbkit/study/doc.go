// Package study holds networks and people as one kind of result, with their
// frames and ready plots. Package hebbkit makes the results, and has the same types.
//
// It may import any package of the kit below hebbkit, but not display.
package study
