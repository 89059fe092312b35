"""The released OWM step of the CIFAR-10 network in PyTorch, on all cores.

The dense layers project the batch, the convolutions'
projectors take their patches in one block, and the pictures are channels-last.
"""

from itertools import pairwise

import torch
from torch import Tensor
from torch.nn import functional

from common import Work

PEER = "PyTorch"
BATCH, RATE, MOMENTUM, CLIP, ALPHA = 64, 0.02, 0.9, 10.0, 0.01
CHANNELS, UNITS = [3, 64, 128, 256], [4096, 1000, 1000, 10]


class Network:
    def __init__(self) -> None:
        self.filters = [
            ((torch.rand(out, into, 2, 2) * 2 - 1) / (4 * into) ** 0.5)
            .contiguous(memory_format=torch.channels_last)
            .requires_grad_()
            for into, out in pairwise(CHANNELS)
        ]
        self.dense = [
            torch.nn.init.xavier_normal_(torch.empty(into, out)) for into, out in pairwise(UNITS)
        ]
        self.patch_projectors = [torch.eye(4 * into, dtype=torch.float64) for into in CHANNELS[:-1]]
        self.projectors = [torch.eye(into) for into in UNITS[:-1]]
        self.velocities = [torch.zeros_like(w) for w in self.filters + self.dense]

    def step(self, x: Tensor, labels: Tensor) -> None:
        means = []
        for w in self.filters:
            x = functional.pad(x, (1, 1, 1, 1), mode="replicate")
            means.append(x.detach().mean(0, keepdim=True))
            # Dropping before the pool and rectifying after it is the same, and less work.
            x = functional.conv2d(x, w)
            x = functional.max_pool2d(x * (torch.rand_like(x) > 0.2), 2).relu() / 0.8
        x, inputs, sums = x.flatten(1), [], []
        for w in self.dense:
            inputs.append(x.detach())
            sums.append(x @ w)
            x = sums[-1].relu()
        loss = functional.cross_entropy(sums[-1], labels)
        gradients = torch.autograd.grad(loss, self.filters + sums)
        with torch.no_grad():
            self.learn(means, inputs, gradients)

    def learn(
        self, means: list[Tensor], inputs: list[Tensor], gradients: tuple[Tensor, ...]
    ) -> None:
        steps, factors, squares = [], [], 0.0
        for p, mean, g in zip(self.patch_projectors, means, gradients[:3], strict=True):
            r = functional.unfold(mean, 2, stride=2)[0].T.double()
            k = r @ p
            p -= k.T @ torch.linalg.solve(ALPHA * torch.eye(len(r)) + k @ r.T, k)
            steps.append((g.flatten(1) @ p.float()).view(g.shape))
            squares += float(steps[-1].square().sum())
        for p, x, delta in zip(self.projectors, inputs, gradients[3:], strict=True):
            mean = x.mean(0)
            k = p @ mean
            p.addr_(k, k, alpha=-1 / (ALPHA + float(mean @ k)))
            z = x @ p
            factors.append((z.T, delta))
            squares += float(((z @ z.T) * (delta @ delta.T)).sum())
        scale = CLIP / max(CLIP, squares**0.5)
        for v, step in zip(self.velocities[:3], steps, strict=True):
            v.mul_(MOMENTUM).add_(step, alpha=scale)
        for v, (left, right) in zip(self.velocities[3:], factors, strict=True):
            v.addmm_(left, right, beta=MOMENTUM, alpha=scale)
        for w, v in zip(self.filters + self.dense, self.velocities, strict=True):
            w.add_(v, alpha=-RATE)


def prepare(_: str, n: int) -> Work:
    torch.set_flush_denormal(True)
    x = torch.randn(BATCH, 3, 32, 32).contiguous(memory_format=torch.channels_last)

    def work() -> None:
        network = Network()
        for _ in range(5 * n):
            network.step(x, torch.arange(BATCH) % 10)

    return work
