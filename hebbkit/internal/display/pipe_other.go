//go:build !linux

package display

import (
	"os"
	"time"
)

// awaitRead gives the reader time to empty the pipe. Only Linux tells a pipe's
// writer how much is unread.
func awaitRead(*os.File) { time.Sleep(5 * time.Millisecond) }
