package gemm

import (
	"math"
	"slices"
	"sync"
)

const (
	stripCols = 64
	// A strip loads a vector for each multiply, and a tile for one in five. So strips win below this share of terms.
	sparseShare = 0.4
)

// A stripFunc is a tileFunc for one row of stripCols, given the terms of a that are not 0.
type stripFunc func(count int, terms *int32, b *float32, bRow int, c *float32, alpha, beta float32)

// sparseRows holds what is not 0 in a batch of pictures or of rectified units, by block of depth and then by row.
type sparseRows struct {
	terms  []Term
	starts []int
}

var spareRows = sync.Pool{New: func() any { return new(sparseRows) }}

// sparseRows lists the terms of a, or returns nil if tiles would be faster.
func (p *product) sparseRows() *sparseRows {
	if p.strip == nil || p.a.colStep != 1 || p.a.rows > blockRows || p.c.cols < 4*stripCols {
		return nil
	}
	s := spareRows.Get().(*sparseRows)
	most := int(sparseShare * float64(p.a.rows*p.a.cols))
	terms, n := slices.Grow(s.terms[:0], most+blockDepth+1)[:most+blockDepth+1], 0
	s.terms, s.starts = terms, append(s.starts[:0], 0)
	for k := 0; k < p.a.cols; k += blockDepth {
		for i := range p.a.rows {
			for j, v := range p.a.block(i, k, 1, min(blockDepth, p.a.cols-k)).data {
				terms[n] = Term{int32(j), v}
				n += int(-uint64(math.Float32bits(v)<<1) >> 63) // a branch would often be mispredicted
			}
			s.starts = append(s.starts, n)
			if n > most {
				spareRows.Put(s)
				return nil
			}
		}
	}
	return s
}

// strips works on stripCols columns of c from j, with the block of depth that starts at k.
func (p *product) strips(k, j, depth int, beta float32, scratch []float32) {
	b := pack(scratch, p.b.block(k, j, depth, stripCols), stripCols)
	c := p.c.block(0, j, p.c.rows, stripCols)
	starts := p.sparse.starts[k/blockDepth*c.rows:]
	for i := range c.rows {
		p.strip(starts[i+1]-starts[i], &p.sparse.terms[starts[i]].Row,
			&b.data[0], b.rowStep, &c.data[i*c.rowStep], p.alpha, beta)
	}
}
