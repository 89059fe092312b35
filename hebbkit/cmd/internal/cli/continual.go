package cli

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
	"hebbkit.local/hebbkit/sweep"
)

func continualCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "continual",
		Short: "Train a minibatch network task after task, and print CSV",
		Long: `Train a minibatch network task after task, and print CSV with a row after each task.
The last row has the final test accuracy. A list of methods or values, with commas
between, trains every combination.`,
		Example: `  hebbkit continual --benchmark disjoint-mnist --tasks 2 --method owm --epochs 2
  hebbkit continual --benchmark disjoint-omniglot --tasks 0 --method owm,nearest-mean
  hebbkit continual --benchmark disjoint --features x.npy --labels y.npy`,
		Args: arguments(0),
	}
	flags := cmd.Flags()
	flags.SortFlags = false
	name := flags.String(
		"benchmark",
		"",
		"disjoint, shuffled or questions, then -mnist, -cifar10, -omniglot or -simulated unless there are --features "+
			"(default disjoint-mnist)",
	)
	tasks := flags.Int("tasks", 0,
		"number of tasks; 0, the default, makes one of each class or attribute, or 10 shuffled ones")
	methods := flags.StringSlice("method", []string{"owm"}, "any of "+sweep.MethodNames())
	table := flags.String("table", "averages", "what to print: averages, summary, matrix, curves or room")
	classes := flags.Int("classes", 0, "keep only this many classes, evenly spaced; -simulated has 3755")
	var data hebbkit.Dataset
	flags.StringVar(
		&data.Features,
		"features",
		"",
		"your own examples: a .npy, .npz, .mat or CSV file, a folder of IDX files, "+
			"or a folder or archive of pictures by class",
	)
	flags.StringVar(&data.Labels, "labels", "", "their labels: a file, or the name of an array or columns")
	flags.StringVar(&data.TestFeatures, "test-features", "", "test examples (default every fifth of each class)")
	flags.StringVar(&data.TestLabels, "test-labels", "", "their labels")
	settings := continualSettings(flags)

	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		benchmark, err := benchmarkNamed(*name, data, *tasks, *classes)
		if err != nil {
			return err
		}
		rows, err := oneOf("table", *table, map[string]func(*hebbkit.ContinualResult) dataframe.DataFrame{
			"averages": (*hebbkit.ContinualResult).Averages, "summary": (*hebbkit.ContinualResult).Summary,
			"matrix": (*hebbkit.ContinualResult).Matrix,
			"curves": (*hebbkit.ContinualResult).LearningCurves,
			"room":   (*hebbkit.ContinualResult).Room,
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
		return hebbkit.WriteCSV(cmd.OutOrStdout(),
			rows(hebbkit.Continual(benchmark, hebbkit.ModelNamed(first), given...)))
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
	whole("pretrained", hebbkit.Pretrained,
		"omniglot: classes that the extractor learns; 0 leaves the pixels (default 964)")
	whole("buffer", hebbkit.Buffer, "examples that replay keeps")
	channels := flags.IntSlice("convolutions", nil, "channels of each convolution, as in 16,32,64; 0 for none")
	numbers["convolutions"] = func() hebbkit.Setting {
		return hebbkit.Convolutions(slices.DeleteFunc(*channels, func(n int) bool { return n == 0 })...)
	}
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
		"filters":  {"trained": hebbkit.TrainedConvolutions, "frozen": hebbkit.FrozenConvolutions},
		"gain":     {"gradient": hebbkit.GradientSteps, "rls": hebbkit.RLSGain},
		"schedule": {"epoch": hebbkit.DampingByEpoch},
		"encoder":  {"fixed": hebbkit.FixedEncoder, "trained": hebbkit.TrainedEncoder},
		"context": {
			"cued":       hebbkit.WithContext,
			"none":       hebbkit.WithoutContext,
			"noise-only": hebbkit.NoiseOnlyAtTest,
		},
		"score-on": {"test": hebbkit.OnTest, "validation": hebbkit.OnValidation},
	}
	words := map[string]*[]string{
		"filters": flags.StringSlice("filters", nil, "convolutions: trained or frozen"),
		"gain": flags.StringSlice("gain", nil,
			"gradient, which trains every layer, or for owm and joint rls, which fits only the output"),
		"schedule": flags.StringSlice("schedule", nil,
			"give epoch to restart OWM's α at each epoch, as the authors did for 100 tasks"),
		"encoder": flags.StringSlice("encoder", nil, "questions: fixed (the default) or trained"),
		"context": flags.StringSlice("context", nil, "questions: cued (the default), none, or noise-only at test"),
		"score-on": flags.StringSlice("score-on", nil,
			"test (the default), or validation: a sixth of the training data, for tuning"),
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

func benchmarkNamed(name string, own hebbkit.Dataset, tasks, classes int) (hebbkit.Benchmark, error) {
	sets := map[string]hebbkit.Dataset{"": own}
	if own == (hebbkit.Dataset{}) {
		name = cmp.Or(name, "disjoint-mnist")
		sets = map[string]hebbkit.Dataset{
			"-mnist": hebbkit.MNIST, "-cifar10": hebbkit.CIFAR10, "-omniglot": hebbkit.Omniglot,
			"-simulated": hebbkit.Simulated(cmp.Or(classes, 3755), 300, 1024), // the size of CASIA
		}
	}
	benchmarks := map[string]hebbkit.Benchmark{}
	for suffix, data := range sets {
		if classes != 0 && suffix != "-simulated" {
			data = data.Classes(classes)
		}
		benchmarks["disjoint"+suffix], benchmarks["shuffled"+suffix], benchmarks["questions"+
			suffix] = data.Disjoint(tasks), data.Shuffled(cmp.Or(tasks, 10)), data.Questions(tasks)
	}
	return oneOf("benchmark", cmp.Or(name, "disjoint"), benchmarks)
}

func oneOf[T any](flag, word string, choices map[string]T) (T, error) {
	choice, ok := choices[strings.ToLower(strings.TrimSpace(word))]
	if !ok {
		return choice, fmt.Errorf("--%s cannot be %q: choose from %s",
			flag, word, strings.Join(slices.Sorted(maps.Keys(choices)), ", "))
	}
	return choice, nil
}
