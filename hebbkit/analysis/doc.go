// Package analysis measures choices and hidden activity: numbers in, numbers out.
//
// A person and a network run both become a [Behaviour], the probability of
// accepting each condition, so each behavioural measure serves both. Hidden
// activity is indexed [condition][unit]. Conditions are in the order of
// [task.Design.Index] throughout.
//
// A task's relevant axis is the direction in which its reward grows. Its
// irrelevant axis is at a right angle to that, on the side of the other tasks.
//
// A number that the data do not define is NaN. Input of the wrong shape gives
// NaN too, or nil where the result is a slice.
//
// It may import task and stats.
package analysis
