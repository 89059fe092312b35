//go:build !unix

package main

import (
	"errors"
	"math"
	"os"
	"time"
)

func peakBytes(*os.ProcessState) float64 { return math.NaN() }

func cpuTime() (time.Duration, error) { return 0, errors.New("the benchmark needs Linux or macOS") }
