"""Measure the jobs of one module: a size and a name in on each line, and a sample out.

A module has PEER, its name in the results, and prepare(name, n), which returns the work.
"""

import ctypes
import gc
import importlib
import json
import os
import re
import sys
import time
from collections.abc import Callable
from pathlib import Path


def resident(field: str) -> int:
    found = re.search(field + r":\s*(\d+)", Path("/proc/self/status").read_text())
    return 1024 * int(found[1]) if found else 0


def measure(work: Callable[[], object]) -> dict[str, object]:
    """Work may return a function that adds to the sample, off the clock."""
    gc.collect()
    ctypes.CDLL(None).malloc_trim(0)  # both sides start with no spare memory
    Path("/proc/self/clear_refs").write_text("5")
    before, cpu, start = resident("VmRSS"), time.process_time(), time.perf_counter()
    result = work()
    sample: dict[str, object] = {
        "Wall": time.perf_counter() - start,
        "CPU": time.process_time() - cpu,
        "Peak": max(0, resident("VmHWM") - before),
    }
    return sample | result() if callable(result) else sample


def main() -> None:
    os.chdir(sys.argv[2])
    module = importlib.import_module(sys.argv[1])
    for line in sys.stdin:
        n, name = line.strip().split(" ", 1)
        print(json.dumps({"Peer": module.PEER} | measure(module.prepare(name, int(n)))), flush=True)


if __name__ == "__main__":
    main()
