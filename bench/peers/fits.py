"""A Q-learner fitted to each person by SciPy, on a likelihood in plain Python."""

import math
from collections.abc import Callable, Sequence

import numpy as np
import pandas as pd
from scipy.optimize import minimize

from common import Work

PEER = "SciPy"
BOUNDS = [(0.01, 1.0), (0.1, 10.0), (-2.0, 2.0)]
STARTS = 10


def loss(parameters: np.ndarray, choices: Sequence[int], rewards: Sequence[float]) -> float:
    alpha, beta, sticky = float(parameters[0]), float(parameters[1]), float(parameters[2])
    first, second, last, total = 0.5, 0.5, 0.0, 0.0
    for t in range(len(choices)):
        odds = math.exp(beta * (second - first) + sticky * last)
        if choices[t]:
            total -= math.log(odds / (1 + odds))
            second += alpha * (rewards[t] - second)
            last = 1.0
        else:
            total += math.log(1 + odds)
            first += alpha * (rewards[t] - first)
            last = -1.0
    return total


def fitting(n: int, function: Callable[..., float], convert: Callable[[pd.Series], object]) -> Work:
    trials = pd.read_csv(f"{n}-bandit.csv")
    trials["reward"] = np.where(trials["choice"], trials["pays1"], trials["pays0"]).astype(float)
    low, high = np.array(BOUNDS).T
    function(low, convert(trials["choice"]), convert(trials["reward"]))  # Numba compiles here

    def fit(own: pd.DataFrame) -> object:
        starts = np.random.default_rng(1).uniform(low, high, (STARTS, len(BOUNDS)))
        data = (convert(own["choice"]), convert(own["reward"]))
        found = [minimize(function, start, data, "L-BFGS-B", bounds=BOUNDS) for start in starts]
        return min(found, key=lambda result: result.fun)

    return lambda: [fit(own) for _, own in trials.groupby("participant")]


def prepare(_name: str, n: int) -> Work:
    return fitting(n, loss, pd.Series.tolist)
