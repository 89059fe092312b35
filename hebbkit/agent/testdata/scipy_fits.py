"""Simulate a few Q-learners, and fit them with SciPy. Run it in this folder."""

import csv
from collections.abc import Sequence

import numpy as np
from scipy.optimize import brentq, minimize
from scipy.special import expit

BOUNDS = {"alpha": (0.05, 0.9), "beta": (1.0, 8.0), "sticky": (-1.0, 1.0)}
PEOPLE, TRIALS, LIMIT = 6, 160, 1.959964**2 / 2
RANDOM = np.random.default_rng(1)


def play(parameters: Sequence[float], pays: np.ndarray, choices: list[int]) -> float:
    """Return minus the log-likelihood. Choices that are not there yet are drawn."""
    alpha, beta, sticky = parameters
    value, last, loss = [0.5, 0.5], 0, 0.0
    for t in range(TRIALS):
        p = expit(beta * (value[1] - value[0]) + sticky * last)
        if t == len(choices):
            choices.append(int(RANDOM.random() < p))
        choice = choices[t]
        loss -= np.log(p if choice else 1 - p)
        value[choice] += alpha * (pays[t, choice] - value[choice])
        last = 2 * choice - 1
    return loss


def fit(
    pays: np.ndarray, choices: list[int], bounds: list[tuple[float, float]], starts: int
) -> tuple[np.ndarray, float]:
    low, high = np.array(bounds).T
    found = [
        minimize(
            play,
            RANDOM.uniform(low, high),
            (pays, choices),
            "L-BFGS-B",
            bounds=bounds,
            tol=1e-13,
        )
        for _ in range(starts)
    ]
    best = min(found, key=lambda result: result.fun)
    return best.x, best.fun


def end(
    pays: np.ndarray,
    choices: list[int],
    i: int,
    estimate: float,
    loss: float,
    bound: float,
) -> float:
    def excess(value: float) -> float:
        bounds = list(BOUNDS.values())
        bounds[i] = (value, value)
        return fit(pays, choices, bounds, 2)[1] - loss - LIMIT

    return bound if excess(bound) < 0 else brentq(excess, estimate, bound, xtol=1e-5)


def main() -> None:
    with (
        open("simulated_bandit.csv", "w") as trials_file,
        open("scipy.csv", "w") as fits_file,
    ):
        trials, fits = (
            csv.writer(trials_file, lineterminator="\n"),
            csv.writer(fits_file, lineterminator="\n"),
        )
        trials.writerow(["participant", "pays0", "pays1", "choice"])
        fits.writerow(
            [
                "participant",
                "parameter",
                "estimate",
                "ci_low",
                "ci_high",
                "log_likelihood",
            ]
        )
        for person in range(1, PEOPLE + 1):
            better = np.arange(TRIALS) // 40 % 2
            pays = (
                RANDOM.random((TRIALS, 2))
                < np.where(better[:, None] == [0, 1], 0.8, 0.2)
            ).astype(int)
            choices: list[int] = []
            play(RANDOM.uniform(*np.array(list(BOUNDS.values())).T), pays, choices)
            trials.writerows(
                [person, *paid, choice]
                for paid, choice in zip(pays, choices, strict=True)
            )
            estimates, loss = fit(pays, choices, list(BOUNDS.values()), 10)
            for i, (name, bounds) in enumerate(BOUNDS.items()):
                ends = [
                    end(pays, choices, i, estimates[i], loss, bound) for bound in bounds
                ]
                fits.writerow(
                    [person, name, *np.round([estimates[i], *ends, -loss], 7)]
                )


if __name__ == "__main__":
    main()
