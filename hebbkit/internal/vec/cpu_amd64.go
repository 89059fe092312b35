//go:build !purego

package vec

import "golang.org/x/sys/cpu"

//go:generate go run -C ../../../tools/asm ./vec -out ../../hebbkit/internal/vec/kernels_amd64.s -stubs ../../hebbkit/internal/vec/kernels_amd64.go -pkg vec

const asmName = "avx2"

var accelerated = cpu.X86.HasAVX2 && cpu.X86.HasFMA
