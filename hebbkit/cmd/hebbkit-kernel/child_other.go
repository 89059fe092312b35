//go:build !linux

package main

import "syscall"

func endingWithUs() *syscall.SysProcAttr { return nil }
