//go:build !linux

package main

import "os"

// atomicWrite is PIPE_BUF.
const atomicWrite = 512

// narrow has nothing to do: on macOS a pipe holds 16 kB until one write needs more.
func narrow(*os.File) {}
