package network

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"reflect"
)

// A Forwarder is a [Rule] with its own forward pass, which then gives the logit
// in every test. Forward must learn nothing, and is not told the reward. If it
// writes to [Net.Activity], or calls [Net.Forward], that is its hidden layer.
type Forwarder interface {
	Forward(net *Net, trial *Trial) float32
}

// ownForward refuses a Forward that would be passed over, and its rule scored as another network.
func ownForward(rule Rule) (Forwarder, error) {
	if rule == nil {
		return nil, errors.New("has no rule: the function given to WithRule returned nil")
	}
	if own, ok := rule.(Forwarder); ok {
		return own, nil
	}
	kind := reflect.TypeOf(rule)
	if _, ok := kind.MethodByName("Forward"); ok {
		return nil, errors.New("has a method Forward, which must be Forward(net *hebbkit.Net, " +
			"trial *hebbkit.Trial) float32")
	}
	if _, ok := reflect.PointerTo(kind).MethodByName("Forward"); ok {
		return nil, fmt.Errorf("has Forward only as a pointer: return &%s{…} from the function given to WithRule",
			kind.Name())
	}
	return nil, nil
}

// answer is the logit that the learner acts on. The trial's reward is hidden meanwhile.
func (n *Net) answer(trial *Trial) float32 {
	if n.own == nil {
		return n.Forward(trial)
	}
	reward := trial.Reward
	trial.Reward = 0
	z := n.own.Forward(n, trial)
	trial.Reward = reward
	return z
}

// aside runs a look at the network, and then restores all that it touched, so that it does not change the training.
func (n *Net) aside(look func()) {
	n.saved = append(n.saved[:0], n.activity...)
	random := n.random
	if n.own != nil {
		n.random = n.looking()
	}
	look()
	n.random = random
	copy(n.activity, n.saved)
}

func (n *Net) looking() *rand.Rand {
	if n.lookRandom == nil {
		n.lookRandom = n.config.Random(n.run, "look")
	}
	return n.lookRandom
}
