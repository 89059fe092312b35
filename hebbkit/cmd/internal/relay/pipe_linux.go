package main

import (
	"os"
	"syscall"
)

// atomicWrite is PIPE_BUF.
const atomicWrite = 4096

// narrow fails only if the file is no pipe, and then nothing cuts the text.
func narrow(pipe *os.File) {
	const size = 16 << 10
	_, _, _ = syscall.Syscall(syscall.SYS_FCNTL, pipe.Fd(), syscall.F_SETPIPE_SZ, size)
}
