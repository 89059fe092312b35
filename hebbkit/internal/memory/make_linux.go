package memory

import (
	"syscall"
	"unsafe"
)

// adviseHugePages covers whole pages, so its neighbours in the heap may share one.
func adviseHugePages(start unsafe.Pointer, size uintptr) {
	const page = 2 << 20
	first := uintptr(start) &^ (page - 1)
	// The call is only advice, so its error does not matter.
	_, _, _ = syscall.RawSyscall(syscall.SYS_MADVISE, first,
		(uintptr(start)+size-first+page-1)&^(page-1), syscall.MADV_HUGEPAGE)
}
