"""The charts in seaborn, with standard errors in place of its slow bootstrap."""

import matplotlib.pyplot as plt
import seaborn as sns

from common import Work, trials

PEER = "seaborn"
plt.switch_backend("agg")


def prepare(name: str, n: int) -> Work:
    df, se = trials(n), {"errorbar": "se"}
    marks: dict[str, Work] = {
        "Lines": lambda: sns.lineplot(df, x="trial", y="choice", hue="group", **se),
        "Each": lambda: sns.lineplot(
            df.groupby(["participant", "x"], as_index=False)["choice"].mean(),
            x="x",
            y="choice",
            units="participant",
            estimator=None,
        ),
        "Points": lambda: sns.scatterplot(df, x="trial", y="rt", hue="group"),
        "Bars": lambda: sns.barplot(df, x="group", y="rt", hue="phase", **se),
        "Means": lambda: sns.pointplot(df, x="group", y="rt", **se),
        "Histogram": lambda: sns.histplot(df, x="rt", hue="group", bins=30),
        "Heatmap": lambda: sns.heatmap(df.pivot_table("choice", "y", "x")),
        "Trend": lambda: sns.regplot(df, x="trial", y="rt", scatter=False, ci=None),
        "Facet": lambda: sns.relplot(
            df, kind="line", x="x", y="choice", row="group", col="task", height=2, **se
        ),
    }
    kind, _, extension = name.removeprefix("Plot.").partition(" ")

    def work() -> None:
        marks.get(kind, marks["Lines"])()
        plt.savefig("chart" + (extension or ".png"))
        plt.close("all")

    return work
