package hebbkit_test

import (
	"fmt"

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
	trials := hebbkit.Recode(hebbkit.Recode(mainTrials(), "key_resp.keys", "j", 1, "f", 0, "None", nil), "corrAns", "j", 1, "f", 0)
	people := hebbkit.PeopleFrom(trials, hebbkit.Columns{"task": "garden", "x": "leaves", "y": "branches", "choice": "key_resp.keys"})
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
	medians := hebbkit.Aggregate(hebbkit.Rename(mainTrials(), "key_resp.rt", "rt"), "median(rt)", "participant", "garden")
	ages := hebbkit.Pick(hebbkit.Average(mainTrials(), "participant"), "participant", "age")
	hebbkit.Show(hebbkit.Head(hebbkit.Merge(hebbkit.Spread(medians, "garden", "median_rt"), ages), 2))
	// Output:
	// participant  south   north  age
	// 001          0.9300  0.938  45
	// 002          1.0245  0.965  22
}

func ExampleRegress() {
	hebbkit.Show(hebbkit.Pick(hebbkit.Regress(mainTrials(), "log(key_resp.rt) ~ training + garden"), "term", "estimate", "se", "p", "learners"))
	// Output:
	// term                   estimate  se      p       learners
	// (Intercept)            -0.0435   0.0151  0.0084  24
	// training[interleaved]  0.0179    0.0213  0.4108  24
	// garden[south]          0.0067    0.0071  0.3546  24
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
	// 7.4 to 11.4 years
}
