package dataset_test

import (
	"fmt"
	"log"

	"hebbkit.local/hebbkit/dataset"
)

func ExampleRead() {
	e, err := dataset.Read("../../data/example_trials.csv", nil) // simulated
	if err != nil {
		log.Fatal(err)
	}
	p := e.Participants[0]
	fmt.Println(len(e.Participants), "people, tasks at", e.Design.Angles, "degrees")
	fmt.Println(p.ID, p.Group, len(p.Trials), "trials,", len(e.Untested(p)), "conditions untested")
	// Output:
	// 32 people, tasks at [0 90] degrees
	// sim-01 blocked 600 trials, 0 conditions untested
}
