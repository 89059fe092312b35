"""Blocked Hebbian runs as one JAX program on one core. Drawing and compiling are off the clock."""

import functools
from collections.abc import Callable
from typing import TypeAlias

import jax
import jax.numpy as jnp
import numpy as np
import pandas as pd

from common import Work, use_one_core

PEER = "JAX"
HIDDEN, TRIALS = 100, 10_000
RATE, ETA, HIDDEN_BIAS, TEMPERATURE = 0.03, 0.05, 0.1, 2.603
X, Y = np.divmod(np.arange(25), 5) - np.array(2)
REWARDS = np.stack([X, Y]).astype(np.float32)
CUES = np.array([[0.5, -0.5], [-0.5, 0.5]], np.float32)

# From the pixels, from the cue, into each further layer, the readout and its bias.
Weights: TypeAlias = tuple[jax.Array, jax.Array, list[jax.Array], jax.Array, jax.Array]

use_one_core()


def stimuli(own: bool) -> tuple[np.ndarray, np.ndarray]:
    """Return the centred inputs for training and for the test, by stimulus and exemplar."""
    if own:
        rows = pd.read_csv("1-exemplars.csv").filter(like="input").to_numpy().reshape(25, 6, -1)
        train, test = rows[:, :5], rows[:, 5:]
    else:
        row, column = np.divmod(np.arange(25), 5)
        across, down = column / 4 - 0.5 - 0.15 * X[:, None], row / 4 - 0.5 - 0.15 * Y[:, None]
        images = np.exp(-(across**2 + down**2) / (2 * 0.08))
        train = test = (images / images.max(axis=1, keepdims=True))[:, None]
    mean = train.mean(axis=(0, 1))
    return (train - mean).astype(np.float32), (test - mean).astype(np.float32)


def logit(weights: Weights, pixels: jax.Array, cue: jax.Array) -> jax.Array:
    pixel_weights, cue_weights, deep, readout, bias = weights
    hidden = jax.nn.relu(pixels @ pixel_weights + cue @ cue_weights + HIDDEN_BIAS)
    for layer in deep:
        hidden = jax.nn.relu(hidden @ layer + HIDDEN_BIAS)
    return hidden @ readout + bias


def train_one(inputs: jax.Array, start: Weights, order: jax.Array) -> Weights:
    cues = jnp.asarray(CUES).at[0, 1].set(0)  # the second cue is silent until its task begins

    def trial(weights: Weights, shown: jax.Array) -> tuple[Weights, None]:
        task, stimulus, exemplar = shown
        pixels, cue, reward = (
            inputs[stimulus, exemplar],
            cues[task],
            jnp.asarray(REWARDS)[task, stimulus],
        )
        gradient = jax.grad(lambda w: -reward * jax.nn.sigmoid(logit(w, pixels, cue)))(weights)
        first, w, deep, readout, bias = jax.tree.map(lambda v, g: v - RATE * g, weights, gradient)
        u = cue @ w
        return (first, w + ETA * u * (cue[:, None] - u * w), deep, readout, bias), None

    return jax.lax.scan(trial, start, order)[0]


@functools.lru_cache(1)
def prepare(name: str, n: int) -> Work:
    runs = n * (10 if name in ("Train, two layers", "Train, own stimuli") else 50)
    inputs, test = stimuli(name == "Train, own stimuli")
    rng = np.random.default_rng(1)

    def normal(sd: float, *shape: int) -> jax.Array:
        return jnp.asarray(rng.normal(0, sd, (runs, *shape)), jnp.float32)

    deep = [normal(0.1, HIDDEN, HIDDEN)] if name == "Train, two layers" else []
    first, cue = normal(0.01, inputs.shape[2], HIDDEN), normal(0.01, 2, HIDDEN)
    start = (first, cue, deep, normal(0.1, HIDDEN), normal(0))
    decks = rng.permuted(np.tile(np.arange(25), (runs, TRIALS // 25, 1)), axis=2).reshape(runs, -1)
    tasks = np.broadcast_to(np.arange(TRIALS) // (TRIALS // 2), decks.shape)
    order = jnp.asarray(
        np.stack([tasks, decks, rng.integers(inputs.shape[1], size=decks.shape)], 2)
    )
    batched = jax.vmap(functools.partial(train_one, jnp.asarray(inputs)))
    train = jax.jit(batched).lower(start, order).compile()

    def accuracy(weights: Weights) -> dict[str, float]:
        logits = jax.vmap(lambda w: logit(w, test[None, :, 0], CUES[:, None]))(weights)
        margins = np.asarray(logits * np.sign(REWARDS))[:, REWARDS != 0]
        return {"Accuracy": float(np.mean(1 / (1 + np.exp(-margins / TEMPERATURE))))}

    def work() -> Callable[[], dict[str, float]]:
        return functools.partial(accuracy, jax.block_until_ready(train(start, order)))

    return work
