// Package continual trains minibatch networks on one task after another, with
// orthogonal weight modification (OWM) and context-dependent processing (CDP)
// from Zeng, Chen, Cui and Yu (2019), and with the methods they are compared to.
//
// Start from [Defaults], change what you need, and call [Train].
//
// It may import dataset/features.
package continual
