package sweep

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"hebbkit.local/hebbkit/continual"
	"hebbkit.local/hebbkit/dataset/features"
)

// A Benchmark is a sequence of tasks made from a data set. The tasks share one output layer.
type Benchmark struct {
	Data  features.Files
	Kind  continual.Benchmark
	Tasks int
}

func (b Benchmark) String() string { return fmt.Sprint(b.Data, " ", b.Kind, " ", b.Tasks) }

// Channels are those of some convolutions. They are a setting.
type Channels []int

func (c Channels) option() option { return convolutions.Of(c).option() }

func (c Channels) String() string {
	return cmp.Or(strings.ReplaceAll(strings.Trim(fmt.Sprint([]int(c)), "[]"), " ", "-"), "none")
}

func (p *Plan) planMinibatch(b Benchmark) error {
	p.choose(model, benchmark)
	method := continual.Method(strings.Replace(p.Model.preset, "vanilla", string(continual.SGD), 1))
	if p.Model.custom || !slices.Contains(continual.Methods(), method) {
		return fmt.Errorf("unknown method %q: choose from %s", p.Model, MethodNames())
	}
	p.Benchmark, p.data = b, b.Data
	c := p.minibatchDefaults(method)
	p.showDefaults(c)
	p.chooseMinibatch(c)
	if err := p.checkStepsAreTaken(c); err != nil {
		return err
	}
	if p.chosen[Damping] != nil && slices.Contains(p.applies, field(Damping)) {
		c.Alpha = continual.ByLayer{First: p.Damping, Middle: p.Damping, Last: p.Damping}
	}
	if p.Schedule == "epoch" {
		c.DecayByEpoch, c.Decay = true, continual.ByLayer{First: 1e-4, Middle: 0.1, Last: 1}
		c.Alpha.Last /= 2
	}
	c.Checks = p.Checkpoints
	c.Epochs = p.Epochs
	c.Batch = p.Batch
	c.PerClass = p.PerClass
	c.Validate = p.ScoredOn == "validation"
	c.Rate, c.Penalty, c.Aperture, c.Strength, c.Buffer = p.Rate, p.WeightPenalty, p.Aperture, p.Penalty, p.Buffer
	c.Convolutions, c.FrozenConvolutions = p.Convolutions, p.Filters == "frozen"
	c.Hidden, c.Dropout = slices.Repeat([]int{p.Hidden}, p.Layers), p.Dropout
	c.Rotator = p.Rotator
	c.Noise = p.CueNoise
	c.TrainEncoder = p.Encoder == "trained"
	c.Context = continual.Context(p.Context)
	for run := range p.Runs {
		p.Seeds = append(p.Seeds, p.Seed+run)
	}
	p.minibatch = c
	return c.Check()
}

// minibatchDefaults suits the settings to the data, and decides what the data goes through.
func (p *Plan) minibatchDefaults(method continual.Method) (c continual.Config) {
	const few = 500 // examples a class
	if p.data.Name() == features.Omniglot && !p.data.Extracted() {
		p.Pretrained = backgroundClasses
		p.choose(Pretrained)
		if p.Pretrained > 0 {
			p.data = p.data.Through(pretrainedOn(p.Pretrained))
		}
	}
	outline := p.data.Outline()
	channels, chosen := p.chosen[convolutions].(Channels)
	convolved := len(channels) > 0 || !chosen && outline.Pictures && p.data.Name() != features.Omniglot
	if outline.Pictures && !convolved {
		p.data = p.data.Through(pixels{})
	}
	if limit, ok := p.chosen[PerClass].(int); ok {
		outline.Examples = min(outline.Examples, limit)
	}

	kind := p.Benchmark.Kind
	c = continual.Defaults(kind, p.Benchmark.Tasks, method)
	if p.data.Name() == features.OmniglotBackground && convolved {
		return c.ForExtractor()
	} else if convolved {
		c = c.OnPictures()
	}
	// Only a setting that names the algorithm, or a part to be trained, changes which one runs.
	descends := p.chosen[Gain] == "gradient" || p.chosen[Encoder] == "trained" || p.chosen[Filters] == "trained"
	// The RLS gain has no rate, so to give one is to ask for the other gain.
	rated := p.chosen[Rate] != nil
	mayBeExact := method == continual.OWM || method == continual.Joint
	switch {
	case mayBeExact && p.chosen[Gain] == "rls",
		method == continual.OWM && !descends && !rated && outline.Examples < few,
		method == continual.Joint && !descends && !rated && kind == continual.Questions:
		return c.WithRLSGain()
	case outline.Examples < few && (!descends || kind == continual.Questions || method == continual.NearestMean):
		return c.ForFew(outline.Classes, max(1, outline.Examples))
	}
	return c
}

