package main

import (
	"fmt"
	"strings"
)

// header starts a Markdown table.
func header(columns ...string) {
	row(columns...)
	fmt.Println(strings.Repeat("|---", len(columns)) + "|")
}

func row(cells ...string) { fmt.Println("| " + strings.Join(cells, " | ") + " |") }

// atLeast and atMost state a target, and mark a miss.
func atLeast(got, target float64, unit string) string {
	return verdict(got >= target, fmt.Sprintf("≥ %g%s", target, unit))
}

func atMost(got, target float64, unit string) string {
	return verdict(got <= target, fmt.Sprintf("≤ %g%s", target, unit))
}

func verdict(met bool, target string) string {
	if met {
		return target
	}
	return target + ", **missed**"
}

func times(ratio float64) string { return fmt.Sprintf("%.2f×", ratio) }

func milliseconds(seconds float64) string {
	if seconds < 0.01 {
		return fmt.Sprintf("%.2f ms", 1000*seconds)
	}
	return fmt.Sprintf("%.0f ms", 1000*seconds)
}
