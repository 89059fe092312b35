// Hebbkit opens the notebooks in JupyterLab and runs the kit's experiments
// from the command line. Run "hebbkit help" for the commands.
package main

import (
	bundle "hebbkit.local"
	"hebbkit.local/hebbkit/cmd/internal/cli"
)

func main() { cli.Run(bundle.Files) }
