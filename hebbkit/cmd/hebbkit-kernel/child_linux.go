package main

import "syscall"

// endingWithUs has a child shut down even if this program is killed.
func endingWithUs() *syscall.SysProcAttr { return &syscall.SysProcAttr{Pdeathsig: syscall.SIGTERM} }
