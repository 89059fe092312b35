// Package cli is the hebbkit command line.
package cli

import (
	"fmt"
	"io/fs"

	"github.com/spf13/cobra"

	"hebbkit.local/hebbkit/cmd/internal/lab"
	"hebbkit.local/hebbkit/cmd/internal/root"
)

// Run carries out the program's arguments, and exits on an error. bundled holds
// the repository's files, for use outside a checkout; it may be nil.
func Run(bundled fs.FS) { root.Run(rootCommand(bundled)) }

func rootCommand(bundled fs.FS) *cobra.Command {
	return root.New(
		lab.Command(bundled),
		kernelCommand(bundled),
		notebooksCommand(bundled),
		trainCommand(),
		continualCommand(),
		analyzeCommand(),
		figuresCommand(),
		versionCommand(),
	)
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
