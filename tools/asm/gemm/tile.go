package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// tile emits c = alpha·a·b + beta·c for a tile of rows × vectors registers.
// Each element is one chain of fused multiply-adds in the order of k, so every
// instruction set gives the same bits. rows is a multiple of 5.
func tile(name string, s isa, rows, vectors int) {
	TEXT(name, NOSPLIT, "func(depth int, a *float32, aRow, aCol int, b *float32, bRow int, c *float32, cRow int, alpha, beta float32)")
	Pragma("noescape")

	c, cRow := load("c"), loadStride("cRow")
	ahead := GP64()
	MOVQ(c, ahead)
	for range rows {
		for offset := 0; offset < vectors*s.bytes; offset += 64 {
			PREFETCHT0(Mem{Base: ahead, Disp: offset})
		}
		ADDQ(cRow, ahead)
	}

	sums := s.zeros(rows * vectors)
	accumulate(s, sums, rows, vectors)

	alpha := s.broadcast("alpha")
	for _, sum := range sums {
		VMULPS(alpha, sum, sum)
	}
	flush := s.flusher()
	store := func(before func(sum reg.VecVirtual, at Mem)) {
		for i, sum := range sums {
			at := Mem{Base: c, Disp: i % vectors * s.bytes}
			before(sum, at)
			flush(sum)
			VMOVUPS(sum, at)
			if i%vectors == vectors-1 {
				ADDQ(cRow, c)
			}
		}
		VZEROUPPER()
		RET()
	}
	TESTL(U32(0x7fffffff), address("beta"))
	JZ(LabelRef("overwrite"))
	beta := s.broadcast("beta")
	store(func(sum reg.VecVirtual, at Mem) { VFMADD231PS(at, beta, sum) })
	Label("overwrite")
	store(func(reg.VecVirtual, Mem) {})
}

func accumulate(s isa, sums []reg.VecVirtual, rows, vectors int) {
	depth, b, bRow := load("depth"), load("b"), loadStride("bRow")
	aRow, aCol, aRow3 := loadStride("aRow"), loadStride("aCol"), GP64()
	LEAQ(Mem{Base: aRow, Index: aRow, Scale: 2}, aRow3)

	// One pointer reaches five rows of a through x86's scaled indices.
	fives := []reg.Register{load("a")}
	for len(fives) < rows/5 {
		next := GP64()
		LEAQ(Mem{Base: fives[len(fives)-1], Index: aRow, Scale: 4}, next)
		ADDQ(aRow, next)
		fives = append(fives, next)
	}

	Label("loop")
	bs := make([]reg.VecVirtual, vectors)
	for j := range bs {
		bs[j] = s.vector()
		VMOVUPS(Mem{Base: b, Disp: j * s.bytes}, bs[j])
	}
	for offset := 0; offset < vectors*s.bytes; offset += 64 {
		PREFETCHT1(Mem{Base: b, Disp: vectors*s.bytes + offset}) // the next panel
	}
	for group, a := range fives {
		for i, at := range []Mem{
			{Base: a},
			{Base: a, Index: aRow, Scale: 1},
			{Base: a, Index: aRow, Scale: 2},
			{Base: a, Index: aRow3, Scale: 1},
			{Base: a, Index: aRow, Scale: 4},
		} {
			element := s.vector()
			VBROADCASTSS(at, element)
			for j := range bs {
				VFMADD231PS(bs[j], element, sums[(5*group+i)*vectors+j])
			}
		}
		ADDQ(aCol, a)
	}
	ADDQ(bRow, b)
	DECQ(depth)
	JNZ(LabelRef("loop"))
}
