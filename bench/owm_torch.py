"""Times the released OWM step on 784-800-10 in PyTorch, on one core.

Prints one line of JSON: milliseconds of processor time a step, when the batch is
projected and when the gradient is (the published order). The gradients are written
out by hand and the updates are in place, which is faster than autograd.
"""

import json
import time

import torch
from torch import Tensor

BATCH, INPUTS, HIDDEN, CLASSES = 40, 784, 800, 10
RATE, MOMENTUM, CLIP = 0.2, 0.9, 10.0
ROUNDS, STEPS = 7, 30


class Layer:
    def __init__(self, inputs: int, outputs: int, alpha: float) -> None:
        self.weights = torch.nn.init.xavier_uniform_(torch.empty(inputs + 1, outputs))
        self.velocity = torch.zeros_like(self.weights)
        self.projector = torch.eye(inputs + 1)
        self.alpha = alpha

    def learn(self, x: Tensor, delta: Tensor, project_batch: bool) -> None:
        r = x.mean(0)
        k = self.projector @ r
        self.projector.addr_(k, k, alpha=-1 / (self.alpha + float(r @ k)))
        if project_batch and delta.shape[1] > BATCH:
            norm = float(((x @ x.T) * (delta @ delta.T)).sum().clamp(min=0).sqrt())
            left, right = (x @ self.projector).T, delta
        else:
            left, right = self.projector, x.T @ delta
            norm = float(right.norm())
        self.velocity.addmm_(left, right, beta=MOMENTUM, alpha=CLIP / max(CLIP, norm))
        self.weights.add_(self.velocity, alpha=-RATE)


def with_bias(x: Tensor) -> Tensor:
    return torch.cat([x, torch.ones(len(x), 1)], 1)


def step(first: Layer, last: Layer, x: Tensor, y: Tensor, project_batch: bool) -> None:
    x = with_bias(x)
    hidden = (x @ first.weights).relu_()
    h = with_bias(hidden)
    delta = ((h @ last.weights).softmax(1) - y) / BATCH
    below = (delta @ last.weights[:-1].T) * (hidden > 0)
    first.learn(x, below, project_batch)
    last.learn(h, delta, project_batch)


def run(project_batch: bool) -> tuple[float, Tensor]:
    """Returns the median round's time a step, and the weights after three steps."""
    torch.manual_seed(1)
    images = torch.rand(1000, INPUTS) * (torch.rand(1000, INPUTS) < 0.2)
    labels = torch.eye(CLASSES)[torch.arange(1000) % CLASSES]
    first, last = Layer(INPUTS, HIDDEN, 0.9), Layer(HIDDEN, CLASSES, 0.6)

    def train(steps: int) -> float:
        start = time.process_time()
        for rows in torch.randint(1000, (steps, BATCH)):
            step(first, last, images[rows], labels[rows], project_batch)
        return 1000 * (time.process_time() - start) / steps

    train(3)
    early = first.weights.clone()
    return sorted(train(STEPS) for _ in range(ROUNDS))[ROUNDS // 2], early


def main() -> None:
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    with torch.inference_mode():
        (batch_ms, one), (gradient_ms, other) = run(True), run(False)
    if not torch.allclose(one, other, atol=1e-4):
        raise SystemExit("the two orders give different weights")
    times = {"project_batch_ms": batch_ms, "published_order_ms": gradient_ms}
    print(json.dumps({"version": str(torch.__version__), **times}))


if __name__ == "__main__":
    main()
