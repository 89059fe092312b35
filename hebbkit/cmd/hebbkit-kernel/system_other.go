//go:build !unix

package main

import (
	"errors"
	"io/fs"
)

func makePipe(string) error { return errors.ErrUnsupported }

func isRunning(int) bool { return true }

func isOurs(fs.FileInfo) bool { return false }
