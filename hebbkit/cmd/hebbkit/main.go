// Hebbkit opens the notebooks in JupyterLab and runs the kit's experiments
// from the command line. Run "hebbkit help" for the commands.
package main

import (
	"fmt"
	"os"

	"github.com/spf13/cobra"
)

func main() {
	if err := rootCommand().Execute(); err != nil {
		fmt.Fprintln(os.Stderr, "hebbkit:", err)
		os.Exit(1)
	}
}

func rootCommand() *cobra.Command {
	root := &cobra.Command{
		Use:           "hebbkit",
		Short:         "Study how people and networks learn tasks in sequence",
		SilenceErrors: true,
		SilenceUsage:  true,

		DisableSuggestions: true, // they would spread the error over several lines
	}
	root.AddCommand(
		labCommand(),
		kernelCommand(),
		notebooksCommand(),
		trainCommand(),
		continualCommand(),
		analyzeCommand(),
		figuresCommand(),
	)
	return root
}

// arguments accepts exactly n arguments, and otherwise shows how the command is used.
func arguments(n int) cobra.PositionalArgs {
	return func(cmd *cobra.Command, args []string) error {
		if len(args) != n {
			return fmt.Errorf("usage: %s; --help lists the flags", cmd.UseLine())
		}
		return nil
	}
}
