// Package fit predicts people: it fits networks and curves to each person, and
// ranks models on people held out.
//
// It may import task, network, analysis, stats, frame and sweep.
package fit
