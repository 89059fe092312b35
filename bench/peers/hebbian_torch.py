"""The paper's Hebbian runs in PyTorch: as they are usually written, and batched for speed."""

import sys

import torch

import common
from common import ETA, HIDDEN_BIAS, PIXELS, RATE, Draws, Floats


def single(draws: Draws) -> list[Floats]:
    """Train one network with autograd."""
    _, inputs, rewards = map(torch.from_numpy, common.conditions())
    weights = [torch.tensor(v[0], requires_grad=True) for v in draws[:3]]
    weights.append(torch.zeros((), requires_grad=True))
    pixel_weights, w, readout, bias = weights
    for condition in draws.order[0].tolist():
        pixels, cue = inputs[condition].split(PIXELS)
        hidden = torch.relu(pixels @ pixel_weights + cue @ w + HIDDEN_BIAS)
        loss = -rewards[condition] * torch.sigmoid(hidden @ readout + bias)
        gradients = torch.autograd.grad(loss, weights)
        with torch.no_grad():
            for v, gradient in zip(weights, gradients, strict=True):
                v.sub_(gradient, alpha=RATE)
            u = cue @ w
            w.add_(u * (cue[:, None] - u * w), alpha=ETA)
    return [v.detach().numpy()[None] for v in weights]


def batched(draws: Draws) -> list[Floats]:
    """Train all networks at once, in place and without autograd."""
    _, inputs, rewards = map(torch.from_numpy, common.conditions())
    pixel_weights, cue_weights, readout, order = map(torch.tensor, draws)
    weights = torch.cat([pixel_weights, cue_weights], dim=1)
    w, bias = weights[:, PIXELS:], torch.zeros(len(order))
    with torch.inference_mode():
        for condition in order.T.contiguous().long():
            x = inputs[condition].unsqueeze(1)  # run, 1, input
            hidden = torch.bmm(x, weights).squeeze(1).add_(HIDDEN_BIAS).relu_()
            accept = torch.sigmoid((hidden * readout).sum(dim=1) + bias)
            step = (RATE * rewards[condition] * accept * (1 - accept)).unsqueeze(1)
            weights.addcmul_(x.mT, (step * readout * hidden.sign()).unsqueeze(1))
            readout.addcmul_(step, hidden)
            bias.add_(step.squeeze(1))
            cue = x[:, :, PIXELS:].mT
            u = (cue * w).sum(dim=1, keepdim=True)
            w.addcmul_(u, cue - u * w, value=ETA)
    return [v.numpy() for v in (weights[:, :PIXELS], w, readout, bias)]


def main() -> None:
    common.use_one_core()
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    train, runs = {"single": (single, 1), "batched": (batched, 50)}[sys.argv[1]]
    draws = common.draw(runs)
    train(draws._replace(order=draws.order[:, :100]))  # loads the kernels
    common.report(f"PyTorch {torch.__version__}", lambda: train(draws))


if __name__ == "__main__":
    main()
