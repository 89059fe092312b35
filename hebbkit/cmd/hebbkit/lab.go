package main

import (
	"fmt"

	"github.com/spf13/cobra"

	bundle "hebbkit.local"
	"hebbkit.local/hebbkit/internal/jupyter"
)

func labCommand() *cobra.Command {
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
				labArgs = append(labArgs, fmt.Sprint("--port=", port))
			}
			if noBrowser {
				labArgs = append(labArgs, "--no-browser")
			}
			project, err := openProject(cmd)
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

func openProject(cmd *cobra.Command) (*jupyter.Project, error) {
	return jupyter.Open(bundle.Files, cmd.ErrOrStderr())
}
