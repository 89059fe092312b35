"""What the peers share."""

import functools
import os
from collections.abc import Callable
from typing import TypeAlias

import pandas as pd

Work: TypeAlias = Callable[[], object]


def use_one_core() -> None:
    """Call this before a library starts its threads."""
    os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})


@functools.lru_cache(1)
def trials(n: int) -> pd.DataFrame:
    return pd.read_csv(f"{n}-trials.csv")
