package main

import (
	"slices"

	"hebbkit.local/hebbkit"
)

// A candidate has every mechanism that the search can switch on.
type candidate struct {
	// Decay is the share of each weight lost on every trial. Replay is the chance of
	// learning again from a past trial, and Stale that of learning with the last trial's cue.
	Decay, Replay, Stale float32

	family
	past    []hebbkit.Trial
	lastCue []float32
}

func (c *candidate) Learn(net *hebbkit.Net, shown *hebbkit.Trial) {
	c.past = append(c.past, *shown)
	trial, cue := &c.past[len(c.past)-1], slices.Clone(shown.Cue)
	trial.Cue = cue
	if c.Stale > 0 && c.lastCue != nil && net.Random().Float32() < c.Stale {
		trial.Cue = c.lastCue
	}
	c.lastCue = cue

	c.descend(net, trial)
	switch c.gate {
	case "cue oja":
		net.Oja(trial)
	case "all-input oja":
		net.OjaAllInputs(trial)
	}
	net.Decay(c.Decay)
	if net.Random().Float32() < c.Replay {
		c.descend(net, &c.past[net.Random().IntN(len(c.past))])
	}
}

// descend follows the paper's loss, or makes the logit an estimate of the reward.
func (c *candidate) descend(net *hebbkit.Net, trial *hebbkit.Trial) {
	if c.loss == "reward" {
		net.SGD(trial)
		return
	}
	// An eighth makes the first steps about as large as the paper's loss does.
	net.Step(trial, net.Rate/8*(trial.Reward-net.Forward(trial)))
}
