package sweep

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"hebbkit.local/hebbkit/continual"
	"hebbkit.local/hebbkit/dataset/features"
	"hebbkit.local/hebbkit/network"
)

// maxGroups refuses a slip of the finger before every combination is spelt out.
const maxGroups = 10_000

// A Plan is one group of runs, with every setting decided.
type Plan struct {
	Settings
	// Given names the settings that the user chose, in their order.
	Given []string
	// Network is set for the trial-by-trial engine, and Seeds, one a run, for the other.
	Network network.Config
	Seeds   []int

	chosen    map[field]any
	applies   []field
	minibatch continual.Config
	data      features.Files // the benchmark's, through any default extractor
	// before is the training that this one goes on from.
	before *Plan
	// origin has the same weights, but for any that are silenced here.
	origin *Plan
	// stored is set if the runs came from a file, or from a rule of the user's.
	stored *stored

	weights kept[trained]
	curves  kept[[]Curve]
	runs    kept[[]*continual.Run]
}

// Plans returns a plan for every combination of the settings' values: of
// minibatch networks if there is a benchmark, and otherwise of trial-by-trial ones.
func Plans(on *Benchmark, settings ...Setting) ([]*Plan, error) {
	if on == nil {
		return combine(settings, func(p *Plan) error { return p.planNetwork(false) })
	}
	if _, err := gather(settings); err != nil { // before any long reading
		return nil, err
	}
	pinned, err := on.Data.Pinned()
	if err != nil {
		return nil, err
	}
	return combine(settings, func(p *Plan) error {
		return p.planMinibatch(Benchmark{Data: pinned, Kind: on.Kind, Tasks: on.Tasks})
	})
}

// combine has decide fill in the plan of each combination.
func combine(settings []Setting, decide func(*Plan) error) (plans []*Plan, err error) {
	options, err := gather(settings)
	if err != nil {
		return nil, err
	}
	var given []string
	combinations := []map[field]any{{}}
	for _, o := range options {
		if len(combinations)*len(o.values) > maxGroups {
			return nil, fmt.Errorf("the sweep has more than %d combinations of settings", maxGroups)
		}
		var longer []map[field]any
		for _, partial := range combinations {
			for _, v := range o.values {
				longer = append(longer, maps.Clone(partial))
				longer[len(longer)-1][o.field] = v
			}
		}
		combinations = longer
		if o.field != model && o.field != curriculum {
			given = append(given, o.field.String())
		}
	}

	seen := map[string]bool{}
	for _, chosen := range combinations {
		p := &Plan{Given: given, chosen: chosen}
		if err := decide(p); err != nil {
			return nil, err
		}
		// Sweeping a setting that a model lacks must not repeat that model.
		needless := func(o option) bool {
			return !slices.Contains(p.applies, o.field) && fmt.Sprint(chosen[o.field]) != fmt.Sprint(o.values[0])
		}
		if !slices.ContainsFunc(options, needless) && p.isNew(seen) {
			plans = append(plans, p)
		}
		if len(seen) > maxGroups {
			return nil, fmt.Errorf("that is more than %d runs", maxGroups)
		}
	}
	for _, o := range options {
		if !slices.ContainsFunc(plans, func(p *Plan) bool { return slices.Contains(p.applies, o.field) }) {
			if _, own := o.field.(param); own {
				return nil, fmt.Errorf("%s has no parameter %s. "+
					"A rule's parameters are the exported numbers of its struct; here: %v",
					plans[0].Model, o.field, ParamNames(plans...))
			}
			return nil, fmt.Errorf("%s does not apply to %s", o.field, plans[0].subject())
		}
	}
	return plans, CheckMemory(plans)
}

// isNew also drops the seeds that an earlier plan has. Of two rules, orders or stimuli
// with one name neither is dropped, so that the clash comes to light.
func (p *Plan) isNew(seen map[string]bool) bool {
	before := func(key ...any) (was bool) {
		name := fmt.Sprint(key...)
		was, seen[name] = seen[name], true
		return was
	}
	if p.Seeds != nil {
		p.Seeds = slices.DeleteFunc(p.Seeds, func(seed int) bool {
			return before(p.Model, p.minibatch, p.Pretrained, seed)
		})
		p.Runs = len(p.Seeds)
		return p.Runs > 0
	}
	return p.Model.Custom() || p.Network.Curriculum.Orders != nil || p.Network.Stimuli != nil || !before(p.String())
}

// One is the plan for a single value of each setting, over the given defaults.
func One(settings []Setting, defaults ...Setting) (*Plan, error) {
	options, err := gather(settings)
	for _, o := range options {
		if len(o.values) > 1 {
			err = fmt.Errorf("%s has %d values, but only Sweep takes more than one", o.field, len(o.values))
		}
		defaults = slices.DeleteFunc(defaults, func(s Setting) bool { return s.option().field == o.field })
	}
	if err != nil {
		return nil, err
	}
	plans, err := Plans(nil, append(defaults, settings...)...)
	if err != nil {
		return nil, err
	}
	return plans[0], nil
}

// choose replaces the defaults of the fields that apply with what the user
// chose, or else with those of earlier training.
func (p *Plan) choose(applicable ...field) {
	p.applies = append(p.applies, applicable...)
	for _, f := range applicable {
		if value, ok := p.chosen[f]; ok {
			f.set(&p.Settings, value)
		} else if p.before != nil && slices.Contains(p.before.applies, f) {
			f.set(&p.Settings, f.get(&p.before.Settings))
		}
	}
}

// Value returns a setting as a number or text, or nil if the plan is nil or has no such setting.
func (p *Plan) Value(name string) any {
	for i := 0; p != nil && i < len(p.applies); i++ {
		if f := p.applies[i]; f.String() == name {
			if text, ok := f.get(&p.Settings).(fmt.Stringer); ok {
				return text.String()
			}
			return f.get(&p.Settings)
		}
	}
	return nil
}

// Values returns the [Plan.Value] of each name.
func (p *Plan) Values(names []string) (values []any) {
	for _, name := range names {
		values = append(values, p.Value(name))
	}
	return values
}

func (p *Plan) subject() string {
	if p.Seeds != nil {
		return fmt.Sprintf("%s on %s tasks", p.Model, p.Benchmark.Kind)
	}
	if p.Curriculum.name == "" {
		return fmt.Sprintf("the %s model", p.Model)
	}
	return fmt.Sprintf("the %s model on the %s curriculum", p.Model, p.Curriculum)
}

func (p *Plan) String() string {
	parts := []string{p.Model.String(), p.Curriculum.name}
	if p.Seeds != nil {
		parts[1] = p.Benchmark.String()
	}
	for _, name := range p.Given {
		if value := p.Value(name); value != nil {
			parts = append(parts, fmt.Sprint(name, " = ", value))
		}
	}
	return strings.Join(parts, ", ")
}
