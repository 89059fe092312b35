package cli

import (
	"errors"
	"io/fs"
	"path/filepath"

	"github.com/spf13/cobra"

	"hebbkit.local/hebbkit/cmd/internal/lab"
)

func notebooksCommand(bundled fs.FS) *cobra.Command {
	var htmlDir string
	cmd := &cobra.Command{
		Use:   "notebooks [FILE...]",
		Short: "Execute notebooks in place, or export them as web pages",
		Long: "Execute the given notebooks, or all of notebooks/, and store their outputs in them.\n" +
			"A notebook with a failing cell is left as it was.",
		RunE: func(cmd *cobra.Command, files []string) error {
			if cmd.Flags().Changed("html") && htmlDir == "" {
				return errors.New("--html needs a folder")
			}
			project, err := lab.Open(bundled, cmd.ErrOrStderr())
			if err != nil {
				return err
			}
			if htmlDir == "" {
				return project.Execute(files)
			}
			if err := project.ExportHTML(htmlDir, files); err != nil {
				return err
			}
			cmd.Println("Wrote", filepath.Join(htmlDir, "index.html"))
			return nil
		},
	}
	cmd.Flags().StringVar(&htmlDir, "html", "", "export linked pages to `DIR` instead, without executing")
	return cmd
}
