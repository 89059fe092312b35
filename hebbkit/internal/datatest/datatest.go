// Package datatest points tests at the project's data.
package datatest

import (
	"path/filepath"
	"runtime"
	"testing"

	"hebbkit.local/hebbkit/internal/datadir"
)

// Use forbids downloads, and takes a relative data folder, such as the default,
// from the repository's root instead of the tested package's folder.
func Use(t testing.TB) {
	t.Helper()
	t.Setenv("HEBBKIT_OFFLINE", "1")
	if _, file, _, _ := runtime.Caller(0); !filepath.IsAbs(datadir.Path()) {
		t.Setenv("HEBBKIT_DATA", filepath.Join(file, "../../../..", datadir.Path()))
	}
}
