//go:build unix

package jupyter

import "syscall"

// ownProcessGroup keeps the terminal's signals from a process.
func ownProcessGroup() *syscall.SysProcAttr { return &syscall.SysProcAttr{Setpgid: true} }
