package gemm

import (
	"runtime"
	"sync"
	"sync/atomic"
)

const (
	// blockDepth keeps a panel of b in the first-level cache. It decides where
	// sums are rounded, so it is the same for every kernel.
	blockDepth = 256
	// A job is at most blockRows × blockCols of c; its part of a stays in the second-level cache.
	blockRows = 400
	blockCols = 256
	// With so few rows, a panel of b is used too seldom to repay packing it.
	fewRows = 100
	// Below this many multiply-adds, waking another core costs more than it saves.
	parallelWork = 1 << 22

	maxTileRows, maxTileCols = 10, 32
)

// A tileFunc sets a tile of c to alpha·a·b + beta·c, and does not read c if beta is 0.
type tileFunc func(
	depth int,
	a *float32, aRow, aCol int,
	b *float32, bRow int,
	c *float32, cRow int,
	alpha, beta float32,
)

// A kernel computes tiles of rows × cols, and of half that width if it has narrow.
type kernel struct {
	name         string
	rows, cols   int
	tile, narrow tileFunc
	strip        stripFunc // nil where skipping zeros is not known to pay
}

// Kernel names the instruction set that Mul uses on this processor.
func Kernel() string { return kernels()[0].name }

var chosen atomic.Pointer[kernel]

// Mul sets c to alpha·a·b + beta·c. c must not overlap a or b. It panics if the
// shapes disagree.
func Mul(c Matrix, alpha float32, a, b Factor, beta float32) {
	k := chosen.Load()
	if k == nil {
		k = &kernels()[0]
		chosen.Store(k)
	}
	product{kernel: k, a: a, b: b, c: c.N(), alpha: alpha, beta: beta}.run(runtime.GOMAXPROCS(0))
}

type product struct {
	*kernel
	a, b, c     Factor
	alpha, beta float32
	width       int         // of a job
	sparse      *sparseRows // of a, if it is mostly zeros
}

func (p product) run(workers int) {
	if p.a.rows != p.c.rows || p.b.cols != p.c.cols || p.a.cols != p.b.rows || p.a.cols == 0 {
		panic("gemm: shapes do not match")
	}
	unit := p.cols
	p.sparse = p.sparseRows()
	if p.sparse != nil {
		defer spareRows.Put(p.sparse)
		unit = stripCols
	}
	// Jobs are equally wide, so that no core waits long for the last.
	across := roundUp(p.c.cols, blockCols) / blockCols
	if p.c.rows <= blockRows && across > 1 {
		across = roundUp(2*across, workers)
	}
	p.width = roundUp(roundUp(p.c.cols, across)/across, unit)
	across = roundUp(p.c.cols, p.width) / p.width
	jobs := across * (roundUp(p.c.rows, blockRows) / blockRows)
	if workers == 1 || jobs < 2 || p.c.rows*p.c.cols*p.a.cols < parallelWork {
		for job := range jobs {
			p.job(job/across*blockRows, job%across*p.width)
		}
		return
	}
	p.share(min(workers, jobs), jobs, across)
}

// share waits for jobs, not for workers: on a busy machine the caller does them
// all rather than wait for a core.
func (p product) share(workers, jobs, across int) {
	var next atomic.Int64
	var pending sync.WaitGroup
	pending.Add(jobs)
	work := func() {
		for job := int(next.Add(1)) - 1; job < jobs; job = int(next.Add(1)) - 1 {
			p.job(job/across*blockRows, job%across*p.width)
			pending.Done()
		}
	}
	for range workers - 1 {
		go work()
	}
	work()
	pending.Wait()
}

type scratch struct{ a, b, c []float32 }

var scratches sync.Pool

// job computes the block of c whose first element is (top, left).
func (p *product) job(top, left int) {
	s, ok := scratches.Get().(*scratch)
	if !ok {
		s = &scratch{
			aligned(maxTileRows * blockDepth), aligned(blockDepth * stripCols), aligned(maxTileRows * maxTileCols),
		}
	}
	defer scratches.Put(s)

	rows, right := min(blockRows, p.c.rows-top), min(left+p.width, p.c.cols)
	var tiles [blockRows / 5]Factor
	for k, beta := 0, p.beta; k < p.a.cols; k, beta = k+blockDepth, 1 {
		depth := min(blockDepth, p.a.cols-k)
		for n, i := 0, 0; i < rows; n, i = n+1, i+p.rows {
			// The rows of a whole tile are read as fast where they lie.
			tiles[n] = p.a.block(top+i, k, min(p.rows, rows-i), depth)
			if tiles[n].rows < p.rows {
				tiles[n] = pack(s.a, tiles[n].transposed(), p.rows).transposed()
			}
		}
		j := left
		for ; p.sparse != nil && j+stripCols <= right; j += stripCols {
			p.strips(k, j, depth, beta, s.b)
		}
		for ; j < right; j += p.cols {
			cols, width, tile := min(p.cols, right-j), p.cols, p.tile
			if p.narrow != nil && cols <= width/2 {
				width, tile = width/2, p.narrow
			}
			b, panel := p.b.block(k, j, depth, cols), p.c.block(top, j, rows, cols)
			if b.colStep != 1 || cols < width || rows > fewRows {
				b = pack(s.b, b, width)
			}
			for n, i := 0, 0; i < rows; n, i = n+1, i+p.rows {
				a := &tiles[n]
				if i+p.rows <= rows && cols == width {
					tile(depth, &a.data[0], a.rowStep, a.colStep, &b.data[0], b.rowStep,
						&panel.data[i*panel.rowStep], panel.rowStep, p.alpha, beta)
					continue
				}
				c := p.c.block(top+i, j, min(p.rows, rows-i), cols)
				pack(s.c, c, width)
				tile(depth, &a.data[0], a.rowStep, a.colStep, &b.data[0], b.rowStep, &s.c[0], width, p.alpha, beta)
				for r := range c.rows {
					copy(c.data[r*c.rowStep:][:cols], s.c[r*width:])
				}
			}
		}
	}
}

// pack copies f into contiguous rows of the given width, padded with zeros.
func pack(dst []float32, f Factor, width int) Factor {
	dst = dst[:f.rows*width]
	if f.cols < width {
		clear(dst)
	}
	if f.colStep == 1 {
		for i := range f.rows {
			copy(dst[i*width:], f.data[i*f.rowStep:][:f.cols])
		}
		return Factor{f.rows, width, width, 1, dst}
	}
	Transpose(Matrix{f.rows, f.cols, width, dst}, Matrix{f.cols, f.rows, f.colStep, f.data})
	return Factor{f.rows, width, width, 1, dst}
}
