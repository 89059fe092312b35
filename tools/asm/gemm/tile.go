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
	TEXT(name, NOSPLIT,
		"func(depth int, a *float32, aRow, aCol int, b *float32, bRow int, c *float32, cRow int, alpha, beta float32)")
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
	finish(s, sums, vectors, c, cRow)
}

// strip is tile for one row of a, given as its terms that are not 0. That leaves the bits as they are.
func strip(name string, s isa, vectors int) {
	TEXT(name, NOSPLIT, "func(count int, terms *int32, b *float32, bRow int, c *float32, alpha, beta float32)")
	Pragma("noescape")
	sums, count := s.zeros(vectors), load("count")
	TESTQ(count, count)
	JZ(LabelRef("summed"))
	addTerms("term", s, sums, count, load("b"), loadStride("bRow"))
	Label("summed")
	finish(s, sums, vectors, load("c"), Imm(0))
}

// addTerms adds to the sums count multiples of rows. A term is a row's number and a factor.
func addTerms(label string, s isa, sums []reg.VecVirtual, count, rows, stride reg.Register) {
	next, row, factor := load("terms"), GP64(), s.vector()
	Label(label)
	MOVLQSX(Mem{Base: next}, row)
	IMULQ(stride, row)
	ADDQ(rows, row)
	VBROADCASTSS(Mem{Base: next, Disp: 4}, factor)
	for i, sum := range sums {
		VFMADD231PS(Mem{Base: row, Disp: s.bytes * i}, factor, sum)
	}
	ADDQ(U8(8), next)
	DECQ(count)
	JNZ(LabelRef(label))
}

// finish emits c = alpha·sums + beta·c, and returns.
func finish(s isa, sums []reg.VecVirtual, vectors int, c reg.Register, cRow Op) {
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
	depth := load("depth")
	b := load("b")
	bRow := loadStride("bRow")
	aRow := loadStride("aRow")
	aCol := loadStride("aCol")
	aRow3 := GP64()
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