// checkStepsAreTaken refuses a setting of gradient descent, where the data has made another algorithm the default.
func (p *Plan) checkStepsAreTaken(c continual.Config) error {
	for _, f := range []field{Epochs, Dropout, WeightPenalty, Schedule} {
		if c.Exact && p.chosen[Gain] == nil && p.chosen[f] != nil && !slices.Contains(p.applies, f) {
			return fmt.Errorf(
				"%s does not apply to %s here: on this data it has the RLS gain, which sees each example once. "+
					"For gradient descent give GradientSteps too, or --gain gradient", f, p.Model,
			)
		}
	}
	return nil
}

func (p *Plan) showDefaults(c continual.Config) {
	word := func(yes bool, a, b string) string { return map[bool]string{true: a, false: b}[yes] }
	frozen := c.FrozenConvolutions || c.Exact || c.Method == continual.NearestMean
	p.Runs, p.Seed = 1, int(c.Seed)
	p.Checkpoints, p.ScoredOn = c.Checks, "test"
	p.Epochs, p.Batch, p.Rate = c.Epochs, c.Batch, c.Rate
	p.WeightPenalty, p.Dropout = c.Penalty, c.Dropout
	p.Aperture = c.Aperture
	p.Penalty = c.Strength
	p.Buffer = c.Buffer
	p.Damping, p.Schedule = c.Alpha.Last, "task"
	p.Gain = word(c.Exact, "rls", "gradient")
	p.Convolutions = c.Convolutions
	p.Filters = word(frozen, "frozen", "trained")
	p.Rotator, p.Encoder, p.Context = c.Rotator, "fixed", string(c.Context)
	p.Layers, p.Hidden = len(c.Hidden), 800
	if len(c.Hidden) > 0 {
		p.Hidden = c.Hidden[0]
	} else if (p.chosen[Hidden] != nil || p.chosen[Dropout] != nil) && c.Method != continual.NearestMean {
		p.Layers = 1
	}
}

// chooseMinibatch takes the user's values of the settings that apply.
func (p *Plan) chooseMinibatch(c continual.Config) {
	given := func(f field) bool { return p.chosen[f] != nil }
	descends := !c.Exact && c.Method != continual.NearestMean
	p.choose(Runs, Seed, Checkpoints, ScoredOn)
	if given(convolutions) || len(c.Convolutions) > 0 {
		p.choose(convolutions)
	}
	if c.Method != continual.NearestMean && (c.Benchmark != continual.Questions || p.Layers > 0 || given(Layers)) {
		p.choose(Layers)
		if p.Layers > 0 {
			p.choose(Hidden)
		}
	}
	for _, some := range []struct {
		apply  bool
		fields []field
	}{
		{c.Method != continual.NearestMean, []field{Batch}},
		{descends || c.Exact && p.chosen[Epochs] == 1, []field{Epochs}},
		{descends, []field{Rate, WeightPenalty}},
		{descends && p.Layers > 0, []field{Dropout}},
		{descends && len(p.Convolutions) > 0, []field{Filters}},
		{c.Benchmark == continual.Questions, []field{Rotator, CueNoise, Encoder, Context}},
		{given(PerClass), []field{PerClass}}, // by default there is no limit
		{
			c.Method == continual.OWM || c.Method == continual.Joint || descends && p.chosen[Gain] == "gradient",
			[]field{Gain},
		},
		{c.Exact || c.Method == continual.OWM && given(Damping), []field{Damping}}, // otherwise it differs by layer
		{descends && c.Method == continual.OWM && given(Schedule), []field{Schedule}},
		{c.Method == continual.CAB, []field{Aperture}},
		{c.Method == continual.Replay, []field{Buffer}},
		{c.Method == continual.EWC || c.Method == continual.OnlineEWC || c.Method == continual.SI, []field{Penalty}},
	} {
		if some.apply {
			p.choose(some.fields...)
		}
	}
}
