package continual

import (
	"math"
	"math/rand/v2"

	"hebbkit.local/hebbkit/internal/gemm"
	"hebbkit.local/hebbkit/internal/work"
)

// parts is how many pieces a batch is cut into. It is fixed, so that sums do not depend on the cores.
const parts = 4

// A convolution is one block: it pads by 1, repeating the edge, convolves
// without a bias, rectifies, drops units, and takes the largest of each 2 × 2.
// A picture runs by row, then column, then channel, and so does a patch.
type convolution struct {
	*layer // with a row of weights for each value of a patch
	geometry
	layout  []piece
	dropout float64
	rng     *rand.Rand

	pictures gemm.Matrix
	pooled   gemm.Matrix // the loss's gradient at the outputs
	winners  []uint8     // which of its four places each output came from
	patches  *patchProjector
	work     [parts]struct {
		patches, outputs, gradient, one gemm.Matrix
		byPlace, byFilter               termLists
	}
}

type geometry struct{ side, channels, kernel int }

// windows is the side of the output. An odd row and column are dropped, and never computed.
func (g geometry) windows() int { return (g.side + 3 - g.kernel) / 2 }
func (g geometry) patch() int   { return g.kernel * g.kernel * g.channels }
func (g geometry) places() int  { return 4 * g.windows() * g.windows() }

func newConvolution(g geometry, filters, rows int, c *Config, rng, dropper *rand.Rand) *convolution {
	fixed := *c
	fixed.FixedBias = true
	v := &convolution{
		layer:    newLayer(g.patch(), filters, 0, &fixed, c.Alpha.First, c.ConvolutionDecay, rng),
		geometry: g,
		layout:   g.pieces(),
		dropout:  c.ConvolutionDropout,
		rng:      dropper,
		pictures: gemm.New(rows, g.side*g.side*g.channels),
		pooled:   gemm.New(rows, g.places()/4*filters),
		winners:  make([]uint8, rows*g.places()/4*filters),
	}
	draw(v.weights, c.ConvolutionGain/math.Sqrt(float64(g.patch())), func() float32 { return 2*rng.Float32() - 1 })
	return v
}

func (v *convolution) inputs() gemm.Matrix { return v.pictures }
func (v *convolution) deltas() gemm.Matrix { return v.pooled }
func (v *convolution) dropped() float64    { return v.dropout }

// eachPiece visits the runs of a patch whose top left is at a place in the padded
// picture. It gives where each starts in the patch and in the picture, and its length.
func (g geometry) eachPiece(y, x int, visit func(inPatch, inPicture, length int)) {
	for ky := range g.kernel {
		row := min(max(y+ky-1, 0), g.side-1) * g.side
		if x >= 1 && x+g.kernel-1 <= g.side {
			visit(ky*g.kernel*g.channels, (row+x-1)*g.channels, g.kernel*g.channels)
			continue
		}
		for kx := range g.kernel {
			visit((ky*g.kernel+kx)*g.channels, (row+min(max(x+kx-1, 0), g.side-1))*g.channels, g.channels)
		}
	}
}

// A piece is a run of values that a patch and a picture share.
type piece struct{ place, inPatch, inPicture, length int32 }

// pieces lists those of every place, with the four places of each window together.
func (g geometry) pieces() (all []piece) {
	for place := range g.places() {
		window := place / 4
		g.eachPiece(window/g.windows()*2+place/2%2, window%g.windows()*2+place%2, func(inPatch, inPicture, length int) {
			all = append(all, piece{int32(place), int32(inPatch), int32(inPicture), int32(length)})
		})
	}
	return all
}

// eachGroup shares the examples among the cores, a few at a time so that their patches stay in the cache.
func (v *convolution) eachGroup(count, most int, do func(part, first, examples int)) {
	group := min(most, max(1, 400/v.places()))
	_, _ = work.Parallel(parts, func(part int) (struct{}, error) {
		for first, end := part*count/parts, (part+1)*count/parts; first < end; first += group {
			do(part, first, min(group, end-first))
		}
		return struct{}{}, nil
	})
}

