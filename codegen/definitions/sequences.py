"""Attention and recurrent layers."""

from collections.abc import Callable, Sequence

import numpy as np

from codegen.definitions.arrays import Array, finite, given, require
from codegen.definitions.elementwise import sigmoid
from codegen.definitions.normalization import safe_softmax
from codegen.definitions.products import linear

# From what the input adds, what the state adds and the state, to the next state.
Cell = Callable[[Array, Array, Sequence[Array]], Sequence[Array]]


def attention(
    query: Array, key: Array, value: Array, mask: Array | None, is_causal: bool, scale: float | None
) -> Array:
    require(query.size > 0 and key.size > 0)
    if query.ndim > 2 and key.shape[-3] not in (1, query.shape[-3]):  # heads share keys
        key, value = (its.repeat(query.shape[-3] // its.shape[-3], -3) for its in (key, value))
    scores = finite(query) @ finite(key).swapaxes(-1, -2) * given(scale, query.shape[-1] ** -0.5)
    if mask is not None:
        scores = np.where(mask, scores, -np.inf) if mask.dtype == bool else scores + mask
    if is_causal:
        scores = np.where(np.tri(*scores.shape[-2:], dtype=bool), scores, -np.inf)
    return safe_softmax(scores) @ finite(value)


def tanh_cell(of_input: Array, of_state: Array, _: Sequence[Array]) -> Sequence[Array]:
    return [np.tanh(of_input + of_state)]


def relu_cell(of_input: Array, of_state: Array, _: Sequence[Array]) -> Sequence[Array]:
    return [np.maximum(of_input + of_state, 0)]


def gru_cell(of_input: Array, of_state: Array, state: Sequence[Array]) -> Sequence[Array]:
    reset, update, _ = np.split(sigmoid(of_input + of_state), 3, -1)
    new = np.tanh(np.split(of_input, 3, -1)[2] + reset * np.split(of_state, 3, -1)[2])
    return [(1 - update) * new + update * state[0]]


def lstm_cell(of_input: Array, of_state: Array, state: Sequence[Array]) -> Sequence[Array]:
    enter, forget, new, leave = np.split(of_input + of_state, 4, -1)
    memory = sigmoid(forget) * state[1] + sigmoid(enter) * np.tanh(new)
    return [sigmoid(leave) * np.tanh(memory), memory]


def step(cell: Cell, x: Array, state: Sequence[Array], weights: Sequence[Array]) -> Sequence[Array]:
    """`weights` are those of the input and of the state, and then their biases."""
    of_input, of_state = linear(finite(x), *weights[::2]), linear(finite(state[0]), *weights[1::2])
    return cell(finite(of_input), finite(of_state), state)


def _one_way(
    cell: Cell,
    steps: Sequence[Array],
    state: Sequence[Array],
    weights: Sequence[Array],
    has_biases: bool,
) -> tuple[list[Array], list[Array]]:
    """A step with fewer rows leaves the other rows of the state alone, as in a packed sequence."""
    state, outputs = [its.copy() for its in state], []
    projections = weights[4 if has_biases else 2 :]
    weights = weights[:4] if has_biases else [*weights[:2], None, None]
    for x in steps:
        hidden, *rest = step(cell, x, [its[: len(x)] for its in state], weights)
        outputs.append(hidden @ projections[0].T if projections else hidden)
        for old, new in zip(state, [outputs[-1], *rest], strict=True):
            old[: len(x)] = new
    return outputs, state


def layers(
    cell: Cell,
    steps: Sequence[Array],
    state: Sequence[Array],
    weights: Sequence[Array],
    has_biases: bool,
    is_bidirectional: bool,
    dropout: float,
) -> list[Array]:
    """The output of each step, and then the last states."""
    require(dropout == 0)
    count = len(weights) // len(state[0])
    last_states: list[list[Array]] = []
    while len(last_states) < len(state[0]):
        outputs = []
        for way in (1, -1)[: 1 + is_bidirectional]:
            i = len(last_states)
            own = weights[i * count : (i + 1) * count]
            output, last = _one_way(cell, steps[::way], [its[i] for its in state], own, has_biases)
            outputs.append(output[::way])
            last_states.append(last)
        steps = [np.concatenate(ways, -1) for ways in zip(*outputs, strict=True)]
    return [steps, *map(np.stack, zip(*last_states, strict=True))]


def recurrent(cell: Cell, x: Array, is_batch_first: bool, *others: Array) -> list[Array]:
    outputs, *states = layers(cell, list(x.swapaxes(0, is_batch_first)), *others)
    return [np.stack(outputs, int(is_batch_first)), *states]


def packed(cell: Cell, x: Array, batch_sizes: Array, *others: Array) -> list[Array]:
    outputs, *states = layers(cell, np.split(x, batch_sizes.cumsum()[:-1]), *others)
    return [np.concatenate(outputs), *states]
