"""Write simulated patterns, two models, and what SciPy and the definitions make of them. Run it here."""

import itertools

import numpy as np
import pandas as pd
from scipy import io, stats
from scipy.spatial.distance import pdist, squareform

random = np.random.default_rng(1)
PEOPLE, RUNS, CONDITIONS, VOXELS = 4, 3, 6, 5
shared = random.normal(size=(CONDITIONS, VOXELS))
patterns = (shared + random.normal(size=(PEOPLE, RUNS, CONDITIONS, VOXELS))).round(3)
features = {
    "tied": np.arange(CONDITIONS)[:, None] // [2, 3],
    "smooth": shared[:, :2].round(3),
}


def cross_validated(runs: np.ndarray) -> np.ndarray:
    return np.array(
        [
            np.mean(
                [
                    (a[i] - a[j]) @ (b[i] - b[j])
                    for a, b in itertools.permutations(runs, 2)
                ]
            )
            for i, j in itertools.combinations(range(CONDITIONS), 2)
        ]
    )


def tau_a(a: np.ndarray, b: np.ndarray) -> float:
    pairs = itertools.combinations(range(len(a)), 2)
    return float(
        np.mean([np.sign(a[i] - a[j]) * np.sign(b[i] - b[j]) for i, j in pairs])
    )


def similarity(method: str, a: np.ndarray, b: np.ndarray) -> float:
    if method == "kendall":
        return tau_a(a, b)
    return (stats.pearsonr if method == "regression" else stats.spearmanr)(
        a, b
    ).statistic


def compare(
    method: str, people: list[np.ndarray], models: list[np.ndarray]
) -> dict[str, list[float]]:
    scores = [
        (stats.zscore if method == "regression" else stats.rankdata)(own)
        for own in people
    ]
    found: dict[str, list[float]] = {
        "coefficient": [],
        "ceiling_low": [],
        "ceiling_high": [],
    }
    for own, score in zip(people, scores):
        if method == "regression":
            found["coefficient"] += list(
                np.linalg.lstsq(stats.zscore(np.transpose(models)), score)[0]
            )
        else:
            found["coefficient"] += [similarity(method, own, model) for model in models]
        found["ceiling_low"] += [similarity(method, own, sum(scores) - score)] * len(
            models
        )
        found["ceiling_high"] += [
            similarity(method, own, np.sum(scores, axis=0))
        ] * len(models)
    return found


answers = {}
for metric in ["euclidean", "correlation", "crossvalidated"]:
    squared = metric == "crossvalidated"
    people = [
        cross_validated(own) if squared else pdist(own.mean(axis=0), metric)
        for own in patterns
    ]
    models = [
        pdist(own, "sqeuclidean" if squared else "euclidean")
        for own in features.values()
    ]
    answers[metric] = list(squareform(people[0]).ravel())
    for method in ["regression", "spearman", "kendall"]:
        for column, values in compare(method, people, models).items():
            answers[f"{metric} {method} {column}"] = values

rows = [(name, value) for name, values in answers.items() for value in values]
pd.DataFrame(rows, columns=["name", "value"]).to_csv(
    "similarity.csv", index=False, float_format="%.12g"
)
index = pd.MultiIndex.from_product(
    [range(1, n + 1) for n in patterns.shape[:3]],
    names=["participant", "run", "condition"],
)
pd.DataFrame(patterns.reshape(-1, VOXELS), index).add_prefix("voxel").to_csv(
    "patterns.csv"
)
index = pd.MultiIndex.from_product(
    [features, range(1, CONDITIONS + 1)], names=["geometry", "condition"]
)
pd.DataFrame(np.vstack(list(features.values())), index).add_prefix("feature").to_csv(
    "models.csv"
)
np.save("patterns.npy", patterns)
io.savemat("patterns.mat", {"betas": patterns, "runs": RUNS})
