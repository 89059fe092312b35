// Package features reads labelled examples for minibatch networks: MNIST, any
// folder of IDX files, and features extracted elsewhere and saved as .npy,
// .npz, .mat or CSV.
//
// It imports no public package of the kit.
package features
