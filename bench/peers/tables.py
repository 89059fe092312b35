"""The verbs in pandas."""

import numpy as np
import pandas as pd

from common import Work, trials

PEER = "pandas"


def prepare(name: str, n: int) -> Work:
    df = trials(n)

    def summarise() -> object:
        means = df.groupby(["group", "phase", "participant"], sort=False)["rt"].mean()
        return means.groupby(["group", "phase"], sort=False).agg(["count", "mean", "std", "median"])

    def curves() -> object:
        scored = df[df["reward"] != 0]
        right = (scored["choice"] == 1) == (scored["reward"] > 0)
        return right.groupby([scored["participant"], scored["trial"] // 50], sort=False).mean()

    def save() -> None:
        text = {c: df[c].to_numpy(str) for c in df.select_dtypes(exclude="number")}
        np.savez("frame.npz", **{c: df[c] for c in df} | text)

    def person() -> pd.api.typing.DataFrameGroupBy:
        return df.groupby("participant", sort=False)

    cells = ["group", "participant", "task", "x", "y"]
    jobs: dict[str, Work] = {
        "ReadCSV": lambda: pd.read_csv(f"{n}-trials.csv"),
        "ReadCSV, wide": lambda: pd.read_csv(f"{n}-wide.csv"),
        "ReadTrials": lambda: pd.read_csv(f"{n}-trials.csv"),
        "WriteCSV": lambda: df.to_csv(index=False),
        "Save .npz": save,
        "Where": lambda: df[df["phase"] == "test"],
        "Filter": lambda: df[(df["rt"] < 1) & (df["phase"] == "test")],
        "Sort": lambda: df.sort_values(["group", "rt"], kind="stable"),
        "Summarise": summarise,
        "Average": lambda: df.groupby(["participant", "task"], sort=False).mean(numeric_only=True),
        "Aggregate": lambda: person()["rt"].quantile([0.1, 0.5, 0.9]),
        "Count": lambda: df.groupby(["group", "x"], sort=False).size(),
        "Describe": lambda: df.describe(include="all"),
        "Lowest": lambda: df.loc[person()["rt"].idxmin()],
        "Apply": lambda: person().apply(lambda own: own.head(3)),
        "Merge": lambda: df.merge(person()["rt"].max().reset_index(), on="participant", how="left"),
        "Spread": lambda: df.pivot(index="participant", columns="trial", values="rt"),
        "Stack": lambda: df.melt([c for c in df if c not in ("x", "y")], ["x", "y"]),
        "Concat": lambda: pd.concat([df, df]),
        "Lag": lambda: df.assign(lag=person()["rt"].shift()),
        "Recode": lambda: df.assign(phase=df["phase"].replace({"test": "probe"})),
        "Derive": lambda: df.assign(ms=1000 * df["rt"]),
        "Label": lambda: df.assign(study="pilot"),
        "Rename": lambda: df.rename(columns={"rt": "time"}),
        "Pick": lambda: df[["participant", "rt"]],
        "people.Choices": lambda: df[df["phase"] == "test"].groupby(cells)["choice"].mean(),
        "people.LearningCurves": curves,
    }
    return jobs[name]
