"""Losses. A `reduction` is 0 for none, 1 for the mean and 2 for the sum."""

from collections.abc import Sequence

import numpy as np

from codegen.definitions.arrays import Array, finite, given, require
from codegen.definitions.normalization import log_softmax
from codegen.definitions.reductions import norm


def reduced(losses: Array, reduction: int, count: Array | None = None) -> Array:
    require(0 <= reduction <= 2)
    divisor = np.float64(given(count, losses.size)) if reduction == 1 else 1
    return losses.sum() / divisor if reduction else losses


def hinge(x: Array) -> Array:
    return np.maximum(x, 0)


def huber(error: Array, delta: float) -> Array:
    return np.where(abs(error) < delta, error**2 / 2, delta * (abs(error) - delta / 2))


def binary(probability: Array, target: Array) -> Array:
    logs = np.maximum(np.log(probability), -100), np.maximum(np.log1p(-probability), -100)
    return -target * logs[0] - (1 - target) * logs[1]


def binary_of_logits(x: Array, target: Array, positive_weight: Array) -> Array:
    return positive_weight * target * np.logaddexp(0, -x) + (1 - target) * np.logaddexp(0, x)


def divergence(x: Array, target: Array, is_log: bool) -> Array:
    if is_log:
        return np.exp(target) * (target - x)
    return np.where(target == 0, 0, target * np.log(target)) - target * x


def poisson(x: Array, target: Array, is_log: bool, is_full: bool, eps: float) -> Array:
    losses = np.exp(x) - target * x if is_log else x - target * np.log(x + eps)
    stirling = target * np.log(target) - target + np.log(2 * np.pi * target) / 2
    return losses + np.where(is_full & (target > 1), stirling, 0)


def cosine(left: Array, right: Array, target: Array, margin: float) -> Array:
    require(left.size > 0)
    squares = ((left**2).sum(-1) + 1e-12) * ((right**2).sum(-1) + 1e-12)
    similarity = (left * right).sum(-1) / np.sqrt(squares)
    return np.where(target == 1, 1 - similarity, hinge(similarity - margin))


def triplet(
    anchor: Array, near: Array, far: Array, margin: float, order: float, eps: float, swap: bool
) -> Array:
    require(eps < 1)
    away = norm(anchor - far + eps, order)
    if swap:
        away = np.minimum(away, norm(near - far + eps, order))
    return hinge(norm(anchor - near + eps, order) - away + margin)


def _classes_last(x: Array) -> Array:
    return np.moveaxis(x, 1, -1) if x.ndim > 1 else x


def _picked(x: Array, target: Array) -> Array:
    return np.take_along_axis(x, target[..., None], -1)[..., 0]


def likelihood(
    logs: Array,
    target: Array,
    weight: Array | None,
    reduction: int,
    ignored: int,
    smoothing: float = 0,
) -> Array:
    logs = _classes_last(logs)
    weight, counts = given(weight, np.ones(logs.shape[-1])), target != ignored
    target = np.where(counts, target, 0).reshape(logs.shape[:-1])
    losses = -(1 - smoothing) * _picked(logs * weight, target)
    if smoothing:
        losses = losses - smoothing * (logs * weight).mean(-1)
    return reduced(np.where(counts, losses, 0), reduction, (weight[target] * counts).sum())


def cross_entropy(
    x: Array, target: Array, weight: Array | None, reduction: int, ignored: int, smoothing: float
) -> Array:
    logs = log_softmax(_classes_last(x))
    if target.dtype.kind != "f":
        logs = np.moveaxis(logs, -1, 1) if x.ndim > 1 else logs
        return likelihood(logs, target, weight, reduction, ignored, smoothing)
    target = (1 - smoothing) * _classes_last(target) + smoothing / logs.shape[-1]
    return reduced(-(logs * target * given(weight, 1)).sum(-1), reduction)


def multi_margin(x: Array, target: Array, power: int, margin: float, weight: Array | None) -> Array:
    require(x.size > 0 and np.isfinite(margin))
    x = np.atleast_1d(x)
    labels = target.reshape(x.shape[:-1])
    terms = hinge(margin - _picked(x, labels)[..., None] + x) ** power
    others = np.where(np.arange(x.shape[-1]) == labels[..., None], 0, terms)
    return (others.mean(-1) * (1 if weight is None else weight[labels])).reshape(target.shape)


def multilabel_margin(x: Array, target: Array) -> Array:
    """A row's labels end at its first negative one."""
    require(x.size > 0)
    counts = np.logical_and.accumulate(target >= 0, -1)[..., None]
    is_label = (counts & (target[..., None] == np.arange(x.shape[-1]))).any(-2, keepdims=True)
    terms = hinge(1 - np.take_along_axis(x, target, -1)[..., None] + x[..., None, :])
    return np.where(counts & ~is_label, terms, 0).sum(-2).mean(-1)


def _ctc_of_one(logs: Array, labels: Array, blank: int) -> float:
    require(labels != blank)
    states = np.full(2 * len(labels) + 1, blank)
    states[1::2] = labels
    may_skip = (states != blank) & (states != np.roll(states, 2)) | (np.arange(len(states)) == 1)
    # Two places before the first state, of which the nearer stands for the start.
    reached = np.array([-np.inf, 0, *[-np.inf] * len(states)])
    for step in logs:
        ways = reached[2:], reached[1:-1], np.where(may_skip, reached[:-2], -np.inf)
        reached = np.array([-np.inf, -np.inf, *(np.logaddexp.reduce(ways) + step[states])])
    return -float(np.logaddexp(*reached[-2:]))


def ctc(
    logs: Array, targets: Array, steps: Sequence[int], lengths: Sequence[int], blank: int
) -> Array:
    """Minus the log of the summed probabilities of all alignments, for each item."""
    if logs.ndim == 2:
        return ctc(
            logs[:, None], targets.reshape(1, -1), np.ravel(steps), np.ravel(lengths), blank
        )[0]
    rows = targets if targets.ndim == 2 else np.split(targets, np.cumsum(lengths)[:-1])
    return np.array(
        [
            _ctc_of_one(finite(logs)[: steps[i], i], row[: lengths[i]], blank)
            for i, row in enumerate(rows)
        ]
    )


def reduced_ctc(
    losses: Array, lengths: Sequence[int], reduction: int, zeroes_infinity: bool
) -> Array:
    losses = np.where(zeroes_infinity & np.isinf(losses), 0, losses)
    return reduced(losses / np.maximum(lengths, 1) if reduction == 1 else losses, reduction)
