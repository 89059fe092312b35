// Package course checks the answers to the notebooks' exercises.
//
// It may import hebbkit.
package course
