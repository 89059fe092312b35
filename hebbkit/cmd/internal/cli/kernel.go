package cli

import (
	"io/fs"

	"github.com/spf13/cobra"

	"hebbkit.local/hebbkit/cmd/internal/lab"
)

func kernelCommand(bundled fs.FS) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "kernel",
		Short: `Manage the "Go (hebbkit)" kernel`,
		Args:  cobra.NoArgs,
		RunE:  func(cmd *cobra.Command, _ []string) error { return cmd.Help() },
	}
	cmd.AddCommand(&cobra.Command{
		Use:   "install",
		Short: "Register the kernel with your own Jupyter or VS Code",
		Args:  cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			project, err := lab.Open(bundled, cmd.ErrOrStderr())
			if err != nil {
				return err
			}
			file, err := project.InstallKernel()
			if err != nil {
				return err
			}
			cmd.Printf("Registered \"Go (hebbkit)\" in %s\n", file)
			return nil
		},
	})
	return cmd
}
