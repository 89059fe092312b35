// Package fetch downloads a file.
//
// Linking net/http takes a sixth of a notebook cell's time, and a download
// happens once. So the kernel builds cells with the tag [CellTag], under which
// [Get] asks the kernel's own program to download instead.
package fetch

import (
	"errors"
	"time"
)

const (
	// CellTag is the build tag of notebook cells.
	CellTag = "hebbkitcell"

	// HelperEnv names a program that takes a URL and a time limit, and calls [Get].
	// It prints the file, or else fails and says why on standard error.
	HelperEnv = "HEBBKIT_KERNEL_FETCH"
)

// final marks a failure that another attempt would only repeat.
type final struct{ error }

// Retry gives a download three attempts, with growing pauses.
func Retry(download func() error) error {
	for pause := 250 * time.Millisecond; ; pause *= 4 {
		err := download()
		if err == nil || pause > time.Second || errors.As(err, new(final)) {
			return err
		}
		time.Sleep(pause)
	}
}
