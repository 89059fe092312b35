package sweep

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
)

// Continue plans more training of some plans' networks, for every combination of the settings.
// A model that has the name of a rule whose code is lost gives that code back, and starts no new rule.
func Continue(plans []*Plan, c Curriculum, settings ...Setting) (all []*Plan, err error) {
	plans, others := slices.Clone(plans), []Setting{c}
	for _, s := range settings {
		m, isModel := s.(Model)
		if !isModel || m.newRule == nil || !slices.ContainsFunc(plans, func(p *Plan) bool { return p.lacks(m) }) {
			others = append(others, s)
			continue
		}
		for i, p := range plans {
			plans[i] = p.withCode(m)
		}
	}
	for _, p := range plans {
		next, err := p.continued(slices.Clone(others))
		if err != nil {
			return nil, err
		}
		all = append(all, next...)
	}
	return all, nil
}

func (p *Plan) continued(settings []Setting) ([]*Plan, error) {
	for i, s := range settings {
		if c, ok := s.(Curriculum); ok && c.name != "" {
			c.name = p.Curriculum.name + ", then " + c.name
			settings[i] = c
		}
	}
	return combine(settings, func(next *Plan) error {
		for _, f := range []field{
			Runs, stimuli, InputScale, centring, Layers, Hidden, WeightSD, ReadoutSD, HiddenBias,
		} {
			if next.chosen[f] != nil {
				return fmt.Errorf("%s cannot change once the networks are made", f)
			}
		}
		next.Given = union(p.Given, next.Given)
		if p.Model.lost() && next.chosen[model] == nil {
			return fmt.Errorf("to go on, %s %w", p.Model, errNoRule(p.Model))
		}
		return next.follow(p)
	})
}

// lacks reports whether a model has the code that a plan has lost.
func (p *Plan) lacks(m Model) bool { return p != nil && p.Model.lost() && p.Model.name == m.name }

// withCode gives networks their rule back.
func (p *Plan) withCode(m Model) *Plan {
	if p == nil {
		return nil
	}
	whole := p.variant()
	whole.before = p.before.withCode(m)
	if p.lacks(m) {
		whole.Model.newRule = m.newRule
	}
	return whole
}

// follow plans training that goes on from another plan's.
func (p *Plan) follow(before *Plan) error {
	p.before = before
	if err := p.planNetwork(false); err != nil {
		return err
	}
	switch tasks, had := p.Network.Design.Tasks(), before.Network.Design.Tasks(); {
	case tasks < had:
		return fmt.Errorf(
			"the networks have %d tasks, so Angles needs at least %[1]d; to train only some, use Sequence", had,
		)
	case tasks > had && p.keepsRule() && p.Damping+p.Penalty > 0:
		return fmt.Errorf("%s cannot take a new task later: "+
			"give all the Angles at the start, and train some with Sequence", p.Model)
	}
	p.Network.FirstTasks = cmp.Or(before.Network.FirstTasks, before.Network.Design.Tasks())
	return nil
}

// keepsRule reports whether the rule goes on from earlier training, with all that it remembers.
func (p *Plan) keepsRule() bool { return p.before != nil && p.chosen[model] == nil }

func union(a, b []string) []string {
	return append(slices.Clone(a),
		slices.DeleteFunc(slices.Clone(b), func(name string) bool { return slices.Contains(a, name) })...)
}

// variant returns a plan with the same settings, and none of its runs but those that are stored.
func (p *Plan) variant() *Plan {
	return &Plan{
		Settings: p.Settings, Given: p.Given, Network: p.Network,
		chosen: maps.Clone(p.chosen), applies: p.applies, before: p.before, stored: p.stored,
	}
}

// retested is a variant that needs no training of its own.
func (p *Plan) retested() *Plan {
	next := p.variant()
	if p.stored == nil {
		next.origin = p
	}
	return next
}

// Retest plans the same training with another test, for every combination of the settings.
func (p *Plan) Retest(settings ...Setting) ([]*Plan, error) {
	return combine(settings, func(next *Plan) error {
		chosen, given := next.chosen, next.Given
		*next = *p.retested()
		next.Given = union(p.Given, given)
		for f, value := range chosen {
			if f != TestCue && f != Temperature {
				return fmt.Errorf("%s is a setting of training, and Retest takes only Temperature, "+
					"SluggishAtTest and ExactAtTest", f)
			}
			f.set(&next.Settings, value)
			next.chosen[f] = value
		}
		next.Network.TestAlpha = next.testAlpha()
		if next.Network.TestAlpha != p.Network.TestAlpha {
			return next.testAnew(p)
		}
		return nil
	})
}

// Silence plans the same training, after which some units of each run are switched off.
// They are counted from 0 through all the layers.
func (p *Plan) Silence(name string, units [][]int) (*Plan, error) {
	if name == "" || name == "none" {
		return nil, errors.New("give the silenced units a name, for frames and plots")
	}
	next := p.retested()
	next.Network.Silenced = slices.Clone(units)
	if p.Silenced != "none" {
		name = p.Silenced + " and " + name
	}
	for run, earlier := range p.Network.Silenced {
		next.Network.Silenced[run] = slices.Concat(earlier, units[run])
	}
	next.Silenced, next.chosen[silenced], next.Given = name, name, union(p.Given, []string{silenced.name})
	return next, next.testAnew(p)
}

// AsBlocked returns the plan with the model's defaults for blocked training.
func (p *Plan) AsBlocked() (*Plan, error) {
	if p.before != nil || p.Network.Silenced != nil {
		return nil, fmt.Errorf("%s has other defaults for each curriculum: give it one Rate and CueScale", p.Model)
	}
	again := &Plan{Given: p.Given, chosen: maps.Clone(p.chosen)}
	for _, f := range []field{CueScale, Rate, Eta} { // a file spells the defaults out
		if !slices.Contains(p.Given, f.String()) {
			delete(again.chosen, f)
		}
	}
	return again, again.planNetwork(true)
}

// On returns the plan's model and settings on people's own trials, with the
// defaults for blocked training. Each person gets the Runs that were asked for, or one.
func (p *Plan) On(people Curriculum) (*Plan, error) {
	if p.before != nil || p.stored != nil && p.stored.inFile || p.Network.Silenced != nil {
		return nil, errors.New("these networks are already trained: give models and settings, as Sweep takes them")
	}
	own := &Plan{Given: p.Given, chosen: maps.Clone(p.chosen)}
	if own.chosen[Trials] != nil {
		return nil, errors.New("trials does not apply: each network gets one person's trials")
	}
	own.chosen[curriculum] = people
	delete(own.chosen, Runs)
	err := own.planNetwork(true)
	if each, asked := p.chosen[Runs].(int); asked {
		own.Runs *= each
	}
	own.Network.Seed += " own" // simulated people must not share their initial weights with their predictor
	return own, err
}

// Reseeded returns the same training with other random draws, or nil if it cannot be done again.
func (p *Plan) Reseeded(n int) *Plan {
	if p.Model.lost() || p.Network.Silenced != nil {
		return nil
	}
	again := p.variant()
	again.stored, again.Network.Seed = nil, fmt.Sprint(p.Network.Seed, " again ", n)
	return again
}
