// Package datadir says where data sets are kept and whether they may be downloaded.
package datadir

import (
	"cmp"
	"os"

	"hebbkit.local/hebbkit/internal/files"
)

// Path is the data folder: HEBBKIT_DATA, or else "data" in the working directory.
func Path() string {
	return files.Expand(cmp.Or(os.Getenv("HEBBKIT_DATA"), "data"))
}

// Offline reports whether HEBBKIT_OFFLINE forbids downloads. Any value but "",
// "0" and "false" does, so that a misspelt "yes" errs on the safe side.
func Offline() bool {
	switch os.Getenv("HEBBKIT_OFFLINE") {
	case "", "0", "false":
		return false
	}
	return true
}
