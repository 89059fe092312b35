package main

import (
	"fmt"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// The vector kernels wait on memory, so AVX2 serves AVX-512 processors too.
// Each takes a positive n that is a multiple of 8·unroll.
const unroll = 4

// sweep emits a loop over n elements. body handles the u-th vector of a round,
// and at gives that vector's address in an array.
func sweep(body func(u int, at func(reg.Register) Mem)) {
	n, i := load("n"), GP64()
	XORQ(i, i)
	Label("loop")
	for u := range unroll {
		body(u, func(base reg.Register) Mem { return Mem{Base: base, Index: i, Scale: 4, Disp: 32 * u} })
	}
	ADDQ(U8(8*unroll), i)
	CMPQ(i, n)
	JL(LabelRef("loop"))
}

func axpy() {
	TEXT("axpyAVX2", NOSPLIT, "func(n int, y *float32, alpha float32, x *float32)")
	Pragma("noescape")
	y := load("y")
	x := load("x")
	alpha := avx2.broadcast("alpha")
	flush := avx2.flusher()
	sweep(func(_ int, at func(reg.Register) Mem) {
		v := YMM()
		VMOVUPS(at(y), v)
		VFMADD231PS(at(x), alpha, v)
		flush(v)
		VMOVUPS(v, at(y))
	})
	VZEROUPPER()
	RET()
}

func mulAdd() {
	TEXT("mulAddAVX2", NOSPLIT, "func(n int, dst, x, y, z *float32)")
	Pragma("noescape")
	dst := load("dst")
	x := load("x")
	y := load("y")
	z := load("z")
	flush := avx2.flusher()
	sweep(func(_ int, at func(reg.Register) Mem) {
		sum, factor := YMM(), YMM()
		VMOVUPS(at(z), sum)
		VMOVUPS(at(x), factor)
		VFMADD231PS(at(y), factor, sum)
		flush(sum)
		VMOVUPS(sum, at(dst))
	})
	VZEROUPPER()
	RET()
}

func dot() {
	TEXT("dotAVX2", NOSPLIT, "func(n int, x, y *float32) float32")
	Pragma("noescape")
	x, y, sums := load("x"), load("y"), avx2.zeros(unroll)
	sweep(func(u int, at func(reg.Register) Mem) {
		v := YMM()
		VMOVUPS(at(x), v)
		VFMADD231PS(at(y), v, sums[u])
	})
	for _, sum := range sums[1:] {
		VADDPS(sum, sums[0], sums[0])
	}
	total := XMM()
	VEXTRACTF128(U8(1), sums[0], total)
	VADDPS(sums[0].AsX(), total, total)
	VHADDPS(total, total, total)
	VHADDPS(total, total, total)
	VZEROUPPER()
	Store(total, ReturnIndex(0))
	RET()
}

// gather keeps a block of dst in registers while it goes through the terms, each a row and a factor.
func gather() {
	TEXT("gatherAVX2", NOSPLIT, "func(n int, dst, rows *float32, stride, count int, terms *int32)")
	Pragma("noescape")
	left := load("n")
	dst := load("dst")
	rows := load("rows")
	stride := loadStride("stride")
	flush := avx2.flusher()
	for _, vectors := range []int{2 * unroll, unroll} {
		block, term, done := fmt.Sprint("block", vectors), fmt.Sprint("term", vectors), fmt.Sprint("done", vectors)
		Label(block)
		CMPQ(left, U8(8*vectors))
		JL(LabelRef(done))
		sums := make([]reg.VecVirtual, vectors)
		for i := range sums {
			sums[i] = YMM()
			VMOVUPS(Mem{Base: dst, Disp: 32 * i}, sums[i])
		}
		addTerms(term, avx2, sums, load("count"), rows, stride)
		for i, sum := range sums {
			flush(sum)
			VMOVUPS(sum, Mem{Base: dst, Disp: 32 * i})
		}
		ADDQ(U32(32*vectors), dst)
		ADDQ(U32(32*vectors), rows)
		SUBQ(U8(8*vectors), left)
		JMP(LabelRef(block))
		Label(done)
	}
	VZEROUPPER()
	RET()
}
