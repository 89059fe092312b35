package e2e

import (
	"math"
	"regexp"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"testing"
)

// A fresh number may differ from the stored one by this share of itself, plus one in the fourth decimal.
const relativeTolerance, absoluteTolerance = 0.002, 0.00011

// wantSameResults compares the tables and text that a notebook has just made with those that it had stored,
// since its prose quotes the stored ones. Other kinds of processor round differently, and training magnifies that.
func wantSameResults(t *testing.T, stored, fresh []cell) {
	t.Helper()
	if runtime.GOARCH != "amd64" {
		return
	}
	for i := range stored {
		if before, now := stored[i].results(), fresh[i].results(); !agree(before, now) {
			t.Errorf("cell %d has stored\n%s\nand now gives\n%s\nRun the notebook, and check its prose.",
				i+1, before, now)
		}
	}
}

// results leaves out the places of saved files.
func (c cell) results() string {
	return strings.Join(slices.DeleteFunc(c.outputs(), func(text string) bool {
		return strings.HasPrefix(text, "Saved ")
	}), "\n")
}

func agree(stored, fresh string) bool {
	words := regexp.MustCompile(`-?\d+(\.\d+)?(e[-+]\d+)?|[^\s\d-]+`)
	return slices.EqualFunc(words.FindAllString(stored, -1), words.FindAllString(fresh, -1), func(a, b string) bool {
		before, errBefore := strconv.ParseFloat(a, 64)
		now, errNow := strconv.ParseFloat(b, 64)
		near := math.Abs(now-before) <= relativeTolerance*math.Abs(before)+absoluteTolerance
		return a == b || errBefore == nil && errNow == nil && near
	})
}

func TestAChangedResultIsNoticed(t *testing.T) {
	const stored = "group  t  p\nblocked  -2.3237  2.7e-09"
	for fresh, same := range map[string]bool{
		"group t p\nblocked -2.3238 2.8e-09":     true,
		"group t p\nblocked -2.34 2.7e-09":       false,
		"group t p\nblocked 2.3237 2.7e-09":      false,
		"group t p\nblocked -2.3237 n/a":         false,
		"group t p\ninterleaved -2.3237 2.7e-09": false,
		"group t p":                              false,
	} {
		if agree(stored, fresh) != same {
			t.Errorf("%q: the same is not %v", fresh, same)
		}
	}
}
