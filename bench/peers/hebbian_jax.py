"""The paper's 50 Hebbian runs as one JAX program. Compiling it is off the clock."""

from typing import TypeAlias

import jax
import jax.numpy as jnp
import numpy as np

import common
from common import ETA, HIDDEN_BIAS, PIXELS, RATE

RUNS = 50

Weights: TypeAlias = tuple[jax.Array, jax.Array, jax.Array, jax.Array]


def loss(weights: Weights, x: jax.Array, reward: jax.Array) -> jax.Array:
    pixel_weights, cue_weights, readout, bias = weights
    drive = x[:PIXELS] @ pixel_weights + x[PIXELS:] @ cue_weights + HIDDEN_BIAS
    return -reward * jax.nn.sigmoid(jax.nn.relu(drive) @ readout + bias)


def train_one(start: Weights, order: jax.Array) -> Weights:
    _, inputs, rewards = map(jnp.asarray, common.conditions())

    def trial(weights: Weights, condition: jax.Array) -> tuple[Weights, None]:
        x = inputs[condition]
        gradient = jax.grad(loss)(weights, x, rewards[condition])
        pixel_weights, w, readout, bias = jax.tree.map(lambda v, g: v - RATE * g, weights, gradient)
        cue = x[PIXELS:]
        u = cue @ w
        return (pixel_weights, w + ETA * u * (cue[:, None] - u * w), readout, bias), None

    return jax.lax.scan(trial, start, order)[0]


def main() -> None:
    common.use_one_core()
    *weights, order = map(jnp.asarray, common.draw(RUNS))
    start = (*weights, jnp.zeros(RUNS))
    train = jax.jit(jax.vmap(train_one))
    jax.block_until_ready(train(start, order))
    common.report(f"JAX {jax.__version__}", lambda: [np.asarray(v) for v in train(start, order)])


if __name__ == "__main__":
    main()
