package memory

import (
	"syscall"
	"unsafe"
)

// adviseHugePages covers whole pages, so its neighbours in the heap may share one.
func adviseHugePages(start unsafe.Pointer, size uintptr) {
	const page = 2 << 20
	first := uintptr(start) &^ (page - 1)
	_, _, _ = syscall.RawSyscall(syscall.SYS_MADVISE, first, (uintptr(start)+size-first+page-1)&^(page-1), syscall.MADV_HUGEPAGE) // it is only advice
}
