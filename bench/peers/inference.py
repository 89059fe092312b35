"""The tests in SciPy, statsmodels and pingouin, each from the trials."""

import numpy as np
import pandas as pd
import pingouin
import statsmodels.formula.api as smf
from scipy import stats
from statsmodels.stats.multitest import multipletests

from common import Work, trials

PEER = "SciPy, statsmodels or pingouin"


def prepare(name: str, n: int) -> Work:
    df = trials(n)

    def means(*columns: str) -> list[pd.Series]:
        table = df.groupby("participant", sort=False)[list(columns)].mean()
        return [table[c] for c in columns]

    def split(by: str) -> list[np.ndarray]:
        rt = df.groupby([by, "participant"], sort=False)["rt"].mean()
        return [own.to_numpy() for _, own in rt.groupby(by)]

    def clustered() -> dict[str, object]:
        return {"cov_type": "cluster", "cov_kwds": {"groups": pd.factorize(df["participant"])[0]}}

    def correlate() -> object:
        a, b = means("rt", "choice")
        return stats.pearsonr(a, b), stats.spearmanr(a, b)

    def corrected() -> object:
        wide = df.pivot(index=["group", "participant"], columns="trial", values="rt")
        p = stats.ttest_ind(wide.loc["blocked"], wide.loc["interleaved"]).pvalue
        return multipletests(p, method="holm"), multipletests(p, method="fdr_bh")

    def bootstrap() -> object:
        people = df.groupby("participant", sort=False).mean(numeric_only=True)
        return np.std([people.sample(frac=1, replace=True)["rt"].mean() for _ in range(2000)])

    logistic = "choice ~ x * task + y * task"
    jobs: dict[str, Work] = {
        "Student": lambda: stats.ttest_ind(*split("group")),
        "Welch": lambda: stats.ttest_ind(*split("group"), equal_var=False),
        "MannWhitney": lambda: stats.mannwhitneyu(*split("group")),
        "PairedBy": lambda: stats.ttest_rel(*split("phase")),
        "WilcoxonBy": lambda: stats.wilcoxon(*split("phase")),
        "Paired": lambda: stats.ttest_rel(*means("x", "y")),
        "Wilcoxon": lambda: stats.wilcoxon(*means("x", "y")),
        "OneSample": lambda: stats.ttest_1samp(*means("choice"), 0.5),
        "Correlate": correlate,
        "Regress": lambda: smf.ols("rt ~ x * group + y", df).fit(**clustered()).bse,
        "Logistic": lambda: smf.logit(logistic, df).fit(disp=0, **clustered()).bse,
        "ANOVA": lambda: pingouin.mixed_anova(df, "rt", "x", "participant", "group"),
        "Holm and FalseDiscovery": corrected,
        "Bootstrap": bootstrap,
    }
    return jobs[name]
