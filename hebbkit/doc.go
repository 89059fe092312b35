// Package hebbkit studies how people and networks learn tasks in sequence. It
// is the one import that a notebook needs.
//
//	var networks = hebbkit.Train(hebbkit.Hebbian, hebbkit.Blocked)
//	hebbkit.Show(networks.PlotLearningCurves(), networks.Summary())
//
// # Results are data, and carry their error
//
// A result is what its settings and its files were when it was made. Files are
// read, and a rule of your own is trained, at once. The kit's own models are
// trained when a table or a plot first needs them, and are kept in a disk cache.
// If the work fails, the dataframes and figures made from the result carry the
// error, and [Show] or [Save] reports it.
//
// # Tables and plots
//
// A method named by a noun returns a tidy gota dataframe; one that starts with
// Plot returns a ready chart. [Plot] charts any frame, [Student] and its
// relatives test it, and [Where], [Sort] and [Summarise] reshape it.
//
// This package is a front: it holds names, and all that displays or ends a
// program. The methods of results are documented in package study, and those of charts in chart.
// It may import any package of the kit but paper, report and course.
package hebbkit
