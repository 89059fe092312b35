package continual_test

import (
	"context"
	"fmt"

	"hebbkit.local/hebbkit/continual"
	"hebbkit.local/hebbkit/dataset/features"
)

func ExampleProjector() {
	p := continual.NewProjector(2)
	p.Absorb([]float32{1, 1}, 1e-6)
	fmt.Printf("%.2f\n", p.Project([]float32{1, 0}))
	// Output: [0.50 -0.50]
}

// Two overlapping patterns are learnt one after the other.
func ExampleTrain() {
	patterns := features.Examples{Values: []float32{1, 1, 0, 1, 1, 1}, Labels: []int{0, 1}}
	set := &features.Set{Width: 3, Train: patterns, Test: patterns, Classes: []string{"first", "second"}}
	for _, method := range []continual.Method{continual.SGD, continual.OWM} {
		c := continual.Defaults(continual.Disjoint, 2, method)
		c.Hidden, c.Epochs = nil, 200
		run, err := continual.Train(context.Background(), set, c, nil)
		if err != nil {
			fmt.Println(err)
			return
		}
		fmt.Println(method, run.Accuracy())
	}
	// Output:
	// sgd 0.5
	// owm 1
}
