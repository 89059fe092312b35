"""What the peers share: the Hebbian model's task and settings, and the stopwatch."""

import json
import os
import sys
import time
from collections.abc import Callable
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

Floats: TypeAlias = NDArray[np.float32]

PIXELS, HIDDEN, TRIALS = 25, 100, 10_000
RATE, ETA, HIDDEN_BIAS, TEMPERATURE = 0.03, 0.05, 0.1, 2.603


class Draws(NamedTuple):
    """Every run's initial weights and trial order. They are made off the clock."""

    pixel_weights: Floats  # run, pixel, unit
    cue_weights: Floats  # run, cue, unit
    readout: Floats  # run, unit
    order: NDArray[np.int32]  # run, trial


def use_one_core() -> None:
    """Call this before a library starts its threads."""
    if sys.platform == "linux":
        os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})


def conditions() -> tuple[Floats, Floats, Floats]:
    """Return the 50 centred test inputs, the inputs of blocked training, and the rewards."""
    x, y = np.divmod(np.arange(25), 5) - np.array(2)
    row, column = np.divmod(np.arange(PIXELS), 5)
    across = column / 4 - (0.5 + 0.15 * x[:, None])
    down = row / 4 - (0.5 + 0.15 * y[:, None])
    images = np.exp(-(across**2 + down**2) / (2 * 0.08))
    images /= images.max(axis=1, keepdims=True)
    test = np.hstack([np.tile(images, (2, 1)), np.repeat(np.eye(2), 25, axis=0)])
    test = (test - test.mean(axis=0)).astype(np.float32)
    training = test.copy()
    training[:25, -1] = 0  # the second cue is silent until its task begins
    return test, training, np.concatenate([x, y]).astype(np.float32)


def draw(runs: int) -> Draws:
    rng = np.random.default_rng(1)
    decks = np.tile(np.arange(25, dtype=np.int32), (runs, TRIALS // 25, 1))
    order = rng.permuted(decks, axis=2).reshape(runs, TRIALS)
    order[:, TRIALS // 2 :] += 25
    return Draws(
        rng.normal(0, 0.01, (runs, PIXELS, HIDDEN)).astype(np.float32),
        rng.normal(0, 0.01, (runs, 2, HIDDEN)).astype(np.float32),
        rng.normal(0, 0.1, (runs, HIDDEN)).astype(np.float32),
        order,
    )


def report(version: str, train: Callable[[], list[Floats]]) -> None:
    """Time train, which returns the pixel and cue weights, readout and output bias by run."""
    cpu, wall = time.process_time(), time.perf_counter()
    pixel_weights, cue_weights, readout, bias = train()
    cpu, wall = time.process_time() - cpu, time.perf_counter() - wall

    inputs, _, rewards = conditions()
    drive = inputs @ np.concatenate([pixel_weights, cue_weights], axis=1) + HIDDEN_BIAS
    logits = np.einsum("rcu,ru->rc", np.maximum(drive, 0), readout) + bias[:, None]
    margins = (logits * np.sign(rewards))[:, rewards != 0]
    sample = {
        "Version": version,
        "CPU": cpu,
        "Wall": wall,
        "Runs": len(bias),
        "Accuracy": float(np.mean(margins > 0)),
        "Expected": float(np.mean(1 / (1 + np.exp(-margins / TEMPERATURE)))),
    }
    print(json.dumps(sample))
