package cli

import (
	"fmt"

	"github.com/spf13/cobra"

	"hebbkit.local/hebbkit"
)

func versionCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "version",
		Short: "Print the version, and the commit where it is known",
		Args:  arguments(0),
	}
	software := cmd.Flags().Bool("software", false, "print a sentence for a methods section")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		line := "hebbkit " + hebbkit.Version()
		if *software {
			line = hebbkit.Software()
		}
		_, err := fmt.Fprintln(cmd.OutOrStdout(), line)
		return err
	}
	return cmd
}
