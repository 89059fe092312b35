// Package stats describes samples, tests the differences between them and fits linear models, on
// gonum. NaN observations are left out, and a result that the data do not define is NaN.
//
// It imports no other public package of the kit.
package stats
