package agent

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"hebbkit.local/hebbkit/frame"
	"hebbkit.local/hebbkit/internal/work"
	"hebbkit.local/hebbkit/network"
	"hebbkit.local/hebbkit/study"
	"hebbkit.local/hebbkit/sweep"
	"hebbkit.local/hebbkit/task"
)

// networkTrials are a person's, as a network takes them.
type networkTrials struct {
	training sweep.Curriculum
	test     []task.Condition
}

// Logits trains one of the kit's networks, or a rule of your own, on the person's trials. It returns the logit
// on each trial, before the network learns from it. Give a model and its settings, as Train takes them.
//
// The frame needs the columns task, x and y. Any trials whose phase is test come last, and teach nothing.
// Everybody's network starts from the same weights. With several Runs, their logits are averaged.
func (s *Session) Logits(settings ...sweep.Setting) []float64 {
	if s.network == nil {
		s.network = s.forNetworks()
	}
	plan, err := sweep.One(append(slices.Clip(settings), s.network.training), sweep.Runs.Of(1))
	if err == nil && plan.Network.Curriculum.Interleaved { // as in a ranking, everybody has the same defaults
		plan, err = plan.AsBlocked()
	}
	if err != nil {
		stop(err)
	}
	test := work.Each(s.network.test, plan.Network.Design.Index)
	if at := slices.Index(test, -1); at >= 0 {
		stop(fmt.Errorf("the networks have no test condition %+v", s.network.test[at]))
	}
	sums := make([]float32, s.Trials())
	for run := range plan.Runs {
		if err := plan.AddLogits(sums, run, test); errors.Is(err, network.ErrDiverged) {
			diverge()
		} else if err != nil {
			stop(err)
		}
	}
	return work.Each(sums, func(sum float32) float64 { return float64(sum) / float64(plan.Runs) })
}

func (s *Session) forNetworks() *networkTrials {
	rows := s.sheet.rows[s.person]
	trained := len(rows)
	if phases, err := frame.Columns(frame.Subset(s.sheet.trials, rows), "phase"); err == nil {
		isTest := func(phase string) bool { return strings.EqualFold(phase, "test") }
		names := phases[0].Strings()
		trained = len(slices.DeleteFunc(slices.Clone(names), isTest))
		if slices.ContainsFunc(names[:trained], isTest) {
			stop(errors.New("a network needs its training trials before its test trials: keep one session with Where"))
		}
	}
	all, err := study.ConditionsIn(frame.Subset(s.sheet.trials, rows))
	if trained == 0 {
		err = cmp.Or(err, errors.New("there are no training trials for the network"))
	}
	if err != nil {
		stop(err)
	}
	return &networkTrials{study.Order("own", frame.Subset(s.sheet.trials, rows[:trained])), all[trained:]}
}
