// Package dataset reads people's trials: those of Flesch, Balaguer, Dekker, Nili
// and Summerfield (2018), and a researcher's own. However the rewards were
// counterbalanced, everyone comes out in one frame of reference: that of
// [task.Cardinal], [task.Diagonal] or a design found from the trials.
//
// It may import task.
package dataset
