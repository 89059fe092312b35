// Package stats describes samples, tests the differences between them and fits linear models, on
// gonum. NaN observations are left out, and a result that the data do not define is NaN.
//
// A standard deviation counts as none when it is at most 10⁻¹² times the larger mean, or 10⁻¹² itself
// for means below 1, so data with so small a unit must be rescaled. In tests on ranks, values within a
// relative 10⁻¹³ tie, so that rounding cannot order two equal accuracies.
//
// It imports no other public package of the kit.
package stats
