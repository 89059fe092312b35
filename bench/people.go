package main

import (
	"fmt"

	"hebbkit.local/hebbkit"
)

func sizeOf(count int, what string) string { return fmt.Sprint(count, " ", what) }

// people has their analyses, and the models' fits to them.
func (b *bench) people() []job {
	type people = *hebbkit.People
	of := func(name, peer string, analyse func(people) frame) job {
		return job{name, trialsSize, peer, func(n int) measurement {
			participants := b.participants(n)
			return makes(func() frame { return analyse(participants) })
		}}
	}
	candidates := func(settings ...hebbkit.Setting) *hebbkit.Result {
		return hebbkit.Sweep(append(settings, hebbkit.Hebbian, hebbkit.Alpha(0, 0.3, 0.6, 0.9))...)
	}
	networks := func() *hebbkit.Result { return candidates(hebbkit.Blocked, hebbkit.Interleaved, hebbkit.Runs(10)) }
	return []job{
		{"ReadTrials", trialsSize, "tables", func(n int) measurement {
			path := b.trialsFile(n)
			return call(func() error { return hebbkit.ReadTrials(path).Err() })
		}},
		{"PeopleFrom", trialsSize, "", func(n int) measurement {
			trials := b.trials(n)
			return call(func() error { return hebbkit.PeopleFrom(trials).Err() })
		}},
		of("people.Trials", "", people.Trials), of("people.Behaviour", "", people.Behaviour),
		of("people.Choices", "tables", people.Choices), of("people.Profiles", "", people.Profiles),
		of("people.Sigmoids", "analyses", people.Sigmoids), of("people.Psychophysics", "", people.Psychophysics),
		of("people.LearningCurves", "tables", people.LearningCurves),
		of("people.MissedTrials", "", people.MissedTrials),
		of("people.ReactionTimes", "", people.ReactionTimes), of("people.SwitchCosts", "", people.SwitchCosts),
		of("people.Tests", "", func(p people) frame { return p.Tests() }),
		of("people.Where", "", func(p people) frame {
			return p.Where("rt", func(rt float64) bool { return rt < 2 }).Behaviour()
		}),
		of("people.GroupBy", "", func(p people) frame { return p.GroupBy("task").Behaviour() }),
		of("people.Power", "analyses", func(p people) frame { return p.Power("accuracy", 20, 70) }),
		of("Compare", "", func(p people) frame { return hebbkit.Compare(p, networks()).Behaviour() }),
		of("Fit", "", func(p people) frame { return networks().Fit(p) }),
		of("FitEach", "", func(p people) frame { return networks().FitEach(p) }),
		of("Rank", "", func(p people) frame { return hebbkit.Rank(p, networks()).Summary() }),
		of("RankByTrial", "", func(p people) frame { return hebbkit.RankByTrial(p, candidates()).Summary() }),
		of("Track", "", func(p people) frame { return hebbkit.Track(p).Summary() }),
		of("Track and Weights", "", func(p people) frame { return hebbkit.Track(p).Weights() }),
		of("OwnOrder", "", func(p people) frame {
			return hebbkit.Sweep(hebbkit.Forgetful, p.OwnTrials("blocked")).OwnOrder(p.Groups("blocked"))
		}),
		of("networks.Power", "", func(p people) frame {
			return hebbkit.Sweep(hebbkit.SluggishHebbian, hebbkit.Blocked, hebbkit.Interleaved).
				Power("accuracy", p, 20, 70)
		}),
	}
}
