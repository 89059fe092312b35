// Command vec generates the AVX2 kernels of hebbkit/internal/vec.
package main

import (
	"fmt"

	asm "github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

const vectorBytes = 32

func main() {
	asm.ConstraintExpr("!purego")
	combine()
	outer()
	rectify()
	backward()
	oja()
	squares()
	asm.Generate()
}

// Thirteen vectors hold the paper's 100 units and leave registers to spare.
var wideBlocks = []int{13, 4, 1}

func combine() {
	begin("combineAsm", "func(dst, base, coef, rows []float32)")
	dst, base, rows, stride := pointer("dst"), pointer("base"), pointer("rows"), byteLength("dst")
	eachBlock(stride, wideBlocks, []reg.Register{dst, base, rows}, func(n int) {
		sums := load(base, n)
		eachRow("coef", rows, stride, func(row reg.Register, c reg.VecVirtual) {
			for k, sum := range sums {
				asm.VFMADD231PS(at(row, k), c, sum)
			}
		})
		store(sums, dst)
	})
	end()
}

func outer() {
	begin("outerAsm", "func(rows, coef, x []float32)")
	rows, x, stride := pointer("rows"), pointer("x"), byteLength("x")
	eachBlock(stride, wideBlocks, []reg.Register{rows, x}, func(n int) {
		xs := load(x, n)
		eachRow("coef", rows, stride, func(row reg.Register, c reg.VecVirtual) {
			for k, v := range xs {
				w := asm.YMM()
				asm.VMOVUPS(at(row, k), w)
				asm.VFMADD231PS(v, c, w)
				asm.VMOVUPS(w, at(row, k))
			}
		})
	})
	end()
}

func rectify() {
	begin("rectifyAsm", "func(h, readout []float32) float32")
	h, readout := pointer("h"), pointer("readout")
	zero, sums := zeroed(), []reg.VecVirtual{zeroed(), zeroed(), zeroed(), zeroed()}
	eachBlock(byteLength("h"), wideBlocks, []reg.Register{h, readout}, func(n int) {
		for k := range n {
			v := asm.YMM()
			asm.VMAXPS(at(h, k), zero, v) // this operand order keeps a NaN
			asm.VMOVUPS(v, at(h, k))
			asm.VFMADD231PS(at(readout, k), v, sums[k%len(sums)])
		}
	})
	asm.VADDPS(sums[1], sums[0], sums[0])
	asm.VADDPS(sums[3], sums[2], sums[2])
	asm.VADDPS(sums[2], sums[0], sums[0])
	total, rest := sums[0].AsX(), asm.XMM()
	asm.VEXTRACTF128(operand.U8(1), sums[0], rest)
	asm.VADDPS(rest, total, total)
	asm.VMOVHLPS(total, total, rest)
	asm.VADDPS(rest, total, total)
	asm.VMOVSHDUP(total, rest)
	asm.VADDSS(rest, total, total)
	asm.VZEROUPPER()
	asm.Store(total, asm.ReturnIndex(0))
	asm.RET()
}

func backward() {
	const lessThan = 1
	begin("backwardAsm", "func(delta, readout, h []float32, step float32)")
	delta, readout, h := pointer("delta"), pointer("readout"), pointer("h")
	zero, step := zeroed(), broadcast("step")
	eachBlock(byteLength("h"), wideBlocks, []reg.Register{delta, readout, h}, func(n int) {
		for k := range n {
			active, v, d := asm.YMM(), asm.YMM(), asm.YMM()
			asm.VMOVUPS(at(readout, k), v)
			asm.VCMPPS(operand.U8(lessThan), at(h, k), zero, active)
			asm.VANDPS(v, active, d)
			asm.VMULPS(step, d, d)
			asm.VMOVUPS(d, at(delta, k))
			asm.VFMADD231PS(at(h, k), step, v)
			asm.VMOVUPS(v, at(readout, k))
		}
	})
	end()
}

func oja() {
	begin("ojaAsm", "func(rows, input, u []float32, eta float32)")
	rows, u, stride, eta := pointer("rows"), pointer("u"), byteLength("u"), broadcast("eta")
	eachBlock(stride, wideBlocks, []reg.Register{rows, u}, func(n int) {
		eachRow("input", rows, stride, func(row reg.Register, x reg.VecVirtual) {
			for k := range n {
				w, residual, gain := asm.YMM(), asm.YMM(), asm.YMM()
				asm.VMOVUPS(at(row, k), w)
				asm.VMOVUPS(at(u, k), residual)
				asm.VMULPS(residual, eta, gain)
				asm.VFNMADD213PS(x, w, residual)
				asm.VFMADD231PS(residual, gain, w)
				asm.VMOVUPS(w, at(row, k))
			}
		})
	})
	end()
}

func squares() {
	begin("squaresAsm", "func(dst, rows []float32)")
	dst, rows, stride, size := pointer("dst"), pointer("rows"), byteLength("dst"), byteLength("rows")
	eachBlock(stride, wideBlocks, []reg.Register{dst, rows}, func(n int) {
		sums := make([]reg.VecVirtual, n)
		for k := range sums {
			sums[k] = zeroed()
		}
		row := clone(rows)
		while(clone(size), stride, func() {
			for k, sum := range sums {
				v := asm.YMM()
				asm.VMOVUPS(at(row, k), v)
				asm.VFMADD231PS(v, v, sum)
			}
			asm.ADDQ(stride, row)
		})
		store(sums, dst)
	})
	end()
}

// eachBlock walks along a vector in the widest blocks that fit, advancing the pointers.
func eachBlock(bytes reg.Register, widths []int, pointers []reg.Register, body func(vectors int)) {
	left := clone(bytes)
	for _, n := range widths {
		size := operand.U32(n * vectorBytes)
		while(left, size, func() {
			body(n)
			for _, p := range pointers {
				asm.ADDQ(size, p)
			}
		})
	}
}

// eachRow visits one row of a matrix for each element of the named slice.
func eachRow(coefficients string, first, stride reg.Register, body func(row reg.Register, c reg.VecVirtual)) {
	row, next := clone(first), pointer(coefficients)
	while(asm.Load(asm.Param(coefficients).Len(), asm.GP64()), operand.U32(1), func() {
		c := asm.YMM()
		asm.VBROADCASTSS(operand.Mem{Base: next}, c)
		body(row, c)
		asm.ADDQ(stride, row)
		asm.ADDQ(operand.U32(4), next)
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

func pointer(slice string) reg.Register { return asm.Load(asm.Param(slice).Base(), asm.GP64()) }

func byteLength(slice string) reg.Register {
	n := asm.Load(asm.Param(slice).Len(), asm.GP64())
	asm.SHLQ(operand.U8(2), n)
	return n
}

func clone(r reg.Register) reg.Register {
	c := asm.GP64()
	asm.MOVQ(r, c)
	return c
}

func at(base reg.Register, vector int) operand.Mem {
	return operand.Mem{Base: base, Disp: vector * vectorBytes}
}

func zeroed() reg.VecVirtual {
	v := asm.YMM()
	asm.VXORPS(v, v, v)
	return v
}

func broadcast(scalar string) reg.VecVirtual {
	param, err := asm.Param(scalar).Resolve()
	if err != nil {
		panic(err)
	}
	v := asm.YMM()
	asm.VBROADCASTSS(param.Addr, v)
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
