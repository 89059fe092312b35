package network

import (
	"errors"
	"fmt"
	"reflect"
	"slices"

	"hebbkit.local/hebbkit/task"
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
		return nil, errors.New("has a method Forward, which must be Forward(net *hebbkit.Net, trial *hebbkit.Trial) float32")
	}
	if _, ok := reflect.PointerTo(kind).MethodByName("Forward"); ok {
		return nil, fmt.Errorf("has Forward only as a pointer: return &%s{…} from the function given to WithRule", kind.Name())
	}
	return nil, nil
}

// testOwn leaves the hidden layer as it found it, so that a look does not change the training.
func (n *Net) testOwn(r *Response) {
	before := slices.Clone(n.hidden)
	defer copy(n.hidden, before)
	for index, input := range n.inputs {
		clear(n.hidden)
		trial := Trial{Condition: n.config.Design.At(index), Pixels: input[:task.Pixels], Cue: input[task.Pixels:], stimulus: index % len(n.probes)}
		r.Logits[index] = float64(n.own.Forward(n, &trial))
		copy(r.hidden[index*n.width:], n.hidden)
	}
	r.NoActivity = !slices.ContainsFunc(r.hidden, func(h float32) bool { return h != 0 })
}
