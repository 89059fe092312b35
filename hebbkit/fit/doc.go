// Package fit predicts people: it fits networks and curves to each person, and
// ranks models on people held out.
//
// It may import sweep, analysis, frame and all that they may.
package fit
