"""The mixed models in lme4 and lmerTest, through an R that stays running."""

import subprocess
from pathlib import Path

from common import Work

PEER = "lme4"

R = subprocess.Popen(
    ["Rscript", str(Path(__file__).with_suffix(".R"))],
    stdin=subprocess.PIPE,
    stdout=subprocess.PIPE,
    text=True,
)


def ask(request: str) -> float:
    """Return the CPU seconds that R took."""
    assert R.stdin and R.stdout
    print(request, file=R.stdin, flush=True)
    return float(R.stdout.readline())


def prepare(name: str, n: int) -> Work:
    ask(f"read {n}-items.csv")

    def work() -> object:
        cpu = ask(name)
        return lambda: {"CPU": cpu, "Peak": 0}

    return work
