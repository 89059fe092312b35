package sweep

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"hebbkit.local/hebbkit/continual"
	"hebbkit.local/hebbkit/internal/work"
	"hebbkit.local/hebbkit/network"
	"hebbkit.local/hebbkit/task"
)

// A Model is a learning rule with its default settings.
type Model struct {
	// preset names the built-in model whose defaults apply.
	preset string
	// name and newRule are set for a rule of the user's. A file does not hold the code, and a notebook
	// drops it if it no longer compiles, so that what the rule has trained can still be looked at.
	name    string
	newRule func() network.Rule `snapshot:"optional"`
	custom  bool
	// incomplete marks a model for which WithRule was given no name or no function.
	incomplete bool
}

// lost reports whether only the name of a user's rule is known.
func (m Model) lost() bool { return m.custom && m.newRule == nil }

// ModelNamed returns the model with a name such as "hebbian" or "manual-gating".
// The details are at hebbkit.ModelNamed.
func ModelNamed(name string) Model { return Model{preset: normalName(name)} }

func normalName(name string) string {
	return strings.NewReplacer("_", "-", " ", "-").Replace(strings.ToLower(strings.TrimSpace(name)))
}

// String is the model's name in tables and plots.
func (m Model) String() string { return cmp.Or(m.name, m.preset) }

// Custom reports whether the model has a rule of the user's.
func (m Model) Custom() bool { return m.custom }

func (m Model) option() option {
	o := model.Of(m).option()
	if m.incomplete {
		o.err = errors.New("WithRule needs a name and a function that returns the rule")
	}
	return o
}

// WithRule returns a model that has m's default settings and learns by your
// rule. Every run calls newRule for a rule of its own, so a rule may keep state.
// The exported numbers of its struct are its parameters, which hebbkit.Param sets.
// Such a model is trained once, as soon as its result is made, and is never cached on disk.
func (m Model) WithRule(name string, newRule func() network.Rule) Model {
	return Model{preset: m.preset, name: name, newRule: newRule, custom: true, incomplete: name == "" || newRule == nil}
}

// planNetwork takes the model's defaults for the curriculum, or for blocked training if asBlocked.
func (p *Plan) planNetwork(asBlocked bool) error {
	p.Settings = Settings{
		Runs:        50,
		Seed:        1,
		Trials:      10000,
		Checkpoints: 200,
		Angles:      task.Cardinal().Angles,
		Centring:    Uncentred,
		Stimuli:     Blobs,
		InputScale:  1,
		Layers:      1,
		Hidden:      100,
		WeightSD:    0.01,
		ReadoutSD:   0.1,
		HiddenBias:  0.1,
		Temperature: 1,
		TestCue:     "exact",
		Silenced:    "none",
	}
	p.choose(model, curriculum, stimuli)
	if p.Model.preset == "" {
		return errIncomplete
	}
	shown, design, err := p.loadStimuli()
	if err != nil {
		return err
	}
	order, err := p.Curriculum.resolve(&p.Settings, design)
	if err != nil {
		return err
	}
	own, err := p.modelDefaults(asBlocked || !order.Interleaved)
	if err != nil {
		return err
	}
	p.stimulusDefaults(shown, design)
	p.choose(append(
		own, Runs, Seed, Checkpoints, angles, centring, InputScale, Layers, Hidden, WeightSD, ReadoutSD, HiddenBias,
		Temperature, Alpha, TestCue, CueNoise, CueScale, Rate, silenced,
	)...)
	if order.Orders == nil { // a given order has its own length
		p.choose(Trials)
	}
	if err := cmp.Or(within("layers", p.Layers, 1, 100), p.chooseParams()); err != nil {
		return err
	}
	design.Angles = p.Angles
	if lastTask(design, order) > design.Tasks() {
		return fmt.Errorf("curriculum %s has a task %d, but there are %d tasks: add more with Angles",
			p.Curriculum, lastTask(design, order), design.Tasks())
	}
	if err := p.Curriculum.checkRewards(design); err != nil {
		return err
	}
	p.Network = network.Config{
		Design: design, Curriculum: order, Trials: p.Trials, Stimuli: shown, InputScale: p.InputScale,
		// Groups on different curricula are independent samples, as t-tests assume.
		Seed:       fmt.Sprint(p.Seed, " ", p.Curriculum),
		CueScale:   p.CueScale,
		Centring:   p.Centring.mode(),
		CueNoise:   p.CueNoise,
		Alpha:      p.Alpha,
		TestAlpha:  p.testAlpha(),
		Layers:     p.Layers,
		Hidden:     p.Hidden,
		WeightSD:   p.WeightSD,
		ReadoutSD:  p.ReadoutSD,
		HiddenBias: p.HiddenBias,
		Gated:      p.Model.preset == "manual-gating",
		Rate:       p.Rate, Eta: p.Eta, Penalty: p.Penalty, Damping: p.Damping,
	}
	return nil
}

