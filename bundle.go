// Package bundle carries the repository inside the hebbkit command, which then
// works without a checkout. The library is hebbkit.local/hebbkit.
package bundle

import "embed"

// Files holds the source that cells compile against, and what a user's folder
// starts with. Files in data/ are named one by one, to keep downloads out.
//
//go:embed go.mod go.sum LICENSE bundle.go hebbkit
//go:embed notebooks/*.ipynb docs/*.md */README.md data/example_trials.csv
var Files embed.FS
