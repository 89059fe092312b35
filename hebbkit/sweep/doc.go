// Package sweep turns settings into plans, and plans into trained networks, on
// all cores and through the disk cache. It serves both engines: the
// trial-by-trial network, and the minibatch networks of package continual.
//
// It may import task, network, continual, dataset/features and analysis.
package sweep
