package network

// Forgetful is the rule that predicted people best among those that also behave like them.
// Its logit learns to estimate the reward, and Oja's rule acts on all input weights.
type Forgetful struct {
	// Decay is the share of each weight that is lost on every trial.
	Decay float32
	// Replay is the chance of learning again from one of the last 1,000 trials.
	Replay float32
	// Stale is the chance of crediting a trial to the previous trial's cue.
	Stale float32

	past    []Trial
	seen    int
	lastCue []float32
}

// Learn implements [Rule].
func (f *Forgetful) Learn(net *Net, shown *Trial) {
	const memory = 1000
	if len(f.past) < memory {
		f.past = append(f.past, Trial{})
	}
	trial, cue := &f.past[f.seen%memory], shown.Cue
	if f.seen > 0 && f.Stale > 0 && net.Random().Float32() < f.Stale {
		cue = f.lastCue
	}
	trial.keep(shown, cue)
	f.seen, f.lastCue = f.seen+1, append(f.lastCue[:0], shown.Cue...)

	estimate(net, trial)
	net.OjaAllInputs(trial)
	net.Decay(f.Decay)
	if net.Random().Float32() < f.Replay {
		estimate(net, &f.past[net.Random().IntN(len(f.past))])
	}
}

// estimate descends the loss (R − z)²/2.
func estimate(net *Net, trial *Trial) { net.Step(trial, net.Rate*(trial.Reward-net.Forward(trial))) }
