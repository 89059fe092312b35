// Package network trains the paper's network one trial at a time: pixels and a
// task cue in, one or more layers of rectified units, one logit out.
//
// A [Rule] says what is learned from a trial. [Net.SGD] and [Net.Oja] are the
// paper's two steps; rules.go shows how its models combine them.
//
// It may import task.
package network
