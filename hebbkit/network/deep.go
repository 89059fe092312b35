package network

import (
	"gonum.org/v1/gonum/blas/gonum"

	"hebbkit.local/hebbkit/internal/vec"
)

// A deepLayer is a hidden layer after the first.
type deepLayer struct {
	// rows holds the weights, a vector for each unit below, and then the bias.
	rows, weights, bias []float32
	below, hidden       []float32
	// slope is ∂z/∂(a unit's summed input), after [Net.propagate].
	slope []float32
}

func (n *Net) stack() {
	units := n.config.Hidden
	n.activity = make([]float32, n.config.Depth()*n.width)
	n.hidden, n.top = n.activity[:n.width], n.activity[len(n.activity)-n.width:]
	for i := 1; i < n.config.Depth(); i++ {
		rows := make([]float32, (units+1)*n.width)
		n.deep = append(n.deep, deepLayer{
			rows: rows, weights: rows[:units*n.width], bias: rows[units*n.width:],
			below: n.LayerActivity(i), hidden: n.activity[i*n.width:][:n.width], slope: make([]float32, n.width),
		})
	}
}

// layers returns the rows of every hidden layer.
func (n *Net) layers() [][]float32 {
	all := [][]float32{n.rows}
	for _, l := range n.deep {
		all = append(all, l.rows)
	}
	return all
}

// Layers is the number of hidden layers.
func (n *Net) Layers() int { return 1 + len(n.deep) }

// LayerActivity is a hidden layer's response in the latest forward pass. Layers count from 1.
func (n *Net) LayerActivity(layer int) []float32 {
	return n.activity[(layer-1)*n.width:][:n.config.Hidden]
}

// LayerWeights returns the weights into layer 2 or above from a unit, counted from 0, of the layer below.
func (n *Net) LayerWeights(layer, from int) []float32 {
	return n.deep[layer-2].weights[from*n.width:][:n.config.Hidden]
}

// upwards finishes a forward pass, given the readout of the first layer.
func (n *Net) upwards(z float32) float32 {
	for i := range n.deep {
		l := &n.deep[i]
		z = vec.Forward(l.hidden, l.bias, l.below, l.weights, n.readout)
	}
	return z + n.OutputBias
}

// propagate fills in the slopes at the latest forward pass, and returns ∂z/∂h
// for the active units of the first layer, in a vector that may be overwritten.
func (n *Net) propagate() []float32 {
	copy(n.back, n.readout)
	for i := len(n.deep) - 1; i >= 0; i-- {
		l := &n.deep[i]
		clear(l.slope)
		vec.Backward(1, l.hidden, n.back, l.slope, nil, nil)
		for j, h := range l.below {
			n.back[j] = 0
			if h > 0 {
				n.back[j] = gonum.Implementation{}.Sdot(n.width, l.weights[j*n.width:], 1, l.slope, 1)
			}
		}
	}
	return n.back
}

// stepDeep is [Net.Step] for the weights above the first layer. It returns what propagate does.
func (n *Net) stepDeep(step float32) []float32 {
	back := n.propagate()
	vec.Outer(n.readout, []float32{step}, n.top)
	for i := range n.deep {
		n.deep[i].add(step, n.deep[i].below, n.deep[i].weights, n)
	}
	return back
}

// add adds step·along[j]·slope to each row j.
func (l *deepLayer) add(step float32, along, rows []float32, n *Net) {
	vec.Combine(n.delta, n.zeros, []float32{step}, l.slope)
	vec.Outer(rows, along, n.delta)
}
