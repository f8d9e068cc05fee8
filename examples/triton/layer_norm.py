"""Verifies a Triton kernel. With no GPU, run it as: TRITON_INTERPRET=1 python layer_norm.py"""

import torch
import triton
import triton.language as tl

import codegen

EPSILON = 1e-5


@triton.jit
def normalise_row(x, weight, out, row_stride, width, epsilon, BLOCK: tl.constexpr):
    row, columns = tl.program_id(0).to(tl.int64), tl.arange(0, BLOCK)
    inside = columns < width
    values = tl.load(x + row * row_stride + columns, inside, other=0.0).to(tl.float32)
    centred = tl.where(inside, values - tl.sum(values, 0) / width, 0.0)
    deviation = tl.sqrt(tl.sum(centred * centred, 0) / width + epsilon)
    scale = tl.load(weight + columns, inside).to(tl.float32)
    tl.store(out + row * width + columns, centred / deviation * scale, inside)


def layer_norm(x: torch.Tensor, weight: torch.Tensor) -> torch.Tensor:
    assert x.stride(1) == 1 and weight.is_contiguous(), "rows must be contiguous"
    rows, width = x.shape
    out = x.new_empty(rows, width)
    if out.numel():
        block = triton.next_power_of_2(width)
        normalise_row[(rows,)](x, weight, out, x.stride(0), width, EPSILON, block)
    return out


def plain(x: torch.Tensor, weight: torch.Tensor) -> torch.Tensor:
    return torch.nn.functional.layer_norm(x, weight.shape, weight, eps=EPSILON)


if __name__ == "__main__":
    device = "cpu" if triton.knobs.runtime.interpret else "cuda"
    example = torch.randn(4, 96, device=device), torch.randn(96, device=device)
    print(codegen.verify(layer_norm, example, reference=plain))
