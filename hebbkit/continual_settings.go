package hebbkit

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"

	"hebbkit.local/hebbkit/continual"
)

// These settings are for [Continual], which also takes Runs, Seed, Checkpoints,
// Hidden, Rate, Penalty, Damping and CueNoise.

// Epochs sets the number of passes over each task's examples in [Continual].
func Epochs(n ...int) Setting { return within("epochs", 1, 1_000_000, n) }

// Batch sets the number of examples in each step of [Continual].
func Batch(n ...int) Setting { return within("batch", 1, 1_000_000, n) }

// Layers sets the number of hidden layers in [Continual], each of [Hidden] units. The default is 1.
func Layers(n ...int) Setting { return within("layers", 0, 100, n) }

// Dropout sets the share of hidden units silenced at random for each training example in [Continual].
func Dropout(share ...float64) Setting { return within("dropout", 0, 0.99, share) }

// WeightPenalty adds this multiple of each layer's norm to the loss in [Continual].
func WeightPenalty(factor ...float64) Setting { return within("weight_penalty", 0, huge, factor) }

// PerClass keeps only this many training examples of each class, or each answer, in [Continual].
func PerClass(n ...int) Setting { return within("per_class", 1, math.MaxInt32, n) }

// Aperture sets the aperture of [CAB]. The wider it is, the more directions are closed to learning.
func Aperture(a ...float64) Setting { return within("aperture", 1e-6, 1e6, a) }

// Rotator sets the number of units in the CDP module's rotator. The default is 1,000.
func Rotator(units ...int) Setting { return within("rotator", 1, 1_000_000, units) }

// A Choice is a setting of [Continual] that is not a number.
type Choice struct{ name, value string }

func (c Choice) option() option { return option{name: c.name, values: []any{c.value}} }

// The first of each group is the default.
var (
	// OnTest scores on the test data.
	OnTest = Choice{"scored_on", "test"}
	// OnValidation holds out a sixth of the training data and scores on that. Tune with it.
	OnValidation = Choice{"scored_on", "validation"}

	// FixedEncoder leaves the CDP module's context weights random.
	FixedEncoder = Choice{"encoder", "fixed"}
	// TrainedEncoder learns them too.
	TrainedEncoder = Choice{"encoder", "trained"}

	// WithContext gives each question its own context vector.
	WithContext = Choice{"context", string(continual.Cued)}
	// WithoutContext gives all questions the same one.
	WithoutContext = Choice{"context", string(continual.Uncued)}
	// NoiseOnlyAtTest trains with the context plus [CueNoise], and tests with the noise alone.
	NoiseOnlyAtTest = Choice{"context", string(continual.CueDropped)}
)

// planContinual returns a job for each seed of each combination of the settings' values.
func planContinual(b Benchmark, settings []Setting) (*continualRuns, error) {
	options, err := gather(settings)
	if err != nil {
		return nil, err
	}
	combinations, err := combine(options)
	if err != nil {
		return nil, err
	}
	planned := &continualRuns{columns: []string{"method"}}
	for _, o := range options {
		if len(o.values) > 1 && !slices.Contains([]string{"model", "seed", "runs"}, o.name) {
			planned.columns = append(planned.columns, o.name)
		}
	}
	used, seen := values{"model": true, "seed": true, "runs": true}, map[string]bool{}
	for _, chosen := range combinations {
		c, applied, err := configureContinual(b, chosen)
		if err != nil {
			return nil, err
		}
		maps.Copy(used, applied)
		labels := []any{string(c.Method)}
		for _, name := range planned.columns[1:] {
			labels = append(labels, applied[name])
		}
		for range cmp.Or(chosen.int("runs"), 1) {
			// Sweeping a setting that a method lacks must not repeat that method.
			if key := fmt.Sprint(c); !seen[key] {
				seen[key], planned.jobs = true, append(planned.jobs, continualJob{labels, c})
			}
			if c.Seed++; len(planned.jobs) > maxGroups {
				return nil, fmt.Errorf("that is more than %d runs", maxGroups)
			}
		}
	}
	for _, o := range options {
		if used[o.name] == nil {
			return nil, fmt.Errorf("%s does not apply to %s on %s tasks", o.name, planned.jobs[0].config.Method, b.kind)
		}
	}
	return planned, nil
}

// configureContinual also returns those of the chosen settings that apply to the method and benchmark.
func configureContinual(b Benchmark, chosen values) (continual.Config, values, error) {
	model, _ := chosen["model"].(Model)
	method := continual.Method(model.String())
	if model.custom || !slices.Contains(continual.Methods(), method) {
		return continual.Config{}, nil, fmt.Errorf("unknown method %q: choose from %v", model, continual.Methods())
	}
	c, applied := continual.Defaults(b.kind, b.tasks, method), values{}
	fields := map[string]any{"checkpoints": &c.Checks, "epochs": &c.Epochs, "batch": &c.Batch, "per_class": &c.PerClass, "rate": &c.Rate, "weight_penalty": &c.Penalty}
	var damping float64
	switch method {
	case continual.OWM:
		fields["damping"] = &damping
	case continual.CAB:
		fields["aperture"] = &c.Aperture
	case continual.EWC, continual.OnlineEWC, continual.SI:
		fields["penalty"] = &c.Strength
	}
	seed, layers, units, scoredOn, encoder, context := int(c.Seed), len(c.Hidden), 0, "", "", string(c.Context)
	fields["seed"], fields["scored_on"] = &seed, &scoredOn
	if b.kind == continual.Questions {
		fields["rotator"], fields["cue_noise"], fields["encoder"], fields["context"] = &c.Rotator, &c.Noise, &encoder, &context
	} else {
		units = c.Hidden[0]
		fields["hidden"], fields["layers"], fields["dropout"] = &units, &layers, &c.Dropout
	}

	for name, value := range chosen {
		switch field := fields[name].(type) {
		case *int:
			*field = chosen.int(name)
		case *float64:
			*field = chosen.float(name)
		case *string:
			*field = fmt.Sprint(value)
		default:
			continue
		}
		applied[name] = value
	}
	c.Seed, c.Hidden, c.Context = uint64(seed), slices.Repeat([]int{units}, layers), continual.Context(context)
	c.Validate, c.TrainEncoder = scoredOn == OnValidation.value, encoder == TrainedEncoder.value
	if damping > 0 {
		c.Alpha = continual.ByLayer{First: damping, Middle: damping, Last: damping}
	}
	return c, applied, c.Check()
}
