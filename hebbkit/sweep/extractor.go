package sweep

import (
	"errors"
	"fmt"
	"math"

	"hebbkit.local/hebbkit/continual"
	"hebbkit.local/hebbkit/dataset/features"
	"hebbkit.local/hebbkit/internal/cache"
	"hebbkit.local/hebbkit/internal/work"
)

// A trainedExtractor is one minibatch network as a [features.Extractor].
type trainedExtractor struct {
	plans []*Plan
	err   error
}

// ExtractorOf takes plans that must be of one run. Any error is reported when it is used.
func ExtractorOf(plans []*Plan, err error) features.Extractor { return &trainedExtractor{plans, err} }

func (e *trainedExtractor) find() (*Plan, *stock, error) {
	plans, err := e.plans, e.err
	if err != nil {
		return nil, nil, fmt.Errorf("the extractor: %w", err)
	}
	if len(plans) != 1 || plans[0].Runs != 1 {
		return nil, nil, errors.New("an extractor is one network: " +
			"give Through one method, one value of each setting and one run")
	}
	stocks, err := stocksOf(plans)
	return plans[0], stocks[plans[0]], err
}

func (e *trainedExtractor) String() string {
	if e.err == nil {
		return "[" + e.plans[0].String() + "]"
	}
	return "an extractor"
}

func (e *trainedExtractor) Recipe() (string, error) {
	p, s, err := e.find()
	if err != nil {
		return "", err
	}
	return fmt.Sprintf("%#v", p.runRecipe(s, 0)), nil
}

func (e *trainedExtractor) Apply(set *features.Set) (*features.Set, error) {
	p, s, err := e.find()
	if err != nil {
		return nil, err
	}
	weights, err := cache.Of(code, func() (*continual.Extractor, error) {
		const steps = 1000
		advance, done := work.Watch.Start("Training the extractor", steps)
		defer done()
		reached := 0
		_, weights, err := p.trainMinibatch(s, 0, func(done, total int) {
			advance(steps*done/total - reached)
			reached = steps * done / total
		})
		return weights, err
	}, p.runRecipe(s, 0))
	if err == nil {
		set, err = p.data.Extract(set) // as the network's own data was
	}
	if err != nil {
		return nil, err
	}
	return weights.Apply(set)
}

// backgroundClasses is the number of Omniglot's characters that are never tested.
const backgroundClasses = 964

// pretrainedOn is the extractor that is trained on so many of the background characters.
type pretrainedOn int

func (n pretrainedOn) network() features.Extractor {
	// Fewer classes get more epochs, but fewer steps.
	epochs := float64(continual.Config{}.ForExtractor().Epochs) * math.Sqrt(backgroundClasses/float64(n))
	on := Benchmark{
		Data:  features.Named(features.OmniglotBackground).Classes(int(n)),
		Kind:  continual.Disjoint,
		Tasks: 1,
	}
	return ExtractorOf(Plans(&on, ModelNamed("sgd"), Epochs.Of(int(math.Round(epochs)))))
}

func (n pretrainedOn) String() string                                 { return n.network().String() }
func (n pretrainedOn) Recipe() (string, error)                        { return n.network().Recipe() }
func (n pretrainedOn) Apply(set *features.Set) (*features.Set, error) { return n.network().Apply(set) }

// pixels leaves pictures as they are, for a network without convolutions, so that they are rescaled like any features.
type pixels struct{}

func (pixels) String() string                                 { return "no convolution" }
func (pixels) Recipe() (string, error)                        { return "pixels", nil }
func (pixels) Apply(set *features.Set) (*features.Set, error) { return set, nil }
