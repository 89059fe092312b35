// Package task defines what learners are asked to do: the stimuli, the reward
// for accepting each one in each task, and the order of trials.
//
// It imports nothing of the kit.
package task
