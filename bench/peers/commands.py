"""Whole programs, from start to exit. A name is a command line, or has a script as its peer."""

import os
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path

PEER = "a JAX script"


def prepare(name: str, n: int) -> Callable[[], object]:
    argv = name.split()
    if name == "hebbkit train":
        script = f"import sys; sys.path[0] = {str(Path(__file__).parent)!r}; import hebbian_jax"
        argv = [sys.executable, "-B", "-c", f"{script}; hebbian_jax.prepare('', {n})()()"]

    def work() -> Callable[[], dict[str, float]]:
        process = subprocess.Popen(argv, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        _, status, usage = os.wait4(process.pid, 0)
        if status != 0:
            raise RuntimeError(f"{name} failed")
        return lambda: {"CPU": usage.ru_utime + usage.ru_stime, "Peak": 1024 * usage.ru_maxrss}

    return work
