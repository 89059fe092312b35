//go:build !purego

package vec

import "golang.org/x/sys/cpu"

const asmName = "AVX2"

var accelerated = cpu.X86.HasAVX2 && cpu.X86.HasFMA
