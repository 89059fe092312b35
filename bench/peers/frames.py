"""Time pandas and statsmodels on the jobs of bench/frames.go. Prints seconds by job."""

import json
import sys
import time
from collections.abc import Callable

import pandas as pd
import statsmodels.formula.api as smf

path, people_path = sys.argv[1:]
df, people = pd.read_csv(path), pd.read_csv(people_path)
ages = df.groupby("participant", as_index=False)["rt"].mean().rename(columns={"rt": "age"})
answered = people.dropna(subset=["choice"])


def summarise() -> object:
    means = df.groupby(["group", "phase", "participant"], sort=False)["rt"].mean()
    return means.groupby(["group", "phase"], sort=False).agg(["count", "mean", "std", "median"])


def logistic() -> object:
    clusters = {"groups": answered["participant"]}
    model = smf.logit("choice ~ x * task + y * task", answered)
    return model.fit(disp=0, cov_type="cluster", cov_kwds=clusters).bse


jobs: dict[str, Callable[[], object]] = {
    "ReadCSV": lambda: pd.read_csv(path),
    "Where": lambda: df[df["phase"] == "test"],
    "Filter": lambda: df[(df["rt"] < 1) & (df["phase"] == "test")],
    "Sort": lambda: df.sort_values(["group", "rt"], kind="stable"),
    "Summarise": summarise,
    "Average": lambda: df.groupby(["participant", "task"], sort=False).mean(numeric_only=True),
    "Aggregate": lambda: df.groupby("participant", sort=False)["rt"].quantile([0.1, 0.5, 0.9]),
    "Count": lambda: df.groupby(["group", "x"], sort=False).size(),
    "Describe": lambda: df.describe(include="all"),
    "Lowest": lambda: df.loc[df.groupby("participant", sort=False)["rt"].idxmin()],
    "Apply": lambda: df.groupby("participant", sort=False).apply(lambda own: own.head(3)),
    "Merge": lambda: df.merge(ages, on="participant", how="left"),
    "Spread": lambda: df.pivot(index="participant", columns="trial", values="rt"),
    "Stack": lambda: df.melt([c for c in df if c not in ("x", "y")], ["x", "y"]),
    "Concat": lambda: pd.concat([df, df]),
    "Lag": lambda: df.assign(lag=df.groupby("participant", sort=False)["rt"].shift()),
    "Recode": lambda: df.assign(phase=df["phase"].replace({"test": "probe"})),
    "Derive": lambda: df.assign(ms=1000 * df["rt"]),
    "Rename": lambda: df.rename(columns={"rt": "time"}),
    "Pick": lambda: df[["participant", "rt"]],
    "WriteCSV": lambda: df.to_csv(index=False),
    "Logistic": logistic,
}
seconds = {}
for name, job in jobs.items():
    taken = []
    for _ in range(2):
        start = time.perf_counter()
        job()
        taken.append(time.perf_counter() - start)
    seconds[name] = min(taken)
print(json.dumps(seconds))
