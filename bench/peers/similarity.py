"""Representational similarity in pandas and SciPy, from the patterns to the noise ceiling."""

import numpy as np
import pandas as pd
from scipy import stats
from scipy.spatial.distance import pdist

from common import Work

PEER = "pandas and SciPy"


def prepare(_name: str, n: int) -> Work:
    patterns = pd.DataFrame(dict(np.load(f"{n}-voxels.npz")))
    pairs = pd.read_csv(f"{n}-models.csv").query("condition < other")
    models = [own["distance"].to_numpy() for _, own in pairs.groupby("geometry")]

    def work() -> object:
        means = patterns.drop(columns="run").groupby(["participant", "condition"]).mean()
        people = [pdist(own, "correlation") for _, own in means.groupby("participant")]
        ranks = stats.rankdata(people, axis=1)
        total = ranks.sum(axis=0)
        return [[stats.spearmanr(own, to) for to in [*models, total, total - own]] for own in ranks]

    return work
