// Package stats describes samples and tests the differences between them, on
// gonum. NaN observations are left out, and a result that the data do not define is NaN.
//
// It imports nothing of the kit.
package stats
