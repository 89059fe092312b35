package lab

import (
	"fmt"
	"io/fs"

	"github.com/spf13/cobra"
)

// Command is "hebbkit lab".
func Command(bundled fs.FS) *cobra.Command {
	var port uint16
	var noBrowser bool
	cmd := &cobra.Command{
		Use:   "lab [-- JUPYTERLAB-OPTION...]",
		Short: "Set everything up and open the notebooks in JupyterLab",
		RunE: func(cmd *cobra.Command, labArgs []string) error {
			if len(labArgs) > 0 && cmd.ArgsLenAtDash() != 0 {
				return fmt.Errorf("unexpected argument %q; options for JupyterLab go after --", labArgs[0])
			}
			if cmd.Flags().Changed("port") {
				labArgs = append([]string{fmt.Sprint("--port=", port)}, labArgs...)
			}
			if noBrowser {
				labArgs = append([]string{"--no-browser"}, labArgs...)
			}
			project, err := Open(bundled, cmd.ErrOrStderr())
			if err != nil {
				return err
			}
			return project.Lab(labArgs)
		},
	}
	cmd.Flags().Uint16Var(&port, "port", 8888, "port to listen on; the next free one if it is taken")
	cmd.Flags().BoolVar(&noBrowser, "no-browser", false, "print the address without opening it")
	return cmd
}
