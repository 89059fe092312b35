// Package bundle carries the repository inside the hebbkit command, which then
// works without a checkout. The library is hebbkit.local/hebbkit.
package bundle

import "embed"

// Files holds the source that cells compile against, and what a user's folder
// starts with. Files outside hebbkit/ are named one by one, to keep out
// downloads and users' own work, whose names Go may not accept.
//
//go:embed go.mod go.sum LICENSE CITATION.cff bundle.go hebbkit
//go:embed data/README.md data/example_trials.csv data/simulated_garden/0[0-2][0-9]_garden_SIMULATED.csv
//go:embed notebooks/README.md
//go:embed docs/analyses.md docs/api.md docs/charts.md docs/continual.md docs/data.md docs/jupyter.md
//go:embed docs/model.md docs/performance.md docs/reproduction.md docs/rules.md docs/frames.md docs/statistics.md
//go:embed docs/networks.md docs/people.md docs/pandas.md docs/brains.md docs/agents.md
//go:embed notebooks/start-here.ipynb
//go:embed notebooks/data-science/01-tables-and-pictures.ipynb
//go:embed notebooks/data-science/02-is-it-luck.ipynb
//go:embed notebooks/data-science/03-lines-and-curves.ipynb
//go:embed notebooks/data-science/04-trusting-a-model.ipynb
//go:embed notebooks/data-science/05-a-replication.ipynb
//go:embed notebooks/data-science/06-partial-pooling.ipynb
//go:embed notebooks/papers/01-forgetting.ipynb
//go:embed notebooks/papers/02-sluggishness.ipynb
//go:embed notebooks/papers/03-manual-gating.ipynb
//go:embed notebooks/papers/04-hebbian-gating.ipynb
//go:embed notebooks/papers/05-people-and-networks.ipynb
//go:embed notebooks/papers/06-sources-of-error.ipynb
//go:embed notebooks/papers/07-geometry.ipynb
//go:embed notebooks/papers/08-human-data.ipynb
//go:embed notebooks/papers/09-owm.ipynb
//go:embed notebooks/papers/10-cdp.ipynb
//go:embed notebooks/papers/11-beyond-mnist.ipynb
//go:embed notebooks/research/01-your-own-data.ipynb
//go:embed notebooks/research/02-your-own-model.ipynb
//go:embed notebooks/research/03-your-own-brain-data.ipynb
//go:embed notebooks/research/04-predicting-people.ipynb
//go:embed notebooks/research/05-ranking-learners.ipynb
//go:embed notebooks/research/06-following-each-person.ipynb
//go:embed notebooks/research/07-where-gating-breaks.ipynb
//go:embed notebooks/research/08-playground.ipynb
//go:embed data/long_runs
var Files embed.FS
