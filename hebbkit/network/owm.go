package network

import "hebbkit.local/hebbkit/internal/vec"

// OWM is orthogonal weight modification (Zeng et al.) with a batch of one
// trial: each layer learns only along inputs that it has not yet seen much of.
type OWM struct {
	input, hidden *projector
}

// Learn implements [Rule].
func (o *OWM) Learn(net *Net, trial *Trial) {
	inputs, units := net.config.Inputs(), net.config.Hidden
	if o.input == nil {
		net.settle()
		o.input = newProjector(inputs, net.config.Damping)
		o.hidden = newProjector(units+1, net.config.Damping) // the output bias is a constant input
	}
	step := net.descent(trial)
	if trial.Reward == 0 {
		net.Forward(trial) // there is no gradient, but the projectors still see the trial
	}

	copy(o.input.seen, trial.input())
	copy(o.hidden.seen, net.Activity())
	o.hidden.seen[units] = 1
	x, h := o.input.absorb(), o.hidden.absorb()

	if step == 0 {
		return
	}
	// The input weights step along x. The readout steps along h, so Backward gets a copy of it.
	copy(net.u, net.readout)
	clear(net.delta)
	vec.Backward(step, net.hidden, net.u, net.delta, x[:inputs], net.rows)
	net.OutputBias += step * h[units]
	h[units] = 0
	vec.Outer(net.readout, []float32{step}, h[:net.width])
}

// A projector P starts as the identity and shrinks along the inputs it absorbs.
type projector struct {
	size                     int
	damping                  float32
	p, seen, k, shrink, none []float32
}

func newProjector(size int, damping float64) *projector {
	width := vec.Padded(size)
	p := &projector{size: size, damping: float32(damping), p: make([]float32, size*width)}
	for _, v := range []*[]float32{&p.seen, &p.k, &p.shrink, &p.none} {
		*v = make([]float32, width)
	}
	for i := range size {
		p.p[i*width+i] = 1
	}
	return p
}

// absorb applies k = P·r, P −= k·kᵀ/(α + r·k) for the input r in seen, and
// returns the updated P·r.
func (p *projector) absorb() []float32 {
	vec.Combine(p.k, p.none, p.seen[:p.size], p.p)
	var even, odd float32 // two sums halve the wait
	for i := 0; i < len(p.k); i += 2 {
		even, odd = even+p.seen[i]*p.k[i], odd+p.seen[i+1]*p.k[i+1]
	}
	denominator := p.damping + even + odd
	vec.Combine(p.shrink, p.none, []float32{-1 / denominator}, p.k)
	vec.Outer(p.p, p.shrink[:p.size], p.k)
	vec.Combine(p.k, p.none, []float32{-p.damping}, p.shrink)
	return p.k
}
