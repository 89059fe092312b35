//go:build !unix

package lab

import "syscall"

func ownProcessGroup() *syscall.SysProcAttr { return nil }
