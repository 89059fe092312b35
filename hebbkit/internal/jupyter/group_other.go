//go:build !unix

package jupyter

import "syscall"

func ownProcessGroup() *syscall.SysProcAttr { return nil }
