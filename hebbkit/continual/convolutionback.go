package continual

import (
	"math"

	"hebbkit.local/hebbkit/internal/gemm"
)

// backward also leaves the gradient of the weights.
func (v *convolution) backward(below gemm.Matrix, count int, scale float32) {
	turned := sized(&v.turned, v.weights.Cols, v.weights.Rows)
	if below.Data != nil {
		gemm.Transpose(turned, v.weights)
	}
	products := v.denseProducts
	if gemm.GathersFast(v.patch()) {
		products = v.sparseProducts
	}
	gradient := v.sumOverParts(count, count, func(sum gemm.Matrix, part, first, examples int) {
		patches := v.unfold(part, first, examples)
		products(sum, patches, part, first, below.Data != nil)
		for e := 0; below.Data != nil && e < examples; e++ {
			picture := below.Row(first + e)
			own := patches.Data[e*v.places()*patches.Stride:]
			clear(picture)
			for _, p := range v.layout {
				gemm.Axpy(picture[p.inPicture:][:p.length], scale, own[int(p.place)*patches.Stride+int(p.inPatch):])
			}
			keepActive(picture, v.pictures.Row(first+e))
		}
	})
	gemm.Transpose(sized(&v.gradient, v.weights.Rows, v.weights.Cols), gradient)
}

// denseProducts adds δᵀ·patches to sum and, if asked, replaces the patches by their gradient δ·Wᵀ.
func (v *convolution) denseProducts(sum, patches gemm.Matrix, part, first int, passDown bool) {
	deltas := sized(&v.work[part].outputs, patches.Rows, v.weights.Cols)
	clear(flat(deltas))
	v.eachWindow(first, patches.Rows, func(place int, pooled []float32, winners []uint8) {
		four := deltas.Data[place*deltas.Stride:]
		for j, delta := range pooled {
			four[int(winners[j])*deltas.Stride+j] = delta
		}
	})
	gemm.Mul(sum, 1, deltas.T(), patches.N(), 1)
	if passDown {
		gemm.Mul(patches, 1, deltas.N(), v.turned.N(), 0)
	}
}

// sparseProducts is denseProducts without the zeros: pooling passes a gradient to one place in four at most.
func (v *convolution) sparseProducts(sum, patches gemm.Matrix, part, first int, passDown bool) {
	byPlace, byFilter := &v.work[part].byPlace, &v.work[part].byFilter
	byPlace.reset(patches.Rows, sum.Rows)
	byFilter.reset(sum.Rows, patches.Rows/4)
	v.eachWindow(first, patches.Rows, func(place int, pooled []float32, winners []uint8) {
		for j, delta := range pooled {
			byPlace.add(place+int(winners[j]), j, delta)
			byFilter.add(j, place+int(winners[j]), delta)
		}
	})
	for j := range sum.Rows {
		gemm.Gather(sum.Row(j), patches, byFilter.list(j))
	}
	for place := 0; passDown && place < patches.Rows; place++ {
		clear(patches.Row(place))
		gemm.Gather(patches.Row(place), v.turned, byPlace.list(place))
	}
}

// eachWindow visits those of so many places, from an example on, with the first of their four.
func (v *convolution) eachWindow(first, places int, visit func(place int, pooled []float32, winners []uint8)) {
	filters, windows := v.weights.Cols, v.places()/4
	for w := range places / 4 {
		visit(4*w, v.pooled.Row(first + w/windows)[w%windows*filters:][:filters],
			v.winners[(first*windows+w)*filters:][:filters])
	}
}

// termLists are the rows of a sparse matrix.
type termLists struct {
	terms []gemm.Term
	ends  []int32
	room  int
}

func (l *termLists) reset(lists, longest int) {
	l.room = longest + 1
	if len(l.ends) < lists || len(l.terms) < lists*l.room {
		l.terms = make([]gemm.Term, lists*l.room)
		l.ends = make([]int32, lists)
	}
	for i := range lists {
		l.ends[i] = int32(i * l.room)
	}
}

// add writes a zero too, to be overwritten, since a branch would be mispredicted.
func (l *termLists) add(list, row int, factor float32) {
	l.terms[l.ends[list]] = gemm.Term{Row: int32(row), Factor: factor}
	l.ends[list] += int32(uint32(-int32(math.Float32bits(factor)&^(1<<31))) >> 31)
}

func (l *termLists) list(i int) []gemm.Term { return l.terms[i*l.room : l.ends[i]] }

// sumOverParts returns all that add gathers, in groups of at most so many examples. It has a row for each filter.
func (v *convolution) sumOverParts(count, most int, add func(sum gemm.Matrix, part, first, examples int)) gemm.Matrix {
	for part := range v.work {
		clear(flat(sized(&v.work[part].gradient, v.weights.Cols, v.weights.Rows)))
	}
	v.eachGroup(count, most, func(part, first, examples int) { add(v.work[part].gradient, part, first, examples) })
	for part := 1; part < parts; part++ {
		gemm.Axpy(flat(v.work[0].gradient), 1, flat(v.work[part].gradient))
	}
	return v.work[0].gradient
}

// gatherFisher squares each example's gradient, which sums over its places.
func (v *convolution) gatherFisher(n int, share float32) {
	gemm.Transpose(v.gradient, v.sumOverParts(n, 1, func(sum gemm.Matrix, part, first, _ int) {
		one := sized(&v.work[part].one, sum.Rows, sum.Cols)
		clear(flat(one))
		v.denseProducts(one, v.unfold(part, first, 1), part, first, false)
		gemm.MulAdd(flat(sum), flat(one), flat(one), flat(sum))
	}))
	gemm.Axpy(v.anchor.gathered, share, flat(v.gradient))
}
