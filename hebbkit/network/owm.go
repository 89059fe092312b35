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
	step := net.Rate * trial.Reward * sigmoidSlope(net.Forward(trial))

	copy(o.input.seen, trial.input())
	copy(o.hidden.seen, net.Activity())
	o.hidden.seen[units] = 1
	x, h := o.input.absorb(), o.hidden.absorb()

	for j, active := range net.Activity() {
		net.delta[j] = 0
		if active > 0 {
			net.delta[j] = step * net.readout[j]
		}
		net.readout[j] += step * h[j]
	}
	net.OutputBias += step * h[units]
	vec.Outer(net.rows, x[:inputs], net.delta)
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
	denominator := p.damping
	for i, k := range p.k {
		denominator += p.seen[i] * k
	}
	for i, k := range p.k {
		p.shrink[i] = -k / denominator
	}
	vec.Outer(p.p, p.shrink[:p.size], p.k)
	for i := range p.k {
		p.k[i] *= p.damping / denominator
	}
	return p.k
}
