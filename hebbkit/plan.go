package hebbkit

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"hebbkit.local/hebbkit/network"
	"hebbkit.local/hebbkit/task"
)

// A plan is one group of runs: a model and a curriculum with every setting decided.
type plan struct {
	model, curriculum string
	settings          values
	// given names the settings that the user chose, in their order.
	given   []string
	chosen  values
	config  network.Config
	newRule func() Rule
	custom  bool

	weights memo[trained]
	curves  memo[[]curve]
}

// combine returns every combination of the options' values.
func combine(options []option) ([]values, error) {
	combinations := []values{{}}
	for _, o := range options {
		if len(combinations)*len(o.values) > maxGroups {
			return nil, fmt.Errorf("the sweep has more than %d combinations of settings", maxGroups)
		}
		var longer []values
		for _, partial := range combinations {
			for _, v := range o.values {
				longer = append(longer, maps.Clone(partial))
				longer[len(longer)-1][o.name] = v
			}
		}
		combinations = longer
	}
	return combinations, nil
}

// expand returns a plan for every combination of the settings' values.
func expand(settings []Setting) ([]*plan, error) {
	options, err := gather(settings)
	if err != nil {
		return nil, err
	}
	combinations, err := combine(options)
	if err != nil {
		return nil, err
	}
	var given []string
	for _, o := range options {
		if o.name != "model" && o.name != "curriculum" {
			given = append(given, o.name)
		}
	}

	var plans []*plan
	seen := map[string]bool{}
	for _, chosen := range combinations {
		p, err := newPlan(chosen, given, false)
		if err != nil {
			return nil, err
		}
		// Sweeping a setting that a model lacks must not repeat that model.
		if slices.ContainsFunc(options, func(o option) bool {
			return slices.Contains(given, o.name) && p.settings[o.name] == nil && fmt.Sprint(chosen[o.name]) != fmt.Sprint(o.values[0])
		}) {
			continue
		}
		// Of two rules or orders with one name, neither is dropped: the roster refuses them.
		if key := fmt.Sprint(p.model, p.custom, p.curriculum, p.settings); !seen[key] || p.custom || p.config.Curriculum.Orders != nil {
			seen[key], plans = true, append(plans, p)
		}
	}
	for _, name := range given {
		if !slices.ContainsFunc(plans, func(p *plan) bool { return p.settings[name] != nil }) {
			return nil, fmt.Errorf("%s does not apply to the %s model on the %s curriculum", name, plans[0].model, plans[0].curriculum)
		}
	}
	return plans, checkMemory(plans)
}

// newPlan takes the model's defaults for the curriculum, or for blocked training if asBlocked.
func newPlan(chosen values, given []string, asBlocked bool) (*plan, error) {
	model, hasModel := chosen["model"].(Model)
	curriculum, hasCurriculum := chosen["curriculum"].(Curriculum)
	if !hasModel || !hasCurriculum {
		return nil, errors.New("a sweep needs a model and a curriculum, such as Hebbian and Blocked")
	}
	order, implied, err := curriculum.resolve()
	if err != nil {
		return nil, err
	}
	newRule, v, err := model.resolve(asBlocked || order.Blocked())
	if err != nil {
		return nil, err
	}
	maps.Copy(v, implied)
	if order.Orders != nil {
		delete(v, "trials") // a given order has its own length
	}
	for name := range v {
		if value, ok := chosen[name]; ok {
			v[name] = value
		}
	}
	tasks, _ := v["angles"].(angles)
	centring, _ := v["centring"].(Centring)
	if last := lastTask(order); last > len(tasks) {
		return nil, fmt.Errorf("curriculum %s has a task %d, but there are %d tasks: add more with Angles", curriculum, last, len(tasks))
	}
	return &plan{
		model: model.String(), curriculum: curriculum.name, settings: v, given: given, chosen: chosen, newRule: newRule, custom: model.custom,
		config: network.Config{
			Tasks: task.Set(tasks), Curriculum: order, Trials: v.int("trials"),
			// Groups on different curricula are independent samples, as t-tests assume.
			Seed:     fmt.Sprint(v["seed"], " ", curriculum.name),
			CueScale: v.float("cue_scale"), Centring: centring.mode(), CueNoise: v.float("cue_noise"), Alpha: v.float("alpha"),
			Hidden: v.int("hidden"), WeightSD: v.float("weight_sd"), ReadoutSD: v.float("readout_sd"), HiddenBias: v.float("hidden_bias"),
			Gated: model.preset == ManualGating.preset,
			Rate:  v.float("rate"), Eta: v.float("eta"), Penalty: v.float("penalty"), Damping: v.float("damping"),
		},
	}, nil
}

// onePlan is the plan for a single value of each setting, over the given defaults.
func onePlan(settings []Setting, defaults ...Setting) (*plan, error) {
	chosen, err := single(settings)
	if err != nil {
		return nil, err
	}
	defaults = slices.DeleteFunc(defaults, func(s Setting) bool { return chosen[s.option().name] != nil })
	plans, err := expand(append(defaults, settings...))
	if err != nil {
		return nil, err
	}
	return plans[0], nil
}

func (p *plan) runs() int { return p.settings.int("runs") }

// checkTasks refuses to set the networks beside people who had other tasks.
func (p *plan) checkTasks(people task.Set) error {
	if !slices.Equal(people, p.config.Tasks) {
		return fmt.Errorf("the people's tasks are at %v and the networks' at %v: set Angles to match", angles(people), angles(p.config.Tasks))
	}
	return nil
}

func (p *plan) String() string {
	parts := []string{p.model, p.curriculum}
	for _, name := range p.given {
		if value := p.settings[name]; value != nil {
			parts = append(parts, fmt.Sprint(name, " = ", value))
		}
	}
	return strings.Join(parts, ", ")
}
