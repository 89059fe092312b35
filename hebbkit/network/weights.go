package network

import "slices"

// Weights are a network's parameters.
type Weights struct {
	// Layers are the hidden layers, from the input up.
	Layers     []Layer
	Readout    []float32
	OutputBias float32
	// Own is the final response of a [Forwarder], which the weights alone do not give.
	Own *Response
}

// A Layer has the weights into it: a row for each unit that feeds it, and last
// its bias. A row has an element for each of the layer's units.
type Layer [][]float32

// Bias is the last row.
func (l Layer) Bias() []float32 { return l[len(l)-1] }

// Size is the number of values in [Weights.Flat].
func (c Config) Size() int { return (c.Inputs()+1+(c.Depth()-1)*(c.Hidden+1)+1)*c.Hidden + 1 }

// Flat returns every row of every layer, then the readout and the output bias.
func (w Weights) Flat() []float32 {
	return slices.Concat(append(slices.Concat(w.Layers...), w.Readout, []float32{w.OutputBias})...)
}

// Unflatten undoes [Weights.Flat], without a copy.
func Unflatten(values []float32, inputs, hidden int) Weights {
	rows := slices.Collect(slices.Chunk(values[:len(values)-1], hidden))
	w := Weights{
		Layers:     []Layer{rows[: inputs+1 : inputs+1]},
		Readout:    rows[len(rows)-1],
		OutputBias: values[len(values)-1],
	}
	for layer := range slices.Chunk(rows[inputs+1:len(rows)-1], hidden+1) {
		w.Layers = append(w.Layers, layer)
	}
	return w
}

// CueWeights returns the weights from each of so many cue units.
func (w Weights) CueWeights(tasks int) [][]float32 {
	return w.Layers[0][len(w.Layers[0])-1-tasks:][:tasks]
}

// Initial draws the weights that a run starts from.
func (c Config) Initial(run int) Weights {
	rng := c.Random(run, "weights")
	w := Unflatten(make([]float32, c.Size()), c.Inputs(), c.Hidden)
	draw := func(mean, sd float64, rows ...[]float32) {
		for _, row := range rows {
			for j := range row {
				row[j] = float32(mean + sd*rng.NormFloat64())
			}
		}
	}
	draw(0, c.ReadoutSD, w.Readout)
	sd := c.WeightSD
	for _, layer := range w.Layers {
		draw(c.HiddenBias, 0, layer.Bias())
		draw(0, sd, layer[:len(layer)-1]...)
		sd = c.ReadoutSD
	}
	for k, row := range w.CueWeights(c.Design.Tasks()) {
		for j := 0; c.Gated && j < len(row); j++ {
			row[j] = -1
			if j%c.Design.Tasks() == k {
				row[j] = 1
			}
		}
	}
	return w
}

// Widened returns weights from earlier training, with initial ones for any cue units that they lack.
func (c Config) Widened(w Weights, run int) Weights {
	if inputs := len(w.Layers[0]) - 1; inputs < c.Inputs() {
		w.Layers = slices.Clone(w.Layers)
		w.Layers[0] = slices.Concat(w.Layers[0][:inputs],
			c.Initial(run).Layers[0][inputs:c.Inputs()], w.Layers[0][inputs:])
	}
	return w
}

// off is the bias of a silenced unit, which no input can overcome. It gets no gradient, and so stays silent.
const off = -1e12

// Silence returns the weights with a run's silenced units switched off.
func (c Config) Silence(w Weights, run int) Weights {
	if c.Silenced == nil {
		return w
	}
	w.Layers = Unflatten(w.Flat(), c.Inputs(), c.Hidden).Layers
	for _, unit := range c.Silenced[run] {
		w.Layers[unit/c.Hidden].Bias()[unit%c.Hidden] = off
	}
	return w
}
