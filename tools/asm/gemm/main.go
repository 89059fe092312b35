// Command gemm generates the amd64 kernels of hebbkit/internal/gemm.
// Run it with go generate in that package.
package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// notTiny has the two highest exponent bits: a float32 with neither is below 2⁻⁶³.
var notTiny Mem

func main() {
	ConstraintExpr("amd64,!purego")
	notTiny = ConstData("notTiny", U32(0x60000000))

	tile("tileAVX2", avx2, 5, 2)
	tile("tileAVX512", avx512, 10, 2)
	tile("narrowTileAVX512", avx512, 10, 1)
	strip("stripAVX2", avx2, 8)
	axpy()
	mulAdd()
	dot()
	gather()
	Generate()
}

// An isa is what the kernels need to know of an instruction set.
type isa struct {
	bytes  int
	vector func() reg.VecVirtual
	zero   func(v reg.VecVirtual)
	// flusher returns a function that zeroes the lanes of v below 2⁻⁶³.
	flusher func() func(v reg.VecVirtual)
}

var avx2 = isa{
	bytes:  32,
	vector: YMM,
	zero:   func(v reg.VecVirtual) { VXORPS(v, v, v) },
	flusher: func() func(reg.VecVirtual) {
		mask := YMM()
		VBROADCASTSS(notTiny, mask)
		return func(v reg.VecVirtual) {
			bits := YMM()
			VPAND(mask, v, bits)
			VPSIGND(bits, v, v) // keeps v where bits > 0, and zeroes it where bits = 0
		}
	},
}

var avx512 = isa{
	bytes:  64,
	vector: ZMM,
	zero:   func(v reg.VecVirtual) { VPXORD(v, v, v) },
	flusher: func() func(reg.VecVirtual) {
		mask := ZMM()
		VBROADCASTSS(notTiny, mask)
		return func(v reg.VecVirtual) {
			keep := K()
			VPTESTMD(mask, v, keep)
			VMOVAPS_Z(v, keep, v)
		}
	},
}

func (s isa) zeros(n int) []reg.VecVirtual {
	vs := make([]reg.VecVirtual, n)
	for i := range vs {
		vs[i] = s.vector()
		s.zero(vs[i])
	}
	return vs
}

// broadcast fills a vector with the float32 parameter of that name.
func (s isa) broadcast(name string) reg.VecVirtual {
	v := s.vector()
	VBROADCASTSS(address(name), v)
	return v
}

func address(name string) Mem {
	param, err := Param(name).Resolve()
	if err != nil {
		panic(err)
	}
	return param.Addr
}

func load(name string) reg.Register { return Load(Param(name), GP64()) }

// loadStride loads a count of float32s as a count of bytes.
func loadStride(name string) reg.Register {
	r := load(name)
	SHLQ(U8(2), r)
	return r
}
