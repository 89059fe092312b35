// Package chart draws tidy dataframes as gonum plots.
//
// A [Chart] names the columns that play each role, and each of its methods
// returns a changed copy:
//
//	theme.Of(scores).Lines("age", "score").Colour("sex").Facet("country")
//
// Rows that share a position are averaged, and bands and error bars are 95%
// confidence intervals of that mean. If the frame names its learners, each counts
// once, by the mean of their rows. Missing values are left out.
//
// It may import frame and stats. A [Theme] tells it what a caller's columns mean.
package chart
