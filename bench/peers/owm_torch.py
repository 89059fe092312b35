"""The released OWM step on 784-800-10 in PyTorch, on one core.

It projects the batch, its gradients are written out and its updates are in place,
which is all faster than the authors' code.
"""

import torch
from torch import Tensor

from common import Work

PEER = "PyTorch"
BATCH, INPUTS, HIDDEN, CLASSES = 40, 784, 800, 10
RATE, MOMENTUM, CLIP = 0.2, 0.9, 10.0


class Layer:
    def __init__(self, inputs: int, outputs: int, alpha: float) -> None:
        self.weights = torch.nn.init.xavier_uniform_(torch.empty(inputs + 1, outputs))
        self.velocity = torch.zeros_like(self.weights)
        self.projector = torch.eye(inputs + 1)
        self.alpha = alpha

    def learn(self, x: Tensor, delta: Tensor) -> None:
        r = x.mean(0)
        k = self.projector @ r
        self.projector.addr_(k, k, alpha=-1 / (self.alpha + float(r @ k)))
        if delta.shape[1] > BATCH:
            norm = float(((x @ x.T) * (delta @ delta.T)).sum().clamp(min=0).sqrt())
            left, right = (x @ self.projector).T, delta
        else:
            left, right = self.projector, x.T @ delta
            norm = float(right.norm())
        self.velocity.addmm_(left, right, beta=MOMENTUM, alpha=CLIP / max(CLIP, norm))
        self.weights.add_(self.velocity, alpha=-RATE)


def with_bias(x: Tensor) -> Tensor:
    return torch.cat([x, torch.ones(len(x), 1)], 1)


def step(first: Layer, last: Layer, x: Tensor, y: Tensor) -> None:
    x = with_bias(x)
    hidden = (x @ first.weights).relu_()
    h = with_bias(hidden)
    delta = ((h @ last.weights).softmax(1) - y) / BATCH
    below = (delta @ last.weights[:-1].T) * (hidden > 0)
    first.learn(x, below)
    last.learn(h, delta)


def prepare(_: str, n: int) -> Work:
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    images = torch.rand(1000, INPUTS) * (torch.rand(1000, INPUTS) < 0.2)
    labels = torch.eye(CLASSES)[torch.arange(1000) % CLASSES]

    @torch.inference_mode()
    def work() -> None:
        first, last = Layer(INPUTS, HIDDEN, 0.9), Layer(HIDDEN, CLASSES, 0.6)
        for rows in torch.randint(1000, (100 * n, BATCH)):
            step(first, last, images[rows], labels[rows])

    return work
