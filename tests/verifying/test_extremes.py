"""The extreme sweeps, on ops that are right or wrong only there."""

import ctypes

import pytest
import torch
import torch.nn.functional as F

import codegen

X = torch.linspace(-2, 3, 96).view(4, 24)
IDS = torch.tensor([5, 0, 9, 2])


def naive_length(x):
    return (x.float() ** 2).sum(-1).sqrt().to(x.dtype)


def careful_length(x):
    return (x.double() ** 2).sum(-1).sqrt().to(x.dtype)


def rows_by_offset(integer):
    def doubled(x):
        offsets = [x.storage_offset() + integer(row * x.stride(0)).value for row in range(len(x))]
        rows = [x.as_strided(x.shape[1:], x.stride()[1:], max(at, 0)) for at in offsets[:8]]
        return 2 * torch.cat([*(row[None] for row in rows), x[8:]])

    return doubled


def softmax_less_the_batchs_maximum(x):
    powers = (x.double() - (x.max() if x.numel() else 0)).exp()
    return (powers / powers.sum(-1, keepdim=True)).to(x.dtype)


def added_up(ids, rows):
    return rows.new_zeros(10, rows.shape[1], dtype=torch.float64).index_add(0, ids, rows.double())


def added_once(ids, rows):
    total = rows.new_zeros(10, rows.shape[1], dtype=torch.float64)
    total[ids] += rows
    return total


def stable_softmax(x):
    return x.softmax(-1)


@pytest.mark.parametrize(
    ("op", "args", "reference", "says"),
    [
        (naive_length, (X,), careful_length, "which float32 can hold"),
        (rows_by_offset(ctypes.c_int32), (X,), lambda x: 2 * x, r"past 2\^31"),
        (lambda x: x + (x.shape[1] == 255), (X,), torch.clone, r"255\]"),
        (softmax_less_the_batchs_maximum, (X,), stable_softmax, "for item 1 alone"),
        (added_once, (IDS, X), added_up, "expected"),
    ],
)
def test_a_wrong_op_fails(op, args, reference, says):
    checks = ["eager"] if "item" in says else None  # it loses its result at an extreme too
    with pytest.raises(AssertionError, match=says):
        codegen.verify(op, args, reference=reference, dtypes=["float32"], checks=checks)


def convolved_by_fft(x):
    if x.numel() == 0:
        return x.clone()
    length = 2 * x.shape[1]
    spectrum = torch.fft.rfft(x.double(), length) * torch.fft.rfft(torch.ones(2).double(), length)
    return torch.fft.irfft(spectrum, length)[:, : x.shape[1]].to(x.dtype)


@pytest.mark.parametrize(
    ("op", "args", "reference"),
    [
        (careful_length, (X,), naive_length),  # better than its reference
        (naive_length, (X,), lambda x: x.norm(dim=-1)),  # as weak as its reference
        (rows_by_offset(ctypes.c_int64), (X,), lambda x: 2 * x),
        (convolved_by_fft, (X,), lambda x: x + F.pad(x, (1, 0))[:, :-1]),  # it spreads NaN further
        (lambda i, r: F.one_hot(i, 10).double().T @ r.double(), (IDS, X), added_up),
    ],
)
def test_a_right_op_passes(op, args, reference):
    assert codegen.verify(op, args, reference=reference, dtypes=["float32"]).cases > 50


@pytest.mark.parametrize("reference", [lambda x: x + 1, None])
def test_an_op_that_never_returns_at_one_width_fails(reference):
    def spins(x):
        while x.dim() == 2 and x.shape[1] == 255:
            pass
        return x + 1

    with pytest.raises(AssertionError, match=r"(?s)time limit.*255\]"):
        codegen.verify(spins, (X,), reference=reference, dtypes=["float32"])


def test_a_sweep_that_is_too_slow_is_named(monkeypatch):
    # On a busy machine the survey would leave the sweep out before the engine sees it.
    monkeypatch.setattr("codegen.verifying.plan.is_too_slow_for_long_sums", lambda _: False)

    def doubled_slowly(x):
        while x.numel() == 2**24:
            pass
        return 2 * x.sum(-1)

    coverage = codegen.verify(doubled_slowly, (X,), dtypes=["float32"], checks=["precision"])
    assert "left out: the rest of the sweep long_sums: too slow" in str(coverage)


def test_with_no_reference_an_overflow_is_reported_and_not_failed():
    coverage = codegen.verify(lambda x: (x * x).sum(-1).sqrt(), (X,), dtypes=["float32"])
    assert "it loses its result in float32 at extreme values" in str(coverage)


def test_overlap_and_misuse_run_only_on_request():
    def first_column_into(out, x):
        for column in range(min(x.shape[1], 8)):
            out[:, column] = 2 * x[:, 0]
        out[:, 8:] = 0

    def trusting(x, weights):
        if weights.dim() == 1 and len(weights) < x.shape[-1] and weights.dtype == torch.float32:
            ctypes.string_at(weights.data_ptr(), 4 * x.shape[-1])
        return x * weights

    for op, args, check in (
        (first_column_into, (torch.empty_like(X), X), "overlap"),
        (trusting, (X, X[0]), "misuse"),
    ):
        codegen.verify(op, args, dtypes=["float32"])
        with pytest.raises(AssertionError, match=rf"\[{check}\]"):
            codegen.verify(op, args, dtypes=["float32"], checks=[check])
