// Package agent fits a user's own model of behaviour to each person, and checks what such a fit can recover.
//
// A model is one function that goes through a person's trials. The same function is scored against
// the recorded responses when it is fitted, and draws responses of its own when it is simulated.
//
// It may import task, network, analysis, stats, frame, chart, sweep and study.
package agent
