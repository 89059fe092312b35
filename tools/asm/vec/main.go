// Command vec generates the AVX2 kernels of hebbkit/internal/vec. Each works on
// vectors of n elements, and on as many rows as there are coefficients, count.
package main

import (
	asm "github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

func main() {
	asm.ConstraintExpr("!purego")
	combine()
	forward()
	backward()
	outer()
	oja()
	squares()
	pull()
	divide()
	asm.Generate()
}

func combine() {
	begin("combineAsm", "func(n, count int, dst, base, coef, rows *float32)")
	dst := pointer("dst")
	base := pointer("base")
	rows := newMatrix()
	eachBlock([]reg.Register{dst, base, rows.first}, func(n int) {
		store(rows.addTo(load(base, n)), dst)
	})
	end()
}

func forward() {
	begin("forwardAsm", "func(n, count int, h, base, coef, rows, readout *float32) float32")
	h := pointer("h")
	base := pointer("base")
	readout := pointer("readout")
	rows := newMatrix()
	dot := zeroed()
	eachBlock([]reg.Register{h, base, readout, rows.first}, func(n int) {
		sums := rows.addTo(load(base, n))
		zero := zeroed()
		for k, sum := range sums {
			asm.VMAXPS(sum, zero, sum) // this operand order keeps a NaN
			asm.VMOVUPS(sum, at(h, k))
			asm.VMULPS(at(readout, k), sum, sum)
		}
		// Add in pairs: the rest of the trial waits for this chain.
		for sums = append(sums, dot); len(sums) > 1; sums = append(sums[2:], sums[1]) {
			if sums[0] == dot {
				sums[0], sums[1] = sums[1], sums[0]
			}
			asm.VADDPS(sums[0], sums[1], sums[1])
		}
	})
	total, rest := dot.AsX(), asm.XMM()
	asm.VEXTRACTF128(operand.U8(1), dot, rest)
	asm.VADDPS(rest, total, total)
	asm.VMOVHLPS(total, total, rest)
	asm.VADDPS(rest, total, total)
	asm.VMOVSHDUP(total, rest)
	asm.VADDSS(rest, total, total)
	asm.VMOVSS(total, address(asm.ReturnIndex(0)))
	end()
}

func backward() {
	const lessThan = 1
	begin("backwardAsm", "func(n, count int, h, readout, credit, coef, rows *float32, step float32)")
	h := pointer("h")
	readout := pointer("readout")
	credit := pointer("credit")
	rows := newMatrix()
	eachBlock([]reg.Register{h, readout, credit, rows.first}, func(n int) {
		zero, deltas := zeroed(), make([]reg.VecVirtual, n)
		for k := range deltas {
			deltas[k] = asm.YMM()
			asm.VCMPPS(operand.U8(lessThan), at(h, k), zero, deltas[k])
			asm.VANDPS(at(readout, k), deltas[k], deltas[k])
		}
		step := broadcast("step")
		for k, delta := range deltas {
			asm.VMULPS(step, delta, delta)
			v := asm.YMM()
			asm.VADDPS(at(credit, k), delta, v)
			asm.VMOVUPS(v, at(credit, k))
			asm.VMOVUPS(at(readout, k), v)
			asm.VFMADD231PS(at(h, k), step, v)
			asm.VMOVUPS(v, at(readout, k))
		}
		rows.addOuter(deltas)
	})
	end()
}

func outer() {
	begin("outerAsm", "func(n, count int, rows, coef, x *float32)")
	x, rows := pointer("x"), newMatrix()
	eachBlock([]reg.Register{x, rows.first}, func(n int) { rows.addOuter(load(x, n)) })
	end()
}

func oja() {
	begin("ojaAsm", "func(n, count int, rows, coef *float32, eta float32)")
	rows, eta := newMatrix(), broadcast("eta")
	eachBlock([]reg.Register{rows.first}, func(n int) {
		us := rows.addTo(zeros(n))
		rows.eachWithCoefficient(func(row reg.Register, x reg.VecVirtual) {
			for k, u := range us {
				v := asm.YMM()
				asm.VMOVUPS(at(row, k), v)
				asm.VFNMADD213PS(x, u, v)           // x − u·w
				asm.VMULPS(u, v, v)                 // u·(x − u·w)
				asm.VFMADD213PS(at(row, k), eta, v) // w + η·u·(x − u·w)
				asm.VMOVUPS(v, at(row, k))
			}
		})
	})
	end()
}

func squares() {
	begin("squaresAsm", "func(n, count int, dst, rows *float32)")
	dst, rows := pointer("dst"), newMatrix()
	eachBlock([]reg.Register{dst, rows.first}, func(n int) {
		sums := zeros(n)
		rows.each(func(row reg.Register) {
			for k, sum := range sums {
				v := asm.YMM()
				asm.VMOVUPS(at(row, k), v)
				asm.VFMADD231PS(v, v, sum)
			}
		})
		store(sums, dst)
	})
	end()
}

func pull() {
	begin("pullAsm", "func(n int, w, share, target *float32)")
	w, share, target := pointer("w"), pointer("share"), pointer("target")
	eachBlock([]reg.Register{w, share, target}, func(n int) {
		for k := range n {
			v, gap := asm.YMM(), asm.YMM()
			asm.VMOVUPS(at(w, k), v)
			asm.VMOVUPS(at(target, k), gap)
			asm.VSUBPS(v, gap, gap)
			asm.VFMADD231PS(at(share, k), gap, v)
			asm.VMOVUPS(v, at(w, k))
		}
	})
	end()
}

func divide() {
	begin("divideAsm", "func(n int, dst, a, b *float32, offset float32)")
	dst := pointer("dst")
	a := pointer("a")
	b := pointer("b")
	offset := broadcast("offset")
	eachBlock([]reg.Register{dst, a, b}, func(n int) {
		quotients := load(a, n)
		for k, q := range quotients {
			v := asm.YMM()
			asm.VADDPS(at(b, k), offset, v)
			asm.VDIVPS(v, q, q)
		}
		store(quotients, dst)
	})
	end()
}
