package network

import (
	"math"
	"testing"

	"hebbkit.local/hebbkit/task"
)

func everyRule() map[string]Rule {
	return map[string]Rule{
		"vanilla":       Vanilla{},
		"Hebbian":       Hebbian{},
		"all-input Oja": AllInputOja{},
		"OWM":           &OWM{},
		"EWC":           &EWC{},
		"SI":            &SI{},
	}
}

// state returns every vector that a trial reads or writes.
func state(net *Net, trial *Trial, rule Rule) [][]float32 {
	all := [][]float32{net.rows, net.readout, net.hidden, net.delta, net.u, trial.Cue}
	switch r := rule.(type) {
	case *OWM:
		for _, p := range []*projector{r.input, r.hidden} {
			all = append(all, p.p, p.k, p.shrink)
		}
	case *EWC:
		all = append(all, r.share, r.target)
	case *SI:
		all = append(all, r.share, r.target, r.gain)
	}
	return all
}

// Long blocks are the danger: the idle cue fades, its weights decay, and the sigmoid saturates.
func TestNoDenormals(t *testing.T) {
	const stride = 37 // trials between looks; it divides no period of training
	for setting, change := range map[string]func(*Config){
		"long blocks":        func(c *Config) { c.Trials = 40_000 },
		"sluggish":           func(c *Config) { c.Alpha = 0.9 },
		"sluggish uncentred": func(c *Config) { c.Alpha, c.Centring = 0.9, task.Uncentred },
		"saturated":          func(c *Config) { c.CueScale, c.Rate, c.Eta, c.Centring = 4, 0.5, 0.002, task.Uncentred },
		"interleaved":        func(c *Config) { c.Trials, c.Curriculum.Interleaved = 2000, true },
	} {
		for name, rule := range everyRule() {
			config := hebbianConfig()
			config.Hidden, config.Penalty, config.Damping = 24, 100, 1000
			change(&config)
			found := 0
			train(t, config, config.Initial(0), ruleFunc(func(net *Net, trial *Trial) {
				rule.Learn(net, trial)
				if trial.Number%stride != 0 {
					return
				}
				for _, vector := range state(net, trial, rule) {
					for _, v := range vector {
						if v != 0 && math.Abs(float64(v)) < 0x1p-126 {
							found++
						}
					}
				}
			}))
			if found > 0 {
				t.Errorf("%s, %s: saw %d denormal numbers", name, setting, found)
			}
		}
	}
}

func TestTrialsAllocateNothing(t *testing.T) {
	for _, curriculum := range []task.Curriculum{{}, {Interleaved: true}} {
		for name := range everyRule() {
			allocations := func(trials int) float64 {
				config := hebbianConfig()
				config.Trials = trials
				config.Curriculum = curriculum
				config.Hidden = 8
				config.Penalty = 1
				config.Damping = 1000
				return testing.AllocsPerRun(3, func() { train(t, config, config.Initial(0), everyRule()[name]) })
			}
			// EWC keeps up to 25 trials, and a longer run may meet a longer streak of one task.
			if short, long := allocations(300), allocations(3000); long > short+2*25 {
				t.Errorf("%s on %+v: %g allocations in 300 trials, %g in 3000", name, curriculum, short, long)
			}
		}
	}
}

func TestSigmoidSlopeMatchesItsDefinition(t *testing.T) {
	for z := float32(-50); z < 50; z += 0.003 {
		want := 1 / (2 + 2*math.Cosh(float64(z)))
		if got := float64(sigmoidSlope(z)); math.Abs(got-want) > negligible+want*(4+math.Abs(float64(z)))*1e-7 {
			t.Fatalf("at %g: %g, want %g", z, got, want)
		}
	}
	if got := sigmoidSlope(float32(math.NaN())); !math.IsNaN(float64(got)) {
		t.Errorf("a NaN became %g, which would hide divergence", got)
	}
}

func BenchmarkRules(b *testing.B) {
	for name := range everyRule() {
		for order, curriculum := range map[string]task.Curriculum{"blocked": {}, "interleaved": {Interleaved: true}} {
			b.Run(name+"/"+order, func(b *testing.B) {
				config := hebbianConfig()
				config.Curriculum, config.Penalty, config.Damping = curriculum, 1, 1000
				for b.Loop() {
					train(b, config, config.Initial(0), everyRule()[name])
				}
			})
		}
	}
}
