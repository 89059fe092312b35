package gemm

import (
	"math"
	"unsafe"
)

func portable() kernel { return kernel{name: "portable", rows: 5, cols: 16, tile: tilePortable} }

func tilePortable(
	depth int, a *float32, aRow, aCol int, b *float32, bRow int, c *float32, cRow int, alpha, beta float32,
) {
	as := unsafe.Slice(a, 4*aRow+(depth-1)*aCol+1)
	bs := unsafe.Slice(b, (depth-1)*bRow+16)
	cs := unsafe.Slice(c, 4*cRow+16)
	for i := range 5 {
		for j := 0; j < 16; j += 8 {
			var s0, s1, s2, s3, s4, s5, s6, s7 float32
			for k := range depth {
				x, y := as[i*aRow+k*aCol], (*[8]float32)(bs[k*bRow+j:])
				s0, s1, s2, s3 = s0+x*y[0], s1+x*y[1], s2+x*y[2], s3+x*y[3]
				s4, s5, s6, s7 = s4+x*y[4], s5+x*y[5], s6+x*y[6], s7+x*y[7]
			}
			out := cs[i*cRow+j:]
			for n, sum := range [...]float32{s0, s1, s2, s3, s4, s5, s6, s7} {
				sum *= alpha
				if beta != 0 {
					sum += beta * out[n]
				}
				out[n] = flush(sum)
			}
		}
	}
}

// flush returns 0 for a value below 2⁻⁶³, which has neither of the two highest exponent bits.
func flush(v float32) float32 {
	if math.Float32bits(v)&0x60000000 == 0 {
		return 0
	}
	return v
}
