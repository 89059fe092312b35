//go:build !unix

package snapshot

import "os"

func mapPrivately(path string) ([]byte, error) { return os.ReadFile(path) }
