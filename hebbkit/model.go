package hebbkit

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"strings"

	"hebbkit.local/hebbkit/network"
	"hebbkit.local/hebbkit/task"
)

// A Model is a learning rule with its default settings.
type Model struct {
	// preset names the built-in model whose defaults apply.
	preset string
	// name and newRule are set for a rule of the user's.
	name    string
	newRule func() Rule
	custom  bool
}

// The paper's models, and three rivals from machine learning.
var (
	// Vanilla learns by gradient descent alone.
	Vanilla = Model{preset: "vanilla"}
	// ManualGating has fixed cue weights that open each hidden unit in one task only.
	ManualGating = Model{preset: "manual-gating"}
	// Hebbian follows each gradient step with Oja's rule on the cue weights.
	Hebbian = Model{preset: "hebbian"}
	// SluggishHebbian is Hebbian with α = 0.9, the paper's model of people.
	SluggishHebbian = Model{preset: "sluggish-hebbian"}
	// AllInputOja applies Oja's rule to all input weights, and trains for 400 trials, as people did.
	AllInputOja = Model{preset: "all-input-oja"}
	// OWM is orthogonal weight modification: it learns only in directions that earlier inputs left free.
	OWM = Model{preset: "owm"}
	// EWC is elastic weight consolidation: it holds weights by their Fisher information.
	EWC = Model{preset: "ewc"}
	// SI is synaptic intelligence: it holds weights by how much they lowered the loss.
	SI = Model{preset: "si"}
)

// ModelNamed returns the model with a name such as "hebbian" or "manual-gating".
// An unknown name is an error when the model is used.
func ModelNamed(name string) Model { return Model{preset: normalName(name)} }

func normalName(name string) string {
	return strings.NewReplacer("_", "-", " ", "-").Replace(strings.ToLower(strings.TrimSpace(name)))
}

// String is the model's name in tables and plots.
func (m Model) String() string { return cmp.Or(m.name, m.preset) }

func (m Model) option() option { return option{name: "model", values: []any{m}} }

type (
	// A Rule has one method, Learn(net *Net, trial *Trial), called on each training trial.
	// If it also has Forward(net *Net, trial *Trial) float32, that gives its logit in every measure.
	Rule = network.Rule
	// A Net is one network in training, as a [Rule] sees it.
	Net = network.Net
	// A Trial is the input and reward that a [Rule] learns from.
	Trial = network.Trial
)

// WithRule returns a model that has m's default settings and learns by your
// rule. newRule is called once per run, so a rule may keep state. Such models
// are never cached on disk: an edit to the rule always takes effect.
func (m Model) WithRule(name string, newRule func() Rule) Model {
	return Model{preset: m.preset, name: name, newRule: newRule, custom: true}
}

// resolve returns the model's rule and its default for each setting that applies to it.
func (m Model) resolve(blocked bool) (newRule func() Rule, defaults values, err error) {
	byCurriculum := func(ifBlocked, otherwise float64) float64 {
		if blocked {
			return ifBlocked
		}
		return otherwise
	}
	defaults = values{
		"runs": 50, "seed": 1, "trials": 10000, "checkpoints": 200, "angles": angles(task.Cardinal()),
		"hidden": 100, "weight_sd": 0.01, "readout_sd": 0.1, "hidden_bias": 0.1,
		"alpha": 0.0, "cue_noise": 0.0, "temperature": 1.0,
		"cue_scale": byCurriculum(4, 5), "rate": byCurriculum(0.03, 0.2), "centring": Uncentred,
	}
	const fittedTemperature = 2.603 // the paper's fit to people
	hebbian := values{"cue_scale": 1.0, "rate": 0.03, "eta": 0.05, "centring": AllCentred, "temperature": fittedTemperature}
	var own values
	switch m.preset {
	case "vanilla":
		newRule = func() Rule { return network.Vanilla{} }
	case "manual-gating":
		newRule = func() Rule { return network.Vanilla{} }
		own = values{"cue_scale": 1.0, "rate": 0.01, "centring": AllCentred, "hidden_bias": 0.0, "readout_sd": 0.01}
	case "sluggish-hebbian":
		hebbian["alpha"] = 0.9
		fallthrough
	case "hebbian":
		newRule, own = func() Rule { return network.Hebbian{} }, hebbian
	case "all-input-oja":
		newRule = func() Rule { return network.AllInputOja{} }
		own = values{
			"trials": 400, "centring": AllCentred, "cue_scale": byCurriculum(3, 4),
			"rate": byCurriculum(0.0906, 0.0926), "eta": byCurriculum(0.00258, 0.000328),
		}
	case "owm":
		newRule, own = func() Rule { return &network.OWM{} }, values{"damping": 100.0}
	case "ewc":
		newRule, own = func() Rule { return &network.EWC{} }, values{"penalty": 1e6}
	case "si":
		newRule, own = func() Rule { return &network.SI{} }, values{"penalty": 100.0}
	default:
		return nil, nil, fmt.Errorf("unknown model %q: choose vanilla, manual-gating, hebbian, sluggish-hebbian, all-input-oja, owm, ewc or si", m.preset)
	}
	if m.custom {
		if newRule, defaults["eta"] = m.newRule, 0.0; newRule == nil || m.name == "" {
			return nil, nil, errors.New("WithRule needs a name and a function that returns the rule")
		}
	}
	maps.Copy(defaults, own)
	return newRule, defaults, nil
}
