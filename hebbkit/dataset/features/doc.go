// Package features reads labelled examples for minibatch networks: the named sets,
// pictures by class, a folder of IDX files, and features extracted elsewhere and saved as .npy,
// .npz, .mat or a table.
//
// Using the training data alone, each feature is scaled to a range of 1, shifted if that range misses
// 0, and then all are multiplied by one factor that gives examples the length of an MNIST image. IDX
// pixels are only divided by 255. Classes that differ only in letter case are one, unless the labels
// use case as symbols do, like a and A.
//
// It may import frame, through which every table is read.
package features
