// Package paper rebuilds the figures of Flesch, Nagy, Saxe and Summerfield,
// "Modelling continual learning in humans with Hebbian context gating and
// exponentially decaying task signals", and checks its printed statistics.
//
// It may import hebbkit and dataset.
package paper
