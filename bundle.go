// Package bundle carries the repository inside the hebbkit command, which then
// works without a checkout. The library is hebbkit.local/hebbkit.
package bundle

import "embed"

// Files holds the source that cells compile against, and what a user's folder
// starts with. Files outside hebbkit/ are named one by one, to keep out
// downloads and users' own work, whose names Go may not accept.
//
//go:embed go.mod go.sum LICENSE bundle.go hebbkit
//go:embed data/README.md data/example_trials.csv data/simulated_garden/0[0-2][0-9]_garden_SIMULATED.csv
//go:embed notebooks/README.md
//go:embed docs/analyses.md docs/api.md docs/charts.md docs/continual.md docs/data.md docs/jupyter.md
//go:embed docs/model.md docs/performance.md docs/reproduction.md docs/rules.md docs/frames.md docs/statistics.md
//go:embed docs/networks.md docs/people.md docs/pandas.md docs/brains.md
//go:embed notebooks/00-start-here.ipynb notebooks/01-forgetting.ipynb notebooks/02-sluggishness.ipynb
//go:embed notebooks/03-manual-gating.ipynb notebooks/04-hebbian-gating.ipynb notebooks/05-people-and-networks.ipynb
//go:embed notebooks/06-sources-of-error.ipynb notebooks/07-geometry.ipynb notebooks/08-human-data.ipynb
//go:embed notebooks/09-data-science.ipynb notebooks/10-owm.ipynb notebooks/11-cdp.ipynb
//go:embed notebooks/12-predicting-people.ipynb notebooks/13-ranking-learners.ipynb
//go:embed notebooks/14-where-gating-breaks.ipynb
//go:embed notebooks/15-your-own-data.ipynb notebooks/16-playground.ipynb notebooks/17-your-own-model.ipynb
//go:embed notebooks/18-beyond-mnist.ipynb notebooks/19-is-it-luck.ipynb notebooks/20-lines-and-curves.ipynb
//go:embed notebooks/21-trusting-a-model.ipynb notebooks/22-a-replication.ipynb notebooks/23-partial-pooling.ipynb
//go:embed notebooks/24-your-own-brain-data.ipynb
//go:embed data/long_runs
var Files embed.FS
