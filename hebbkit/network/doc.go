// Package network trains the paper's network one trial at a time: pixels and a
// task cue in, one or more layers of rectified units, one logit out.
//
// A [Rule] says what is learned from a trial. [Net.SGD] and [Net.Oja] are the
// paper's two steps; rules.go shows how its models combine them.
//
// [OWM] updates a projector P for each layer on every trial, rewarded or not, with k = P·r and P −=
// k·kᵀ/(α + r·k), and then steps along P·r in place of the input r. It is never told that the task has
// changed.
//
// [EWC] and [SI] store the weights θ* and an importance Ω whenever the task changes, in place of any
// earlier record of the task just left. Their penalty is (λ/2)·ΣΩ·(θ − θ*)², over all tasks but the
// current one. After each gradient step a weight moves s/(1 + s) of the way to the Ω-weighted mean of
// its θ*, with s = rate·λ·ΣΩ, which is stable at any λ.
//
// It may import task.
package network
