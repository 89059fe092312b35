// Package cli is the hebbkit command line.
package cli

import (
	"fmt"
	"io/fs"
	"os"

	"github.com/spf13/cobra"
)

// Run carries out the program's arguments, and exits on an error. bundled holds
// the repository's files, for use outside a checkout; it may be nil.
func Run(bundled fs.FS) {
	if err := rootCommand(bundled).Execute(); err != nil {
		fmt.Fprintln(os.Stderr, "hebbkit:", err)
		os.Exit(1)
	}
}

func rootCommand(bundled fs.FS) *cobra.Command {
	root := &cobra.Command{
		Use:           "hebbkit",
		Short:         "Study how people and networks learn tasks in sequence",
		SilenceErrors: true,
		SilenceUsage:  true,

		DisableSuggestions: true, // they would spread the error over several lines
	}
	root.AddCommand(
		labCommand(bundled),
		kernelCommand(bundled),
		notebooksCommand(bundled),
		trainCommand(),
		continualCommand(),
		analyzeCommand(),
		figuresCommand(),
		versionCommand(),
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
