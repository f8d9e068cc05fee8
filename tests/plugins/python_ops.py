"""Ops as people write them in Python. The variable FAULTY makes some of them wrong."""

import os

import torch

FAULTY = "FAULTY" in os.environ


@torch.library.custom_op("pyops::scale", mutates_args=())
def scale(x: torch.Tensor, factor: float = 2.0) -> torch.Tensor:
    return (x.abs() if FAULTY else x) * factor


@torch.library.custom_op("pyops::shifted", mutates_args=())
def shifted(x: torch.Tensor, *, by: float = 1.0) -> torch.Tensor:
    return x + by


@shifted.register_fake
def _(x, *, by=1.0):
    return x.new_empty(x.shape[1:]) if FAULTY else x + by


@torch.library.custom_op("pyops::doubled", mutates_args=())
def doubled(x: torch.Tensor) -> torch.Tensor:
    return 2 * x


doubled.register_autograd(lambda ctx, grad: grad * (3 if FAULTY else 2))


@torch.library.custom_op("pyops::square_into", mutates_args=["out"])
def square_into(out: torch.Tensor, x: torch.Tensor) -> None:
    out.copy_(x * x)


library = torch.library.Library("pyops", "FRAGMENT")
library.define("pick(Tensor x, Tensor index) -> Tensor")
library.impl("pick", lambda x, index: x[index], "CPU")
library.define("count(Dict(str, Tensor) tensors) -> int")
library.impl("count", len, "CompositeExplicitAutograd")

aten = torch.library.Library("aten", "IMPL")
aten.impl("hardshrink", lambda x, lambd=0.5: _hardshrink(x, lambd), "CPU")


def _hardshrink(x, lambd):
    if not x.is_floating_point():
        raise NotImplementedError("floating tensors only")
    return x.masked_fill(x.abs() < lambd if FAULTY else x.abs() <= lambd, 0)


def plain_scale(x, factor):
    return x * factor


def plain_square(out, x):
    return x.square()
