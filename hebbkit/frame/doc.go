// Package frame reads, writes, reshapes and tests gota dataframes, avoiding the
// gota operations that lose precision, mis-sort or panic. Each function passes
// on the error of a frame that has one. Package hebbkit documents the verbs.
//
// It may import stats. A [Convention] tells it what a caller's columns mean.
package frame
