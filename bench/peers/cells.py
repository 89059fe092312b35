"""Time edited cells in the Go kernel and in Python's, by turns.

Takes a scratch folder and the number of rounds. Prints each cell's median, in seconds.
"""

import json
import os
import statistics
import sys
import time

from jupyter_client.blocking.client import BlockingKernelClient
from jupyter_client.manager import start_new_kernel

DECLARATIONS = 30


def seconds(client: BlockingKernelClient, code: str) -> float:
    """Run from the request until the kernel is idle, with every output received."""
    start = time.perf_counter()
    reply = client.execute_interactive(code, output_hook=lambda _: None, timeout=600)
    if reply["content"]["status"] != "ok":
        raise RuntimeError(reply["content"])
    return time.perf_counter() - start


def main() -> None:
    os.chdir(sys.argv[1])
    kernels = [start_new_kernel(kernel_name=name) for name in ("hebbkit", "hebbkit", "python3")]
    fresh, go, python = (client for _, client in kernels)
    seconds(go, "var first = hebbkit.Train(hebbkit.Hebbian, hebbkit.Blocked)")
    seconds(go, 'hebbkit.Save("curves.csv", first.LearningCurves())')
    for i in range(DECLARATIONS):
        seconds(go, f"var more{i} = hebbkit.Head(first.Summary(), {i})")
    seconds(python, 'import pandas as pd, seaborn as sns\ncurves = pd.read_csv("curves.csv")')
    seaborn = 'sns.lineplot(curves, x="trial", y="accuracy", hue="task"%s).set_title("EDIT");'
    cells = {
        "plot": (go, 'first.PlotLearningCurves().Title("EDIT")'),
        "seaborn": (python, seaborn % ', errorbar="se"'),
        "bootstrap": (python, seaborn % ""),
        "plain": (go, 'fmt.Println("EDIT")'),
        "fresh": (fresh, 'fmt.Println("EDIT")'),
    }
    times: dict[str, list[float]] = {name: [] for name in cells}
    for edit in range(1 + int(sys.argv[2])):
        for name, (client, code) in cells.items():
            times[name].append(seconds(client, code.replace("EDIT", str(edit))))
    for manager, _ in kernels:
        manager.shutdown_kernel()
    print(json.dumps({name: statistics.median(taken[1:]) for name, taken in times.items()}))


if __name__ == "__main__":
    main()
