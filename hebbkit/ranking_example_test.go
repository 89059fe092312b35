package hebbkit_test

import (
	"fmt"

	"hebbkit.local/hebbkit"
)

func ExampleRankByTrial() {
	truth := hebbkit.Train(hebbkit.Hebbian, hebbkit.Blocked, hebbkit.Trials(400), hebbkit.Rate(0.3), hebbkit.Runs(20))
	simulated := truth.Simulate(4, hebbkit.Population{Training: true, Lapse: 0.05})
	ranking := hebbkit.RankByTrial(simulated, hebbkit.Sweep(hebbkit.Hebbian, hebbkit.Rate(0.03, 0.3, 1)))
	fmt.Println(hebbkit.Where(ranking.Settings(), "learner", "hebbian").Col("settings").Records())
	// Output: [rate 0.3]
}

func ExampleTrack() {
	networks := hebbkit.Train(hebbkit.Hebbian, hebbkit.Blocked,
		hebbkit.Trials(400), hebbkit.Rate(0.3), hebbkit.Runs(10))
	simulated := networks.Simulate(2, hebbkit.Population{Training: true, Lapse: 0.05})
	weights := hebbkit.Where(hebbkit.Track(simulated).Weights(), "phase", "test")
	means := hebbkit.Sort(hebbkit.Average(weights, "weight"), "-smoothed")
	fmt.Println("The largest weight is the", means.Col("weight").Records()[0], "one.")
	// Output: The largest weight is the relevant one.
}

func ExampleRank() {
	simulated := hebbkit.Train(hebbkit.Hebbian, hebbkit.Blocked, hebbkit.Runs(10), hebbkit.Seed(2)).Simulate(4)
	rivals := hebbkit.Sweep(hebbkit.Vanilla, hebbkit.Hebbian, hebbkit.Blocked, hebbkit.Runs(5))
	ranked := hebbkit.Where(hebbkit.Rank(simulated, rivals).Summary(), "learner", "vanilla", "hebbian")
	fmt.Println(ranked.Col("learner").Records())
	// Output: [hebbian vanilla]
}

func ExampleResult_FitEach() {
	simulated := hebbkit.Train(hebbkit.Hebbian, hebbkit.Interleaved,
		hebbkit.Alpha(0.95), hebbkit.Runs(2), hebbkit.Seed(2)).Simulate(4)
	candidates := hebbkit.Sweep(hebbkit.Hebbian, hebbkit.Interleaved, hebbkit.Alpha(0, 0.5, 0.95), hebbkit.Runs(5))
	fmt.Println(hebbkit.Numbers(candidates.FitEach(simulated), "alpha"))
	// Output: [0.95 0.95]
}
