package command

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/go-gota/gota/dataframe"
	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"hebbkit.local/hebbkit"
)

func continualCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "continual",
		Short: "Train a minibatch network task after task, and print CSV",
		Long: `Train a minibatch network task after task, and print CSV with a row after each task.
The last row has the final test accuracy. A list of methods or values, with commas
between, trains every combination.`,
		Example: `  hebbkit continual --benchmark disjoint-mnist --tasks 2 --method owm --epochs 2
  hebbkit continual --benchmark disjoint --features x.npy --labels y.npy`,
		Args: arguments(0),
	}
	flags := cmd.Flags()
	flags.SortFlags = false
	name := flags.String("benchmark", "", "disjoint-mnist (the default), shuffled-mnist or questions-mnist; with --features, leave out -mnist")
	tasks := flags.Int("tasks", 0, "number of tasks (default one per class or attribute, or 10 shuffled)")
	methods := flags.StringSlice("method", []string{"owm"}, "owm, cab, ewc, online-ewc, si, sgd or joint")
	table := flags.String("table", "averages", "what to print: averages, summary, matrix or curves")
	var data hebbkit.Dataset
	flags.StringVar(&data.Features, "features", "", "your own examples: a .npy, .npz, .mat or CSV file, or a folder of IDX files")
	flags.StringVar(&data.Labels, "labels", "", "their labels: a file, or the name of an array or columns")
	flags.StringVar(&data.TestFeatures, "test-features", "", "test examples (default every fifth of each class)")
	flags.StringVar(&data.TestLabels, "test-labels", "", "their labels")
	settings := continualSettings(flags)

	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		benchmark, err := benchmarkNamed(*name, data, *tasks)
		if err != nil {
			return err
		}
		rows, err := oneOf("table", *table, map[string]func(*hebbkit.ContinualResult) dataframe.DataFrame{
			"averages": (*hebbkit.ContinualResult).Averages, "summary": (*hebbkit.ContinualResult).Summary,
			"matrix": (*hebbkit.ContinualResult).Matrix, "curves": (*hebbkit.ContinualResult).LearningCurves,
		})
		if err != nil {
			return err
		}
		given, err := settings()
		if err != nil {
			return err
		}
		first := ""
		for i, method := range *methods {
			if i == 0 {
				first = method
			} else {
				given = append(given, hebbkit.ModelNamed(method))
			}
		}
		return hebbkit.WriteCSV(cmd.OutOrStdout(), rows(hebbkit.Continual(benchmark, hebbkit.ModelNamed(first), given...)))
	}
	return cmd
}

// continualSettings declares a flag for each setting. Once the flags have been
// parsed, the function that it returns gives the settings that were chosen.
func continualSettings(flags *pflag.FlagSet) func() ([]hebbkit.Setting, error) {
	numbers := map[string]func() hebbkit.Setting{}
	whole := func(name string, setting func(...int) hebbkit.Setting, usage string) {
		values := flags.IntSlice(name, nil, usage)
		numbers[name] = func() hebbkit.Setting { return setting(*values...) }
	}
	fractional := func(name string, setting func(...float64) hebbkit.Setting, usage string) {
		values := flags.Float64Slice(name, nil, usage)
		flags.Lookup(name).DefValue = "" // pflag would print [] as a default
		numbers[name] = func() hebbkit.Setting { return setting(*values...) }
	}
	whole("seed", hebbkit.Seed, "seed of every random draw (default 1)")
	whole("runs", hebbkit.Runs, "number of runs, with consecutive seeds (default 1)")
	whole("epochs", hebbkit.Epochs, "passes over each task")
	whole("batch", hebbkit.Batch, "examples in each step")
	whole("per-class", hebbkit.PerClass, "training examples kept of each class")
	whole("hidden", hebbkit.Hidden, "units in each hidden layer")
	whole("layers", hebbkit.Layers, "hidden layers")
	whole("checkpoints", hebbkit.Checkpoints, "points on the learning curves")
	fractional("rate", hebbkit.Rate, "learning rate")
	fractional("dropout", hebbkit.Dropout, "share of hidden units dropped in training")
	fractional("weight-penalty", hebbkit.WeightPenalty, "multiple of each layer's norm added to the loss")
	fractional("damping", hebbkit.Damping, "α of OWM")
	fractional("aperture", hebbkit.Aperture, "aperture of CAB")
	fractional("penalty", hebbkit.Penalty, "λ of EWC, online EWC and SI")
	whole("rotator", hebbkit.Rotator, "questions: units in the CDP module's rotator")
	fractional("cue-noise", hebbkit.CueNoise, "questions: noise on the context, relative to the context")
	choices := map[string]map[string]hebbkit.Choice{
		"encoder":  {"fixed": hebbkit.FixedEncoder, "trained": hebbkit.TrainedEncoder},
		"context":  {"cued": hebbkit.WithContext, "none": hebbkit.WithoutContext, "noise-only": hebbkit.NoiseOnlyAtTest},
		"score-on": {"test": hebbkit.OnTest, "validation": hebbkit.OnValidation},
	}
	words := map[string]*[]string{
		"encoder":  flags.StringSlice("encoder", nil, "questions: fixed (the default) or trained"),
		"context":  flags.StringSlice("context", nil, "questions: cued (the default), none, or noise-only at test"),
		"score-on": flags.StringSlice("score-on", nil, "test (the default), or validation: a sixth of the training data, for tuning"),
	}

	return func() (given []hebbkit.Setting, err error) {
		flags.Visit(func(flag *pflag.Flag) {
			if setting, ok := numbers[flag.Name]; ok {
				given = append(given, setting())
			}
		})
		for _, name := range slices.Sorted(maps.Keys(words)) {
			for _, word := range *words[name] {
				choice, err := oneOf(name, word, choices[name])
				if err != nil {
					return nil, err
				}
				given = append(given, choice)
			}
		}
		return given, nil
	}
}

func benchmarkNamed(name string, own hebbkit.Dataset, tasks int) (hebbkit.Benchmark, error) {
	data, suffix := own, ""
	if own == (hebbkit.Dataset{}) {
		data, suffix = hebbkit.MNIST, "-mnist"
	}
	if name == "" {
		name = "disjoint" + suffix
	}
	shuffled := func(tasks int) hebbkit.Benchmark { return data.Shuffled(cmp.Or(tasks, 10)) }
	build, err := oneOf("benchmark", name, map[string]func(int) hebbkit.Benchmark{
		"disjoint" + suffix: data.Disjoint, "shuffled" + suffix: shuffled, "questions" + suffix: data.Questions,
	})
	if err != nil {
		return hebbkit.Benchmark{}, err
	}
	return build(tasks), nil
}

func oneOf[T any](flag, word string, choices map[string]T) (T, error) {
	choice, ok := choices[strings.ToLower(strings.TrimSpace(word))]
	if !ok {
		return choice, fmt.Errorf("--%s cannot be %q: choose from %s", flag, word, strings.Join(slices.Sorted(maps.Keys(choices)), ", "))
	}
	return choice, nil
}
