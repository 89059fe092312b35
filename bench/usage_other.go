//go:build !unix

package main

import "math"

func cpuTime() float64 { return math.NaN() }
