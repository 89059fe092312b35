//go:build unix

package lab

import "syscall"

// ownProcessGroup keeps the terminal's signals from a process.
func ownProcessGroup() *syscall.SysProcAttr { return &syscall.SysProcAttr{Setpgid: true} }
