package continual

import (
	"math/rand/v2"

	"hebbkit.local/hebbkit/internal/gemm"
)

// A stage is a layer of the stack.
type stage interface {
	// inputs has a row for each example, and deltas the loss's gradient at their outputs.
	inputs() gemm.Matrix
	deltas() gemm.Matrix
	// dropped is the share of its units that training drops.
	dropped() float64
	forward(out gemm.Matrix, training bool)
	// backward sets below, unless it is empty, to scale times the gradient at the inputs that are above 0.
	backward(below gemm.Matrix, count int, scale float32)
}

// A denseStage is a layer of ReLU units, or the output.
type denseStage struct {
	*layer
	rectified bool
	dropout   float64
	rng       *rand.Rand
}

func (d denseStage) inputs() gemm.Matrix { return d.input.Corner(d.input.Rows, d.input.Cols-1) }
func (d denseStage) deltas() gemm.Matrix { return d.delta }
func (d denseStage) dropped() float64    { return d.dropout }

func (d denseStage) forward(out gemm.Matrix, training bool) {
	d.layer.forward(out)
	for row := 0; d.rectified && row < out.Rows; row++ {
		rectify(out.Row(row))
		if training && d.dropout > 0 {
			drop(out.Row(row), d.dropout, d.rng)
		}
	}
}

func (d denseStage) backward(below gemm.Matrix, count int, scale float32) {
	if below.Data == nil {
		return
	}
	_, delta := d.batch(count)
	if weights := d.all.Corner(below.Cols, delta.Cols); count%32 != 0 {
		gemm.Mul(below, scale, delta.N(), weights.T(), 0)
	} else { // the batch fills whole tiles, so transposing it twice is less work than packing the weights
		turned, product := sized(&d.turned, delta.Cols, count), sized(&d.turnedBelow, below.Cols, count)
		gemm.Transpose(turned, delta)
		gemm.Mul(product, scale, weights.N(), turned.N(), 0)
		gemm.Transpose(below, product)
	}
	for row := range count {
		keepActive(below.Row(row), d.input.Row(row))
	}
}
