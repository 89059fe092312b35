package dataset_test

import (
	"fmt"
	"log"

	"hebbkit.local/hebbkit/dataset"
)

func ExampleReadFiles() {
	all, err := dataset.ReadFiles([]string{"../../data/example_trials.csv"}, dataset.Options{}) // These are simulated.
	if err != nil {
		log.Fatal(err)
	}
	e := all[0]
	p := e.Participants[0]
	fmt.Println(len(e.Participants), "people, tasks at", e.Design.Angles, "degrees")
	fmt.Println(p.ID, p.Group, len(p.Trials), "trials,", len(e.Untested(p)), "conditions untested")
	// Output:
	// 32 people, tasks at [0 90] degrees
	// sim-01 blocked 600 trials, 0 conditions untested
}
