package hebbkit_test

import (
	"fmt"
	"math"

	"github.com/go-gota/gota/dataframe"

	"hebbkit.local/hebbkit"
)

// The example files are simulated.
const garden = "../data/simulated_garden"

func mainTrials() dataframe.DataFrame { return hebbkit.Where(hebbkit.ReadCSV(garden), "part", "main") }

func ExampleReadCSV() {
	trials := hebbkit.ReadCSV(garden, hebbkit.Format{Missing: []string{"None"}})
	hebbkit.Show(hebbkit.Head(hebbkit.Count(trials, "file", "part"), 3))
	// Output:
	// file                      part      n
	// 001_garden_SIMULATED.csv            1
	// 001_garden_SIMULATED.csv  practice  6
	// 001_garden_SIMULATED.csv  main      96
}

func ExamplePeopleFrom() {
	trials := hebbkit.Recode(hebbkit.Recode(mainTrials(), "key_resp.keys", "j", 1, "f", 0, "None", nil),
		"corrAns", "j", 1, "f", 0)
	people := hebbkit.PeopleFrom(trials,
		hebbkit.Columns{"task": "garden", "x": "leaves", "y": "branches", "choice": "key_resp.keys"})
	young := people.Where("age", func(age float64) bool { return age < 30 }).GroupBy("training")
	hebbkit.Show(hebbkit.Count(young.Behaviour(), "group"))
	// Output:
	// group        n
	// blocked      8
	// interleaved  6
}

func ExampleDerive() {
	trials := hebbkit.Derive(mainTrials(), "ms", func(r hebbkit.Row) float64 { return 1000 * r.Number("key_resp.rt") })
	hebbkit.Show(hebbkit.Head(hebbkit.Pick(hebbkit.Lag(trials, "ms", 1), "participant", "ms", "ms_lag1"), 2))
	// Output:
	// participant  ms    ms_lag1
	// 001          1000  n/a
	// 001          1340  1000
}

func ExampleSpread() {
	medians := hebbkit.Aggregate(hebbkit.Rename(mainTrials(), "key_resp.rt", "rt"),
		"median(rt)", "participant", "garden")
	ages := hebbkit.Pick(hebbkit.Average(mainTrials(), "participant"), "participant", "age")
	hebbkit.Show(hebbkit.Head(hebbkit.Merge(hebbkit.Spread(medians, "garden", "median_rt"), ages), 2))
	// Output:
	// participant  south   north  age
	// 001          0.9300  0.938  45
	// 002          1.0245  0.965  22
}

func ExampleRegress() {
	hebbkit.Show(hebbkit.Pick(hebbkit.Regress(mainTrials(), "log(key_resp.rt) ~ training + garden"),
		"term", "estimate", "se", "p", "learners"))
	// Output:
	// term                   estimate  se      p       learners
	// (Intercept)            -0.0435   0.0154  0.0126  24
	// training[interleaved]  0.0179    0.0218  0.4225  24
	// garden[south]          0.0067    0.0071  0.3550  24
}

func ExampleANOVA() {
	tests := hebbkit.Holm(hebbkit.ANOVA(mainTrials(), "key_resp.rt ~ training * garden"))
	hebbkit.Show(hebbkit.Pick(tests, "term", "kind", "F", "df", "df_error", "p", "p_holm"))
	// Output:
	// term             kind     F       df  df_error  p       p_holm
	// training         between  0.3928  1   22        0.5373  0.7711
	// garden           within   1.3540  1   22        0.2570  0.7711
	// training:garden  mixed    0.9551  1   22        0.3390  0.7711
}

func ExampleBootstrap() {
	spread := hebbkit.Bootstrap(hebbkit.Pick(mainTrials(), "participant", "age"), func(df dataframe.DataFrame) float64 {
		return hebbkit.Numbers(hebbkit.Summarise(df, "age"), "sd")[0]
	})
	fmt.Printf("%.1f to %.1f years\n", hebbkit.Mean(spread, "ci_low"), hebbkit.Mean(spread, "ci_high"))
	// Output:
	// 7.5 to 11.4 years
}

// simulatedTimes has 12 people in two groups, whose times rise by about 0.1 a level.
func simulatedTimes() dataframe.DataFrame {
	table := hebbkit.NewTable("participant", "group", "level", "rt")
	for person := range 12 {
		own := math.Sin(float64(person))
		slope := 0.1 + 0.05*math.Cos(float64(3*person))
		for trial := range 20 {
			level, noise := float64(trial%4), 0.05*math.Sin(float64(person+trial*trial))
			table.Add(person, []string{"old", "young"}[person%2], level, 1+0.2*own+slope*level+noise)
		}
	}
	return table.Frame()
}

func ExampleRegress_mixed() {
	fit := hebbkit.Regress(simulatedTimes(), "rt ~ level + (1 + level || participant)")
	hebbkit.Show(hebbkit.Pick(fit, "term", "kind"))
	// Output:
	// term                           kind
	// (Intercept)                    fixed
	// level                          fixed
	// sd((Intercept) | participant)  sd
	// sd(level | participant)        sd
	// sd(residual)                   sd
}

func ExampleOwnCoefficients() {
	own := hebbkit.OwnCoefficients(simulatedTimes(), "rt ~ level + (1 + level | participant)", "participant")
	fmt.Printf("%.1f\n", hebbkit.Mean(hebbkit.Where(own, "term", "level"), "estimate"))
	// Output: 0.1
}

func ExampleLikelihoodRatio() {
	const parallel, fanning = "rt ~ level + (1 | participant)", "rt ~ level + (1 + level | participant)"
	test := hebbkit.LikelihoodRatio(simulatedTimes(), parallel, fanning)
	fmt.Println(hebbkit.Numbers(test, "parameters"), hebbkit.Numbers(test, "p")[1] < 0.001)
	// Output: [4 6] true
}

func ExampleMarginalMeans() {
	means := hebbkit.MarginalMeans(simulatedTimes(), "rt ~ group + level + (1 | participant)", "group")
	hebbkit.Show(hebbkit.Pick(means, "term", "kind"))
	// Output:
	// term         kind
	// old          mean
	// young        mean
	// old - young  contrast
}

func ExampleRSA() {
	// These patterns are simulated. The cat is like the dog, and neither is like the car.
	patterns := hebbkit.NewTable("condition", "voxel1", "voxel2")
	patterns.Add("cat", 1, 0)
	patterns.Add("dog", 2, 0)
	patterns.Add("car", 9, 4)
	legs := hebbkit.NewTable("geometry", "condition", "count")
	legs.Add("legs", "cat", 4)
	legs.Add("legs", "dog", 4)
	legs.Add("legs", "car", 0)

	distances := hebbkit.Distances(patterns.Frame(), "euclidean", "voxel")
	model := hebbkit.Distances(legs.Frame(), "euclidean", "count")
	fmt.Printf("%.2f\n", hebbkit.Mean(hebbkit.RSA(distances, model, "kendall"), "coefficient"))
	// Output: 0.67
}
