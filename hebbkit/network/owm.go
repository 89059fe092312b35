package network

import "hebbkit.local/hebbkit/internal/vec"

// OWM is orthogonal weight modification (Zeng et al.) with a batch of one
// trial: each layer learns only along inputs that it has not yet seen much of.
type OWM struct {
	input, hidden *projector
	deep          []*projector
}

// Learn implements [Rule].
func (o *OWM) Learn(net *Net, trial *Trial) {
	inputs, units := net.config.Inputs(), net.config.Hidden
	net.settle()
	if o.input == nil {
		o.input = newProjector(inputs)
		o.hidden = newProjector(units + 1) // the output bias is a constant input
		for range net.deep {
			o.deep = append(o.deep, newProjector(units))
		}
	}
	step := net.descent(trial)
	if trial.Reward == 0 {
		net.Forward(trial) // there is no gradient, but the projectors still see the trial
	}

	damping := float32(net.config.Damping)
	o.hidden.seen[units] = 1
	x, h := o.input.absorb(net.input(trial), damping), o.hidden.absorb(net.top[:units], damping)
	for i, p := range o.deep {
		p.absorb(net.deep[i].below, damping)
	}
	if step == 0 {
		return
	}
	// Each layer steps along its projected input.
	back := net.propagate()
	for i, p := range o.deep {
		net.deep[i].add(step, p.k[:units], net.deep[i].weights, net)
	}
	clear(net.delta)
	vec.Backward(step, net.hidden, back, net.delta, x[:inputs], net.rows)
	net.OutputBias += step * h[units]
	h[units] = 0
	vec.Outer(net.readout, []float32{step}, h[:net.width])
}

// A projector P starts as the identity and shrinks along the inputs it absorbs.
type projector struct {
	size                     int
	p, seen, k, shrink, none []float32
}

func newProjector(size int) *projector {
	width := vec.Padded(size)
	p := &projector{size: size, p: make([]float32, size*width)}
	for _, v := range []*[]float32{&p.seen, &p.k, &p.shrink, &p.none} {
		*v = make([]float32, width)
	}
	for i := range size {
		p.p[i*width+i] = 1
	}
	return p
}

// absorb applies k = P·r, P −= k·kᵀ/(α + r·k) for the input r, and leaves
// the updated P·r in k, which it returns.
func (p *projector) absorb(r []float32, damping float32) []float32 {
	copy(p.seen, r)
	vec.Combine(p.k, p.none, p.seen[:p.size], p.p)
	var even, odd float32 // two sums halve the wait
	for i := 0; i < len(p.k); i += 2 {
		even, odd = even+p.seen[i]*p.k[i], odd+p.seen[i+1]*p.k[i+1]
	}
	denominator := damping + even + odd
	vec.Combine(p.shrink, p.none, []float32{-1 / denominator}, p.k)
	vec.Outer(p.p, p.shrink[:p.size], p.k)
	vec.Combine(p.k, p.none, []float32{-damping}, p.shrink)
	return p.k
}
