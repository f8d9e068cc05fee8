"""The whole-model figure: a small transformer encoder, scripted as a user would write it."""

import torch
from torch import Tensor
from torch.nn import functional

from benchmarks.kernels.contest import Contest

TOKENS, WIDTH = 8, 32
DESCRIPTION = f"transformer encoder, 2 layers, {TOKENS} tokens of width {WIDTH}, 4 heads"


def _layer(x: Tensor, mask: Tensor, qkv: Tensor, mix: Tensor, up: Tensor, down: Tensor) -> Tensor:
    tokens, width = x.size(0), x.size(1)
    heads = functional.linear(torch.layer_norm(x, [width]), qkv).view(tokens, 12, -1)
    q, k, v = heads.transpose(0, 1).chunk(3)
    weights = torch.softmax(q @ k.mT * 0.35 + mask, -1)
    x = x + functional.linear((weights @ v).transpose(0, 1).reshape(tokens, width), mix)
    hidden = functional.gelu(functional.linear(torch.layer_norm(x, [width]), up))
    return x + functional.linear(hidden, down)


def _encoder(x: Tensor, mask: Tensor, qkv: Tensor, mix: Tensor, up: Tensor, down: Tensor) -> Tensor:
    return _layer(_layer(x, mask, qkv, mix, up, down), mask, qkv, mix, up, down)


def model_contest() -> Contest:
    torch.manual_seed(0)
    shapes = [(3 * WIDTH, WIDTH), (WIDTH, WIDTH), (4 * WIDTH, WIDTH), (WIDTH, 4 * WIDTH)]
    weights = [torch.randn(shape) / WIDTH for shape in shapes]
    inputs = (torch.randn(TOKENS, WIDTH), torch.zeros(TOKENS, TOKENS))
    graph = torch.jit.script(_encoder).inlined_graph
    torch._C._jit_pass_dce(graph)
    return Contest(graph.str(print_source_ranges=False), weights, [inputs], ops=1)
