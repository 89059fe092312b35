package main

import (
	"path/filepath"

	"hebbkit.local/hebbkit"
)

// training includes drawing the weights and trials, testing the networks and writing the cache.
func (b *bench) training() []job {
	train := func(name, peer string, runs int, settings func(n int) []hebbkit.Setting) job {
		return job{"Train, " + name, sizeOf(runs, "runs of 10,000 trials, on one core"), peer, func(n int) measurement {
			b.saved("exemplars.csv", 1, func() any { return b.exemplars() })
			return func() (sample, error) {
				var networks *hebbkit.Result
				s, err := onOneCore(call(func() error {
					networks = hebbkit.Sweep(append(settings(n), hebbkit.Blocked)...)
					return networks.Err()
				}))()
				if err == nil {
					s.Accuracy = hebbkit.Mean(networks.Summary(), "expected_accuracy")
				}
				return s, err
			}
		}}
	}
	of := func(name, peer string, runs int, settings ...hebbkit.Setting) job {
		return train(name, peer, runs, func(n int) []hebbkit.Setting { return append(settings, hebbkit.Runs(runs*n)) })
	}
	own := hebbkit.Hebbian.WithRule("own", func() hebbkit.Rule { return ownRule{} })
	return []job{
		of("Hebbian", "hebbian_jax", 50, hebbkit.Hebbian),
		of("two layers", "hebbian_jax", 10, hebbkit.Hebbian, hebbkit.Layers(2)),
		of("own stimuli", "hebbian_jax", 10, hebbkit.Hebbian,
			hebbkit.Vectors("own", b.exemplars()), hebbkit.InputScale(1)),
		of("own rule", "hebbian_jax", 50, own),
		of("Vanilla", "", 10, hebbkit.Vanilla),
		of("ManualGating", "", 10, hebbkit.ManualGating),
		of("AllInputOja", "", 10, hebbkit.AllInputOja, hebbkit.Trials(10_000)),
		of("Forgetful", "", 10, hebbkit.Forgetful, hebbkit.Trials(10_000)),
		of("OWM", "", 10, hebbkit.OWM),
		of("EWC", "", 10, hebbkit.EWC),
		of("SI", "", 10, hebbkit.SI),
		train("more trials", "", 10, func(n int) []hebbkit.Setting {
			return []hebbkit.Setting{hebbkit.Hebbian, hebbkit.Runs(10), hebbkit.Trials(10_000 * n)}
		}),
		train("more units", "", 10, func(n int) []hebbkit.Setting {
			return []hebbkit.Setting{hebbkit.Hebbian, hebbkit.Runs(10), hebbkit.Hidden(100 * n)}
		}),
		{"Sweep", "300 settings of one short run", "", func(n int) measurement {
			return makes(hebbkit.Sweep(hebbkit.Hebbian, hebbkit.Blocked, hebbkit.Runs(1),
				hebbkit.Trials(400), hebbkit.Alpha(hebbkit.Steps(0, 0.9, 300*n)...)).Summary)
		}},
	}
}

// ownRule is the Hebbian rule as a user would write it.
type ownRule struct{}

func (ownRule) Learn(net *hebbkit.Net, trial *hebbkit.Trial) {
	net.SGD(trial)
	first, second, cue := net.CueWeights(0), net.CueWeights(1), trial.Cue
	for j := range first {
		u := first[j]*cue[0] + second[j]*cue[1]
		first[j] += net.Eta * u * (cue[0] - u*first[j])
		second[j] += net.Eta * u * (cue[1] - u*second[j])
	}
}

// networks has all that is asked of networks once they are trained.
func (b *bench) networks() []job {
	type result = *hebbkit.Result
	of := func(name, peer string, analyse func(result) frame) job {
		return job{"networks." + name, networksSize, peer, func(n int) measurement {
			networks := b.trained(n)
			if peer != "" {
				b.saved("activity.npz", n, func() any { return hebbkit.Pick(networks.Activity(), "activity") })
			}
			return makes(func() frame { return analyse(networks) })
		}}
	}
	short := func(name string, analyse func(result) frame) job {
		return job{"networks." + name, "10 runs of 400 trials", "", func(n int) measurement {
			return makes(func() frame {
				return analyse(hebbkit.Train(hebbkit.Forgetful, hebbkit.Blocked, hebbkit.Runs(10*n)))
			})
		}}
	}
	return []job{
		of("Summary", "", result.Summary), of("Behaviour", "", result.Behaviour), of("Choices", "", result.Choices),
		of("Profiles", "", result.Profiles),
		of("Sigmoids", "", result.Sigmoids),
		of("Psychophysics", "", result.Psychophysics),
		of("Weights", "", result.Weights), of("Activity", "", result.Activity), of("Units", "", result.Units),
		of("Selectivity", "", result.Selectivity), of("RDM", "analyses", result.RDM), of("RunRDMs", "", result.RunRDMs),
		of("RSA", "analyses", result.RSA), of("MDS", "", result.MDS), of("Trials", "", result.Trials),
		of("Decode", "analyses", func(r result) frame { return r.Decode() }),
		of("Tests", "", func(r result) frame { return r.Tests() }),
		of("Continue", "", func(r result) frame {
			return r.Continue(hebbkit.Sequence(1), hebbkit.Trials(1000)).Summary()
		}),
		of("Retest", "", func(r result) frame { return r.Retest(hebbkit.SluggishAtTest).Summary() }),
		of("Silence", "", func(r result) frame {
			return r.Silence("task 1", hebbkit.Where(r.Units(), "kind", "task 1")).Summary()
		}),
		of("Simulate", "", func(r result) frame { return r.Simulate(4).Trials() }),
		of("Save", "", func(r result) frame { return frame{Err: hebbkit.Save(filepath.Join(b.dir, "saved.npz"), r)} }),
		of("all in turn", "", func(r result) (last frame) {
			for _, analyse := range []func() frame{
				r.Summary, r.Behaviour, r.Choices, r.Psychophysics, r.Weights,
				r.Activity, r.Selectivity, r.RSA, r.RDM, r.MDS,
			} {
				last = analyse()
			}
			return last
		}),
		short("Record", result.Record), short("RecordActivity", result.RecordActivity),
		{"Load", networksSize, "", func(n int) measurement {
			path := b.saved("networks.npz", n, func() any { return b.trained(n) })
			return makes(func() frame { return hebbkit.Load(path).Summary() })
		}},
		{"networks.LearningCurves", networksSize + ", with training", "", func(n int) measurement {
			return makes(hebbkit.Train(hebbkit.Hebbian, hebbkit.Blocked, hebbkit.Runs(50*n)).LearningCurves)
		}},
		{"OjaUnit", networksSize, "", func(n int) measurement {
			return makes(func() frame { return hebbkit.OjaUnit(hebbkit.Runs(50 * n)) })
		}},
		{"Pictures", "100 pictures of 200 × 200", "analyses", func(n int) measurement {
			folder := b.pictures(n)
			return makes(func() frame {
				return hebbkit.Train(hebbkit.Hebbian, hebbkit.Blocked, hebbkit.Pictures(folder)).Settings()
			})
		}},
	}
}
