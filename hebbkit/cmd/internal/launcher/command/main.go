// Command is the hebbkit command as "go tool hebbkit" starts it in a checkout. It
// carries no files, so it compiles whatever a user adds, renames or deletes there.
package main

import "hebbkit.local/hebbkit/cmd/internal/cli"

func main() { cli.Run(nil) }
