// Package course checks the answers to the notebooks' exercises.
//
// It may import hebbkit. It stands above that front, and like it, displays.
package course
