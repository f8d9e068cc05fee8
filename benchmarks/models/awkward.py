"""Models at and past the limits of the fast paths. They are here so that none gets slower."""

from collections.abc import Callable

import torch
from torch import Tensor, nn


class Function(nn.Module):
    def __init__(self, function: Callable[..., Tensor]) -> None:
        super().__init__()
        self.function = function

    def forward(self, *inputs: Tensor) -> Tensor:
        return self.function(*inputs)


def tower(width: int, activation: type[nn.Module], dtype: torch.dtype = torch.float32) -> nn.Module:
    layers = nn.Linear(width, width), activation(), nn.LayerNorm(width), nn.Linear(width, width)
    return nn.Sequential(*layers).to(dtype)


def bookkeeping(x: Tensor, ids: Tensor) -> Tensor:
    """Stock Static Runtime has a kernel written by hand for each of these, and we no fast path."""
    counts = (ids % 3).to(torch.float32).cumsum(1).repeat(1, 2)
    y = x[:, ids[0]].clone().nan_to_num().logit(0.1) + torch.ones_like(counts)[:, :8]
    return torch.cat([y, counts, x.max(1, keepdim=True)[0].expand_as(y)], 1) * x.sum()


def attention(x: Tensor) -> Tensor:
    return (x @ x.transpose(-1, -2) * 0.1).softmax(-1) @ x


def separable() -> nn.Module:
    return nn.Sequential(nn.Conv2d(32, 32, 3, 1, 1, groups=32), nn.ReLU6(), nn.Conv2d(32, 64, 1))


def stage() -> nn.Module:
    return nn.Sequential(nn.Conv2d(32, 64, 3, 1, 1), nn.MaxPool2d(2), nn.Conv2d(64, 64, 3, 2))


MODELS = {
    "wide": (lambda: tower(1024, nn.GELU), lambda b: (torch.randn(b, 1024),)),
    "wider": (lambda: tower(1536, nn.Tanh), lambda b: (torch.randn(b, 1536),)),
    "tall": (lambda: tower(256, nn.Sigmoid), lambda b: (torch.randn(b, 100, 256),)),
    "float64": (
        lambda: tower(48, nn.ReLU, torch.float64),
        lambda b: (torch.randn(b, 48).double(),),
    ),
    "bookkeeping": (
        lambda: Function(bookkeeping),
        lambda b: (torch.rand(b, 20), torch.randint(20, (b, 8))),
    ),
    "long_attention": (lambda: Function(attention), lambda b: (torch.randn(b, 2, 128, 64),)),
    "separable": (separable, lambda b: (torch.randn(b, 32, 20, 20),)),
    "stage": (stage, lambda b: (torch.randn(b, 32, 24, 24),)),
}
