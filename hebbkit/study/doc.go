// Package study holds networks and people as one kind of result, with their
// frames and ready plots. Package hebbkit makes the results, and has the same types.
//
// It may import any public package of the kit but hebbkit, paper and report.
package study