// unfold returns a row for every patch of some examples.
func (v *convolution) unfold(part, first, examples int) gemm.Matrix {
	patches := sized(&v.work[part].patches, examples*v.places(), v.patch())
	for e := range examples {
		picture := v.pictures.Row(first + e)
		own := patches.Data[e*v.places()*patches.Stride:]
		for _, p := range v.layout {
			copy(own[int(p.place)*patches.Stride+int(p.inPatch):], picture[p.inPicture:][:p.length])
		}
	}
	return patches
}

func (v *convolution) forward(out gemm.Matrix, training bool) {
	var seed uint64
	dropout := 0.0
	if training && v.dropout > 0 {
		dropout, seed = v.dropout, v.rng.Uint64()
	}
	filters, windows := v.weights.Cols, v.places()/4
	v.eachGroup(out.Rows, out.Rows, func(part, first, examples int) {
		outputs := sized(&v.work[part].outputs, examples*v.places(), filters)
		gemm.Mul(outputs, float32(1/(1-dropout)), v.unfold(part, first, examples).N(), v.weights.N(), 0)
		for e := range examples {
			var random rand.PCG
			random.Seed(seed, uint64(first+e))
			draws := random.Uint64() | 1
			for w := range windows {
				draws = pool(out.Row(first + e)[w*filters:][:filters], v.winners[((first+e)*windows+w)*filters:],
					outputs.Below(4*(e*windows+w)), dropout, draws)
			}
		}
	})
}

// pool rectifies and drops the first four rows, and keeps the largest of each column.
// Floats above 0 order as their bits do, so the two lowest bits can carry the place.
// Each state of a multiplicative generator gives four draws of 12 bits, and pool returns the last.
func pool(out []float32, winners []uint8, m gemm.Matrix, dropout float64, draws uint64) uint64 {
	a, b, c, d := m.Row(0)[:len(out)], m.Row(1)[:len(out)], m.Row(2)[:len(out)], m.Row(3)[:len(out)]
	winners = winners[:len(out)]
	threshold := int32(dropout * (1 << 12))
	kept := func(v float32, draw uint64) int32 {
		return int32(math.Float32bits(v))&^3 | (int32(draw&0xfff)-threshold)>>31
	}
	for j := range out {
		draws *= 0xd1342543de82ef95
		best := max(0, kept(a[j], draws>>52), kept(b[j], draws>>40)|1, kept(c[j], draws>>28)|2, kept(d[j], draws>>16)|3)
		out[j] = math.Float32frombits(uint32(best &^ 3))
		winners[j] = uint8(best & 3)
	}
	return draws
}

// aim absorbs the patches of the batch's mean picture, at a stride of 2, as released.
func (v *convolution) aim(n int, progress float64) {
	g := v.gradient
	if v.clip > 0 {
		gemm.Axpy(flat(g), clipped(v.clip, float64(gemm.Dot(flat(g), flat(g))))-1, flat(g))
	}
	v.penalise(v.penalty)
	v.aimed = (aim{full: g})
	if v.patches == nil {
		return
	}
	if alpha := v.alphaAt(progress); alpha > 0 {
		mean := meanRow(make([]float32, v.pictures.Cols), v.pictures.Corner(n, v.pictures.Cols))
		for y := 0; y+v.kernel <= v.side+2; y += 2 {
			for x := 0; x+v.kernel <= v.side+2; x += 2 {
				v.absorb(mean, y, x, alpha)
			}
		}
	}
	v.aimed.full = sized(&v.direction, g.Rows, g.Cols)
	gemm.Mul(v.aimed.full, 1, v.patches.rounded().N(), g.N(), 0)
}

func (v *convolution) absorb(picture []float32, y, x int, alpha float64) {
	v.eachPiece(y, x, func(inPatch, inPicture, length int) {
		for i, value := range picture[inPicture:][:length] {
			v.patches.input[inPatch+i] = float64(value)
		}
	})
	v.patches.absorb(alpha)
}

// gatherConceptor takes one patch of each example, at random.
func (v *convolution) gatherConceptor(n, total int, aperture float64) {
	if v.patches == nil {
		v.patches = newPatchProjector(v.patch())
	}
	side := 2 * v.windows()
	for i := range n {
		v.absorb(v.pictures.Row(i), v.rng.IntN(side), v.rng.IntN(side), float64(total)/(aperture*aperture))
	}
}

func (v *convolution) room() float64 {
	if v.patches == nil {
		return math.NaN()
	}
	return v.patches.room()
}
