"""Edited cells in the Go kernel and in Python's, from the request until the last output."""

import atexit
import functools
import itertools
from collections.abc import Callable

import psutil
from jupyter_client.blocking.client import BlockingKernelClient
from jupyter_client.manager import start_new_kernel

PEER = "ipykernel"
EDITS = itertools.count()

# The Go cell, and Python's. seaborn has standard errors in place of its slow bootstrap.
CELLS = {
    "plot of curves": (
        'networks.PlotLearningCurves().Title("EDIT")',
        'sns.lineplot(curves, x="trial", y="accuracy", hue="task", errorbar="se").set_title("EDIT");',
    ),
    "plot of a file": (
        'hebbkit.Plot(trials).Lines("x", "choice").Colour("group").Title("EDIT")',
        'sns.lineplot(trials, x="x", y="choice", hue="group", errorbar="se").set_title("EDIT");',
    ),
    "plot with a function": (
        'hebbkit.Plot(hebbkit.Where(trials, "rt", func(rt float64) bool { return rt < 2+EDIT })).Lines("x", "choice")',
        'sns.lineplot(trials[trials["rt"] < 2 + EDIT], x="x", y="choice", errorbar="se");',
    ),
    "plot of a wide table": (
        'hebbkit.Plot(wide).Lines("level", "rt").Colour("group").Title("EDIT")',
        'sns.lineplot(wide, x="level", y="rt", hue="group", errorbar="se").set_title("EDIT");',
    ),
    "count of a wide table's rows": ("wide.Nrow() + EDIT", "len(wide) + EDIT"),
    "regression on a file": (
        'hebbkit.Label(hebbkit.Regress(trials, "rt ~ x * group"), "edit", EDIT)',
        'smf.ols("rt ~ x * group", trials).fit(cov_type="cluster", cov_kwds=people).summary()',
    ),
    "printed line": ('fmt.Println("EDIT")', 'print("EDIT")'),
}


def execute(client: BlockingKernelClient, code: str) -> None:
    edited = code.replace("EDIT", str(next(EDITS)))
    reply = client.execute_interactive(edited, output_hook=lambda _: None, timeout=600)
    if reply["content"]["status"] != "ok":
        raise RuntimeError(reply["content"])


@functools.cache
def kernel(go: bool, n: int) -> BlockingKernelClient:
    manager, client = start_new_kernel(kernel_name="hebbkit" if go else "python3")
    atexit.register(manager.shutdown_kernel)
    if go:
        start = [
            f"var networks = hebbkit.Train(hebbkit.Hebbian, hebbkit.Blocked, hebbkit.Runs({50 * n}))",
            f'var trials = hebbkit.ReadCSV("{n}-trials.csv")',
            f'var wide = hebbkit.ReadCSV("{n}-wide.csv")',
            f'hebbkit.Save("{n}-curves.csv", networks.LearningCurves())',
            *(f"var more{i} = hebbkit.Head(trials, {i})" for i in range(28)),
        ]
    else:
        start = [
            "import pandas as pd, seaborn as sns, statsmodels.formula.api as smf",
            f'curves, trials = pd.read_csv("{n}-curves.csv"), pd.read_csv("{n}-trials.csv")',
            f'wide = pd.read_csv("{n}-wide.csv")',
            'people = {"groups": pd.factorize(trials["participant"])[0]}',
        ]
    for code in start:
        execute(client, code)
    return client


def cpu_of_kernels() -> float:
    return sum(sum(p.cpu_times()[:4]) for p in psutil.Process().children(recursive=True))


def prepare(name: str, n: int) -> Callable[[], object]:
    go = name.startswith("Go ")
    client, code = kernel(go, n), CELLS[name.split(": ")[1]][0 if go else 1]
    execute(client, code)  # what is timed is the edit
    before = cpu_of_kernels()

    def work() -> Callable[[], dict[str, float]]:
        execute(client, code)
        return lambda: {"CPU": cpu_of_kernels() - before}

    return work
