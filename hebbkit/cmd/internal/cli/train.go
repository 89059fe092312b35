package cli

import (
	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"hebbkit.local/hebbkit"
	"hebbkit.local/hebbkit/sweep"
)

func trainCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "train",
		Short: "Train networks and print CSV with a row per run",
		Long:  "Train networks and print CSV with a row per run. Settings that are not given are the paper's.",
		Args:  arguments(0),
	}
	flags := cmd.Flags()
	model := flags.String("model", "hebbian", "one of "+sweep.ModelNames())
	curriculum := flags.String("curriculum", "blocked",
		"blocked, interleaved, or blocked with a block length, such as blocked20")
	settings := map[string]func() hebbkit.Setting{
		"runs":   from(hebbkit.Runs, flags.Int("runs", 50, "number of networks")),
		"seed":   from(hebbkit.Seed, flags.Int("seed", 1, "seed of every random draw")),
		"trials": from(hebbkit.Trials, flags.Int("trials", 0, "length of training")),
		"hidden": from(hebbkit.Hidden, flags.Int("hidden", 0, "number of hidden units")),
		"alpha":  from(hebbkit.Alpha, flags.Float64("alpha", 0, "sluggishness of the task cue, from 0 to 1")),
		"eta":    from(hebbkit.Eta, flags.Float64("eta", 0, "learning rate of the Hebbian step")),
		"rate":   from(hebbkit.Rate, flags.Float64("rate", 0, "learning rate of gradient descent")),
		"temperature": from(hebbkit.Temperature,
			flags.Float64("temperature", 0, "decision noise, for expected_accuracy")),
	}
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		var given []hebbkit.Setting
		flags.Visit(func(flag *pflag.Flag) {
			if setting, ok := settings[flag.Name]; ok {
				given = append(given, setting())
			}
		})
		result := hebbkit.Train(hebbkit.ModelNamed(*model), hebbkit.CurriculumNamed(*curriculum), given...)
		return hebbkit.WriteCSV(cmd.OutOrStdout(), result.Summary())
	}
	return cmd
}

// from makes a setting of a flag's value, once the flags have been parsed.
func from[T any](setting func(...T) hebbkit.Setting, flag *T) func() hebbkit.Setting {
	return func() hebbkit.Setting { return setting(*flag) }
}
