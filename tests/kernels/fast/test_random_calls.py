"""A node with a fast path gives what eager gives, and refuses what it refuses, call after call."""

import os

import pytest
import torch
from random_calls import PATHS, Draws
from torch.utils._pytree import tree_leaves, tree_map_only

from benchmarks.kernels import probe

CALLS = int(os.environ.get("SR_KERNELS_CALLS", "60"))
FUNCTIONS = {path.op: path.function for path in PATHS if "::" not in path.op}
# Their fast paths are for graphs that use the first result alone.
FIRST_RESULT_ONLY = ("embedding_bag", "multi_head_attention")
PACKING = ("linear", "mm", "matmul", "encoder_layer", "recurrence")


def graph_of(op):
    graphs = probe.OpGraphs(op)
    line, names = graphs.node("y")
    names = names[:1] if FUNCTIONS[op] in FIRST_RESULT_ONLY else names
    return probe.graph(graphs.inputs, [line], names), len(names)


def copied(arguments):
    """With the same strides, and one copy of a tensor that is passed twice."""
    copies = {}

    def copy(x):
        whole = torch.tensor([], dtype=x.dtype).set_(x.untyped_storage().clone())
        return copies.setdefault(id(x), whole.as_strided(x.shape, x.stride(), x.storage_offset()))

    return tree_map_only(torch.Tensor, copy, tuple(arguments))


def outcome(call, arguments):
    try:
        return tree_leaves(call(arguments)), arguments
    except (RuntimeError, IndexError, ValueError):
        return None


def strides(results):
    tensors = [x for x in results if isinstance(x, torch.Tensor) and x.numel()]
    return [[step for step, n in zip(x.stride(), x.shape, strict=True) if n > 1] for x in tensors]


def check_call(op, count, run, arguments):
    """Says whether eager accepts it."""
    kept = None if FUNCTIONS[op] in ("split", "chunk") else count
    expected = outcome(lambda its: probe.eager(op, its)[:kept], copied(arguments))
    actual = outcome(run, copied(arguments))
    outline = str(tree_map_only(torch.Tensor, lambda x: (x.dtype, x.shape, x.stride()), arguments))
    assert (actual is None) == (expected is None), outline
    if expected:
        numbers = [
            [x for x in tree_leaves(its) if isinstance(x, torch.Tensor | int)]
            for its in (actual, expected)
        ]
        torch.testing.assert_close(
            *numbers, rtol=1e-4, atol=2e-5, equal_nan=True, msg=lambda text: text + outline
        )
        assert strides(actual[0]) == strides(expected[0]), outline
    return expected is not None


def with_constant_weights(text, arguments):
    module = probe.module(text, arguments[1:])
    return lambda its: module.run(its[:1])


@pytest.mark.parametrize("op", FUNCTIONS)
@torch.inference_mode()
def test_random_calls(op):
    text, count = graph_of(op)
    shared, draws, accepted = probe.module(text), Draws(op), 0
    assert shared.kernels()[0][2] == probe.OURS
    for call in range(CALLS):
        arguments = tuple(getattr(draws, FUNCTIONS[op])(op))
        packs = call % 4 == 0 and FUNCTIONS[op] in PACKING
        run = with_constant_weights(text, arguments) if packs else shared.run
        accepted += check_call(op, count, run, arguments)
    assert accepted > CALLS / 10
