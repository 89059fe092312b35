// Package root is the top of the hebbkit command line.
package root

import (
	"fmt"
	"os"

	"github.com/spf13/cobra"
)

// New returns the hebbkit command, with some commands under it.
func New(commands ...*cobra.Command) *cobra.Command {
	root := &cobra.Command{
		Use:           "hebbkit",
		Short:         "Study how people and networks learn tasks in sequence",
		SilenceErrors: true,
		SilenceUsage:  true,

		DisableSuggestions: true, // they would spread the error over several lines
	}
	root.AddCommand(commands...)
	return root
}

// Run carries out the program's arguments, and exits on an error.
func Run(root *cobra.Command) {
	if err := root.Execute(); err != nil {
		fmt.Fprintln(os.Stderr, "hebbkit:", err)
		os.Exit(1)
	}
}
