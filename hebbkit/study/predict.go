package study

import (
	"cmp"

	"github.com/go-gota/gota/dataframe"

	"hebbkit.local/hebbkit/analysis"
	"hebbkit.local/hebbkit/dataset"
	"hebbkit.local/hebbkit/fit"
	"hebbkit.local/hebbkit/frame"
	"hebbkit.local/hebbkit/internal/work"
	"hebbkit.local/hebbkit/sweep"
)

// targetsOf returns the groups of people for networks to predict, as published if either side is.
// Without networks, the people keep their own design.
func (p *People) targetsOf(networks *Result) ([]group, error) {
	if _, err := p.experiment(); err != nil {
		return nil, err
	}
	if networks != nil && networks.published {
		p = p.AsPublished()
	}
	if networks != nil && networks.plans != nil { // otherwise the networks report their error
		p = p.among(networks.plans[0].Network.Design)
	}
	r, err := p.learners()
	if err != nil {
		return nil, err
	}
	e, _ := p.experiment() // the roster has carried any error
	for at, members := range groupsOf(e) {
		r.groups[at].Choices = work.Map(members, func(person dataset.Participant) []analysis.Choice {
			choices := make([]analysis.Choice, len(person.Trials))
			for i, t := range person.Trials {
				choices[i] = analysis.Choice{
					Condition: e.Design.Index(t.Condition()),
					Number:    int(t.Number),
					Test:      t.Test,
					Accept:    t.Choice == dataset.Accept,
					Missed:    t.Choice == dataset.Missed && !p.published,
				}
			}
			return choices
		})
	}
	return r.groups, nil
}

func plain(groups []group) []fit.Group {
	return work.Map(groups, func(g group) fit.Group { return g.Group })
}

// Fit measures how well each group of networks matches each group of people,
// at each decision temperature: by default the paper's 20. Its column error
// is the mean absolute difference between the two groups' choice
// probabilities. Sweep Alpha to fit α and T together, and use Lowest to
// find the best fit.
func (r *Result) Fit(people *People, temperatures ...float64) dataframe.DataFrame {
	targets, err := people.targetsOf(r)
	err = cmp.Or(err, sweep.Temperature.Check(temperatures...), r.Err())
	if err != nil {
		return frame.Failed(err)
	}
	if len(temperatures) == 0 {
		temperatures = analysis.Temperatures()
	}
	fits := r.byGroup([]string{"group", "temperature", "error"}, func(g group, add row) {
		means := work.Map(temperatures, func(t float64) analysis.Behaviour { return analysis.Mean(g.behaviourAt(t)) })
		for _, target := range targets {
			observed := analysis.Mean(target.Behaviour)
			err = cmp.Or(err, fit.CheckTasks(g.Plan, target.Group))
			for i, t := range temperatures {
				add(target.Name, t, analysis.Misfit(means[i], observed))
			}
		}
	})
	if err != nil {
		return frame.Failed(err)
	}
	return fits
}

// FitEach finds the swept settings and the temperature under which each
// participant's test choices are likeliest, among the networks whose curriculum
// has the name of their group. It has a row per participant who answered, with those
// parameters and the score, the log-likelihood per choice.
//
// plausible is the share of the swept settings that come within 1.92 of the
// best log-likelihood: a 95% interval if one setting is swept. Near 1, the
// choices say nothing about the settings.
func (r *Result) FitEach(people *People) dataframe.DataFrame { return r.against(people, fit.Each) }

// OwnOrder asks whether networks trained on [People.OwnTrials] predict the
// person whose trials they had better than they predict the rest of the group.
// Sweep Seed to average out the initial weights.
//
// It has a row per group: n people, the log-likelihood per choice under their
// own and under others' networks, the difference, and its one-sided p among
// 9,999 random pairings. The temperature and lapse are those that fit all
// pairings best, which favours none.
func (r *Result) OwnOrder(people *People) dataframe.DataFrame { return r.against(people, fit.OwnOrder) }

func (r *Result) against(
	people *People, analyse func(people, networks []fit.Group) dataframe.DataFrame,
) dataframe.DataFrame {
	groups, err := people.targetsOf(r)
	if err != nil {
		return frame.Failed(err)
	}
	networks, err := r.study().learners()
	if err != nil {
		return frame.Failed(err)
	}
	return analyse(plain(groups), plain(networks.groups))
}
