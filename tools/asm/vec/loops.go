package main

import (
	"fmt"

	asm "github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/gotypes"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

const vectorBytes = 32

// eachBlock walks along a vector in the widest blocks that fit, advancing the
// pointers. Thirteen registers hold the paper's 100 units, with three to spare.
func eachBlock(pointers []reg.Register, body func(vectors int)) {
	left := vectorLength()
	for _, n := range []int{13, 4, 1} {
		size := operand.U32(n * vectorBytes)
		while(left, size, func() {
			body(n)
			for _, p := range pointers {
				asm.ADDQ(size, p)
			}
		})
	}
}

// A matrix is the current block of the parameter rows.
type matrix struct{ first, stride reg.Register }

func newMatrix() matrix { return matrix{pointer("rows"), vectorLength()} }

func (m matrix) each(body func(row reg.Register)) {
	row := asm.GP64()
	asm.MOVQ(m.first, row)
	while(asm.Load(asm.Param("count"), asm.GP64()), operand.U32(1), func() {
		body(row)
		asm.ADDQ(m.stride, row)
	})
}

func (m matrix) eachWithCoefficient(body func(row reg.Register, c reg.VecVirtual)) {
	next := pointer("coef")
	m.each(func(row reg.Register) {
		c := asm.YMM()
		asm.VBROADCASTSS(operand.Mem{Base: next}, c)
		body(row, c)
		asm.ADDQ(operand.U32(4), next)
	})
}

// addTo adds Σ coef[i]·rows[i] to sums.
func (m matrix) addTo(sums []reg.VecVirtual) []reg.VecVirtual {
	m.eachWithCoefficient(func(row reg.Register, c reg.VecVirtual) {
		for k, sum := range sums {
			asm.VFMADD231PS(at(row, k), c, sum)
		}
	})
	return sums
}

// addOuter adds coef[i]·xs to each rows[i].
func (m matrix) addOuter(xs []reg.VecVirtual) {
	m.eachWithCoefficient(func(row reg.Register, c reg.VecVirtual) {
		for k, x := range xs {
			w := asm.YMM()
			asm.VMOVUPS(at(row, k), w)
			asm.VFMADD231PS(x, c, w)
			asm.VMOVUPS(w, at(row, k))
		}
	})
}

var loops int

// while repeats body, taking step off left, for as long as left ≥ step.
func while(left reg.Register, step operand.Op, body func()) {
	loops++
	top, done := fmt.Sprint("loop", loops), fmt.Sprint("done", loops)
	asm.CMPQ(left, step)
	asm.JLT(operand.LabelRef(done))
	asm.Label(top)
	body()
	asm.SUBQ(step, left)
	asm.CMPQ(left, step)
	asm.JGE(operand.LabelRef(top))
	asm.Label(done)
}

func begin(name, signature string) {
	asm.TEXT(name, asm.NOSPLIT, signature)
	asm.Pragma("noescape")
}

func end() {
	asm.VZEROUPPER()
	asm.RET()
}

func pointer(name string) reg.Register { return asm.Load(asm.Param(name), asm.GP64()) }

// vectorLength is the parameter n, in bytes.
func vectorLength() reg.Register {
	n := asm.Load(asm.Param("n"), asm.GP64())
	asm.SHLQ(operand.U8(2), n)
	return n
}

func at(base reg.Register, vector int) operand.Mem {
	return operand.Mem{Base: base, Disp: vector * vectorBytes}
}

func zeroed() reg.VecVirtual {
	v := asm.YMM()
	asm.VXORPS(v, v, v)
	return v
}

func zeros(n int) []reg.VecVirtual {
	vectors := make([]reg.VecVirtual, n)
	for k := range vectors {
		vectors[k] = zeroed()
	}
	return vectors
}

func address(c gotypes.Component) operand.Mem {
	resolved, err := c.Resolve()
	if err != nil {
		panic(err)
	}
	return resolved.Addr
}

func broadcast(scalar string) reg.VecVirtual {
	v := asm.YMM()
	asm.VBROADCASTSS(address(asm.Param(scalar)), v)
	return v
}

func load(base reg.Register, n int) []reg.VecVirtual {
	vectors := make([]reg.VecVirtual, n)
	for k := range vectors {
		vectors[k] = asm.YMM()
		asm.VMOVUPS(at(base, k), vectors[k])
	}
	return vectors
}

func store(vectors []reg.VecVirtual, base reg.Register) {
	for k, v := range vectors {
		asm.VMOVUPS(v, at(base, k))
	}
}
