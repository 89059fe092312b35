"""The field's analyses as they are usually written, from activity that is already at hand."""

from pathlib import Path

import numpy as np
from PIL import Image
from scipy import optimize, special, stats
from scipy.spatial.distance import pdist
from sklearn.linear_model import Ridge
from sklearn.model_selection import cross_val_predict

from common import Work, trials

PEER = "NumPy, SciPy, scikit-learn or Pillow"
TASK, X, Y = np.indices((2, 5, 5)).reshape(3, -1)


def on_activity(name: str, n: int) -> Work:
    runs = np.load(f"{n}-activity.npz")["activity"].reshape(-1, 50, 100)

    def rsa() -> object:
        places = ([TASK, X, Y], [TASK, X * (1 - TASK), Y * TASK], [TASK, X + Y])
        models = np.column_stack([stats.zscore(pdist(np.column_stack(p))) for p in places])
        return [np.linalg.lstsq(models, stats.zscore(pdist(run)))[0] for run in runs]

    def decode() -> object:
        targets = [(TASK >= 0, TASK)] + [(TASK == k, v) for k in (0, 1) for v in (X, Y)]
        return [cross_val_predict(Ridge(), r[rows], v[rows]) for r in runs for rows, v in targets]

    jobs: dict[str, Work] = {
        "networks.RDM": lambda: np.mean([pdist(run) for run in runs], axis=0),
        "networks.RSA": rsa,
        "networks.Decode": decode,
    }
    return jobs[name]


def sigmoid(level: np.ndarray, slope: float, offset: float, lapse: float) -> np.ndarray:
    return lapse + (1 - 2 * lapse) * special.expit(slope * (level - offset))


def on_trials(name: str, n: int) -> Work:
    test = trials(n).query("phase == 'test'")
    test = test.assign(other=np.where(test["task"] == 1, test["y"], test["x"]))

    def sigmoids() -> object:
        bounds = ([-20, -1, 0], [20, 1, 0.5])
        return [
            optimize.least_squares(
                lambda p, seen=seen: sigmoid(np.arange(-2, 3), *p) - seen,
                [1, 0, 0.1],
                bounds=bounds,
            )
            for by in ("reward", "other")
            for seen in test.pivot_table("choice", "group", by).to_numpy()
        ]

    def power() -> object:
        right = ((test["choice"] == 1) == (test["reward"] > 0))[test["reward"] != 0]
        groups = right.groupby([test["group"], test["participant"]]).mean().groupby("group")
        choose = np.random.default_rng(1).choice
        draws = [[choose(own, (4000, size)) for _, own in groups] for size in (20, 70)]
        return [np.mean(stats.ttest_ind(*both, axis=1).pvalue < 0.05) for both in draws]

    return sigmoids if name == "people.Sigmoids" else power


def prepare(name: str, n: int) -> Work:
    if name == "Pictures":
        files = sorted(Path(f"{n}-pictures").iterdir())
        return lambda: [np.asarray(Image.open(f).resize((18, 18), Image.BOX)) for f in files]
    return (on_activity if name.startswith("networks.") else on_trials)(name, n)
