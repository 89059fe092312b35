// Package odds turns probabilities into log odds, and back.
package odds

import "math"

// Logit is the logarithm of a probability's odds.
func Logit(probability float64) float64 { return math.Log(probability / (1 - probability)) }

// Logistic is the probability that has these log odds.
func Logistic(logit float64) float64 { return 1 / (1 + Exp(-logit)) }
