// Package want holds the checks that the tests of several packages share.
package want

import (
	"log"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/go-gota/gota/dataframe"
)

// NoError ends the test if there is one.
func NoError(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// Error wants one whose message has the given words.
func Error(t testing.TB, err error, mention string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), mention) {
		t.Errorf("got error %v, want one that mentions %q", err, mention)
	}
}

// Numbers checks a whole column. A NaN wants a missing value.
func Numbers(t testing.TB, df dataframe.DataFrame, column string, tolerance float64, want ...float64) {
	t.Helper()
	if !hasColumn(t, df, column) {
		return
	}
	near := func(a, b float64) bool { return a == b || math.Abs(a-b) <= tolerance || math.IsNaN(a) && math.IsNaN(b) }
	if got := df.Col(column).Float(); !slices.EqualFunc(got, want, near) {
		t.Errorf("%s: got %v, want %v", column, got, want)
	}
}

// Text checks a whole column.
func Text(t testing.TB, df dataframe.DataFrame, column string, want ...string) {
	t.Helper()
	if !hasColumn(t, df, column) {
		return
	}
	if got := df.Col(column).Records(); !slices.Equal(got, want) {
		t.Errorf("%s: got %q, want %q", column, got, want)
	}
}

func hasColumn(t testing.TB, df dataframe.DataFrame, column string) bool {
	t.Helper()
	if df.Err != nil || !slices.Contains(df.Names(), column) {
		t.Errorf("no column %s among %v: %v", column, df.Names(), df.Err)
		return false
	}
	return true
}

// File writes one in a folder that the test removes, and returns its path.
func File(t testing.TB, name, content string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	NoError(t, os.WriteFile(path, []byte(content), 0o600))
	return path
}

// OwnCache runs a package's tests with a result cache that is not the user's.
func OwnCache(m *testing.M) {
	dir, err := os.MkdirTemp("", "hebbkit-test")
	if err == nil {
		err = os.Setenv("HEBBKIT_CACHE", dir)
	}
	if err != nil {
		log.Fatal(err)
	}
	defer func() { _ = os.RemoveAll(dir) }()
	m.Run()
}
