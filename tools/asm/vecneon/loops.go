package main

import (
	"fmt"
	"slices"
	"strings"
)

// V0 to V25 hold a block. The other vector registers:
const (
	loaded      = 26 // and 27, a pair from memory
	spare       = 28
	coefficient = 30
	scalar      = 31
)

// The parameters are in R0 and up. The other general registers:
const stride, row, rowsLeft, nextCoefficient = "R8", "R9", "R10", "R11"

const vectorBytes = 16

func emit(format string, args ...any) { fmt.Fprintf(&out, "\t"+format+"\n", args...) }

// A kernel takes word-sized parameters, then may take or return a float32.
type kernel struct {
	words []string
	last  string
	loops int
}

func begin(name, words, last string) *kernel {
	k := &kernel{words: strings.Fields(words)}
	size := 8 * len(k.words)
	if last != "" {
		k.last = fmt.Sprintf("%s+%d(FP)", last, size)
		size += 4
	}
	fmt.Fprintf(&out, "\nTEXT ·%s(SB), NOSPLIT, $0-%d\n", name, size)
	for i, word := range k.words {
		emit("MOVD %s+%d(FP), R%d", word, 8*i, i)
	}
	return k
}

// at returns the register that holds a parameter.
func (k *kernel) at(name string) string { return fmt.Sprint("R", slices.Index(k.words, name)) }

func (k *kernel) broadcastLast() {
	emit("FMOVS %s, F%d", k.last, scalar)
	emit("VDUP V%d.S[0], V%[1]d.S4", scalar)
}

// while repeats body, taking step off left, for as long as left ≥ step.
func (k *kernel) while(left string, step int, body func()) {
	k.loops++
	id := k.loops
	emit("B test%d", id)
	fmt.Fprintf(&out, "loop%d:\n", id)
	body()
	emit("SUB $%d, %s", step, left)
	fmt.Fprintf(&out, "test%d:\n", id)
	emit("CMP $%d, %s", step, left)
	emit("BGE loop%d", id)
}

// eachBlock walks along a vector in the widest blocks that fit, advancing the
// pointers. The widest holds the paper's 100 units.
func (k *kernel) eachBlock(pointers string, body func(block)) {
	emit("LSL $2, %s, %s", k.at("n"), stride)
	for _, b := range []block{26, 8, 2} {
		k.while(k.at("n"), int(b)*vectorBytes/4, func() {
			body(b)
			for name := range strings.FieldsSeq(pointers) {
				emit("ADD $%d, %s", b*vectorBytes, k.at(name))
			}
		})
	}
}

// eachRow visits count rows, with the row's coefficient, if any, in every lane.
func (k *kernel) eachRow(body func()) {
	weighted := slices.Contains(k.words, "coef")
	if weighted {
		emit("MOVD %s, %s", k.at("coef"), nextCoefficient)
	}
	emit("MOVD %s, %s", k.at("rows"), row)
	emit("MOVD %s, %s", k.at("count"), rowsLeft)
	k.while(rowsLeft, 1, func() {
		if weighted {
			emit("VLD1R.P 4(%s), [V%d.S4]", nextCoefficient, coefficient)
		}
		body()
		emit("ADD %s, %s", stride, row)
	})
}

// addRows adds Σ coef[i]·rows[i] to the block.
func (k *kernel) addRows(b block) {
	k.eachRow(func() { b.with(row, func(sum, w int) { addProduct(sum, w, coefficient) }) })
}

// addOuter adds coef[i] times the block to each rows[i].
func (k *kernel) addOuter(b block) {
	k.eachRow(func() { b.update(row, func(x, w int) { addProduct(w, x, coefficient) }) })
}

// A block is an even number of vector registers, from V0.
type block int

func loadPair(address string, v, first int) {
	emit("FLDPQ %d(%s), (F%d, F%d)", v*vectorBytes, address, first, first+1)
}

func storePair(address string, v, first int) {
	emit("FSTPQ (F%d, F%d), %d(%s)", first, first+1, v*vectorBytes, address)
}

func (b block) eachPair(body func(v int)) {
	for v := 0; v < int(b); v += 2 {
		body(v)
	}
}

func (b block) load(address string)  { b.eachPair(func(v int) { loadPair(address, v, v) }) }
func (b block) store(address string) { b.eachPair(func(v int) { storePair(address, v, v) }) }

func (b block) setZero() {
	for v := range int(b) {
		setZero(v)
	}
}

// with visits each register of the block beside its counterpart from memory.
func (b block) with(address string, body func(v, other int)) {
	b.eachPair(func(v int) { visitPair(address, v, body) })
}

// update is with, and then writes the counterparts back.
func (b block) update(address string, body func(v, other int)) {
	b.eachPair(func(v int) {
		visitPair(address, v, body)
		storePair(address, v, loaded)
	})
}

func visitPair(address string, v int, body func(v, other int)) {
	loadPair(address, v, loaded)
	body(v, loaded)
	body(v+1, loaded+1)
}

func setZero(v int) { emit("VEOR V%d.B16, V%[1]d.B16, V%[1]d.B16", v) }

func addProduct(sum, a, b int) { emit("VFMLA V%d.S4, V%d.S4, V%d.S4", a, b, sum) }

// An instruction on four floats that Go's assembler lacks, with its encoding.
type instruction struct {
	name string
	bits int
}

var (
	fadd  = instruction{"fadd", 0x4e20d400}
	faddp = instruction{"faddp", 0x6e20d400}
	fsub  = instruction{"fsub", 0x4ea0d400}
	fmul  = instruction{"fmul", 0x6e20dc00}
	fdiv  = instruction{"fdiv", 0x6e20fc00}
	fmax  = instruction{"fmax", 0x4e20f400} // keeps a NaN
	fcmgt = instruction{"fcmgt", 0x6ea0e400}
)

// float sets dst = a op b.
func float(op instruction, dst, a, b int) {
	emit("WORD $%#x // %s v%d.4s, v%d.4s, v%d.4s", op.bits|b<<16|a<<5|dst, op.name, dst, a, b)
}
