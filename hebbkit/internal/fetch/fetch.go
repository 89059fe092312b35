// Package fetch downloads a file.
//
// Linking net/http takes a sixth of a notebook cell's time, and a download
// happens once. So the kernel builds cells with the tag [CellTag], under which
// [Get] asks the kernel's own program to download instead.
package fetch

const (
	// CellTag is the build tag of notebook cells.
	CellTag = "hebbkitcell"

	// HelperEnv names a program that takes a URL and a time limit, and calls [Get].
	// It prints the file, or else fails and says why on standard error.
	HelperEnv = "HEBBKIT_KERNEL_FETCH"
)
