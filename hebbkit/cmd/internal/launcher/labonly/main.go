// Labonly is what "go tool hebbkit lab" runs.
// It has none of the kit in it, so that JupyterLab can open before the kit is compiled.
package main

import (
	"hebbkit.local/hebbkit/cmd/internal/lab"
	"hebbkit.local/hebbkit/cmd/internal/root"
)

func main() { root.Run(root.New(lab.Command(nil))) }