var errIncomplete = errors.New("a sweep needs a model and a curriculum, such as Hebbian and Blocked")

// Complete refuses a plan without a curriculum, which only people's own trials can fill.
func (p *Plan) Complete() error {
	if p.Seeds == nil && p.Curriculum.name == "" {
		return errIncomplete
	}
	return nil
}

func (p *Plan) testAlpha() float64 {
	if p.TestCue == "sluggish" {
		return p.Alpha
	}
	return 0
}

// modelDefaults returns the settings that only this model has.
func (p *Plan) modelDefaults(blocked bool) (own []field, err error) {
	const fittedTemperature = 2.603 // the paper's fit to people
	byCurriculum := func(ifBlocked, otherwise float64) float64 {
		if blocked {
			return ifBlocked
		}
		return otherwise
	}
	p.CueScale, p.Rate = byCurriculum(4, 5), byCurriculum(0.03, 0.2)
	switch p.Model.preset {
	case "vanilla", "sgd":
	case "manual-gating":
		p.CueScale, p.Rate, p.Centring, p.HiddenBias, p.ReadoutSD = 1, 0.01, AllCentred, 0, 0.01
	case "sluggish-hebbian":
		p.Alpha = 0.9
		fallthrough
	case "hebbian":
		p.CueScale, p.Rate, p.Eta, p.Centring, p.Temperature = 1, 0.03, 0.05, AllCentred, fittedTemperature
		own = []field{Eta}
	case "all-input-oja":
		p.Trials, p.Centring = 400, AllCentred
		p.CueScale, p.Rate, p.Eta = byCurriculum(3, 4), byCurriculum(0.0906, 0.0926), byCurriculum(0.00258, 0.000328)
		own = []field{Eta}
	case "forgetful": // docs/people.md says how these were chosen
		p.Trials, p.Centring, p.CueScale, p.Alpha, p.TestCue, p.Temperature = 400, AllCentred, 2, 0.3, "sluggish", 0.535
		p.Rate, p.Eta, p.WeightSD, p.ReadoutSD, p.HiddenBias = 0.0175, 0.0018, 0.042, 0.28, 0
		own = []field{Eta}
	case "owm":
		p.Damping = 100
		own = []field{Damping}
	case "ewc":
		p.Penalty = 1e6
		own = []field{Penalty}
	case "si":
		p.Penalty = 100
		own = []field{Penalty}
	default:
		return nil, errNoSuchModel(p.Model.preset)
	}
	if p.Model.custom {
		own = append(own, Eta)
	}
	return own, nil
}

// A builtIn is one of the kit's models that learn trial by trial.
type builtIn struct {
	name string
	rule network.Rule
}

// builtIns has a new rule for each.
func builtIns() []builtIn {
	return []builtIn{
		{"vanilla", &network.Vanilla{}},
		{"manual-gating", &network.Vanilla{}},
		{"hebbian", &network.Hebbian{}},
		{"sluggish-hebbian", &network.Hebbian{}},
		{"all-input-oja", &network.AllInputOja{}},
		{"forgetful", &network.Forgetful{Decay: 0.001, Replay: 0.1, Stale: 0.3}},
		{"owm", &network.OWM{}},
		{"ewc", &network.EWC{}},
		{"si", &network.SI{}},
	}
}

// ModelNames lists the models that learn trial by trial, with commas between them.
func ModelNames() string {
	return strings.Join(work.Each(builtIns(), func(b builtIn) string { return b.name }), ", ")
}

// MethodNames lists those that learn from minibatches.
func MethodNames() string {
	return strings.Join(work.Each(continual.Methods(), func(m continual.Method) string { return string(m) }), ", ")
}

func errNoSuchModel(name string) error {
	if slices.Contains(continual.Methods(), continual.Method(name)) {
		return fmt.Errorf("%s belongs to Continual, which trains on minibatches. Trial by trial, choose from %s",
			name, ModelNames())
	}
	return fmt.Errorf("unknown model %q: choose from %s", name, ModelNames())
}

// rule returns a new one, or nil if it is lost.
func (m Model) rule() network.Rule {
	if m.lost() {
		return nil
	}
	if m.custom {
		return m.newRule()
	}
	for _, b := range builtIns() {
		if b.name == m.preset {
			return b.rule
		}
	}
	return &network.Vanilla{} // sgd is its other name
}
